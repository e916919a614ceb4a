"""The files inside gzip and zip files, within the limits on size."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from ..errors import TopicScopeError
from .reading import UnreadableFile

MAX_MEGABYTES = 500
MAX_RECORDS = 200_000
MAX_NESTING = 3

Source = Path | tuple[str, bytes]
"""A file or folder on disk, or the name and content of an upload or of pasted text."""

_CHUNK = 1 << 24
_LITTER = ("__MACOSX", "Thumbs.db", "desktop.ini")
_DAMAGE = (OSError, EOFError, zlib.error, zipfile.BadZipFile, NotImplementedError, ValueError)


class Unpacker:
    """Opens sources, and counts their bytes against one limit for them all."""

    def __init__(self) -> None:
        self._room = MAX_MEGABYTES * 10**6
        self._files = 0

    def files(self, source: Source) -> Iterator[tuple[str, bytes | UnreadableFile]]:
        """The name of each file, with its content or the reason why it has none."""
        if isinstance(source, tuple):
            yield from self._unpacked(*source)
        elif source.is_dir():
            for path in sorted(source.rglob("*")):
                if path.is_file() and not _is_litter(path.relative_to(source).as_posix()):
                    yield from self.files(path)
        else:
            yield from self._unpacked(source.name, self._content(source))

    def _content(self, path: Path) -> bytes:
        try:
            self._check(path.name, path.stat().st_size)
            with path.open("rb") as stream:
                return self._read(path.name, stream)
        except OSError as error:
            raise TopicScopeError(f"Cannot open {path}: {error.strerror}. Check the path.") from error

    def _unpacked(
        self, name: str, data: bytes, depth: int = 0
    ) -> Iterator[tuple[str, bytes | UnreadableFile]]:
        self._files += 1
        self._check(name, len(data))
        try:
            if depth > MAX_NESTING:
                yield name, UnreadableFile(f"it is packed more than {MAX_NESTING} times. Unpack it first.")
            elif data.startswith(b"\x1f\x8b"):
                # The last four bytes state the size, which refuses most oversized files unread.
                if (stated := int.from_bytes(data[-4:], "little")) <= 1032 * len(data) < 5 * stated:
                    self._check(name, stated)
                yield from self._unpacked(name, self._read(name, gzip.open(io.BytesIO(data))), depth + 1)  # noqa: SIM115
            elif data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
                yield from self._zipped(name, data, depth)
            else:
                self._room -= len(data)
                yield name, data
        except _DAMAGE:
            yield name, UnreadableFile("it is damaged or cut short. Download or save it again.")

    def _zipped(self, name: str, data: bytes, depth: int) -> Iterator[tuple[str, bytes | UnreadableFile]]:
        archive = zipfile.ZipFile(io.BytesIO(data))
        members = [one for one in archive.infolist() if not one.is_dir() and not _is_litter(one.filename)]
        size = sum(member.file_size for member in archive.infolist())
        self._check(name, size, len(members))
        if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
            self._room -= size
            yield name, data  # An office document, which is a zip file too.
            return
        if not members:
            yield name, UnreadableFile("it is an empty zip file.")
        for member in sorted(members, key=lambda member: member.filename):
            inner = f"{name}/{member.filename}"
            if member.flag_bits & 1:
                yield inner, UnreadableFile("it has a password. Unpack it first.")
                continue
            try:
                content = self._read(inner, archive.open(member))
            except _DAMAGE:
                yield inner, UnreadableFile("it cannot be unpacked. Unpack it first, or zip it again.")
            else:
                yield from self._unpacked(inner, content, depth + 1)

    def _read(self, name: str, stream: IO[bytes] | gzip.GzipFile) -> bytes:
        content = io.BytesIO()
        while chunk := stream.read(_CHUNK):
            self._check(name, content.tell() + len(chunk))
            content.write(chunk)
        return content.getvalue()

    def _check(self, name: str, size: int, files: int = 0) -> None:
        if size > self._room:
            raise TopicScopeError(
                f"With {name} the files come to more than the limit of {MAX_MEGABYTES} MB, counted after "
                "unpacking. Export fewer records or fewer fields (leave out cited references, say)."
            )
        if self._files + files > MAX_RECORDS:
            raise TopicScopeError(
                f"With {name} there are more than {MAX_RECORDS:,} files. Bring fewer at once."
            )


def _is_litter(path: str) -> bool:
    """What operating systems and editors leave in folders."""
    return any(
        part in _LITTER or (part.startswith((".", "~$")) and part != "..")
        for part in PurePosixPath(path).parts
    )
