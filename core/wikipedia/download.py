"""Fetching a Wikipedia dump. A file gets its real name only once its checksum is right."""

import hashlib
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

import requests

from ..errors import TopicScopeError
from ..net.client import BROKEN_TRANSFER, body, chunks, fetch
from ..net.errors import Refused, ServiceError
from ..progress import Progress, silent
from .wikimedia import dump_service

_ARTICLES, _PROPERTIES = "pages-articles-multistream.xml.bz2", "page_props.sql.gz"
_CHECKSUM_LINE = re.compile(r"^([0-9a-f]{40,64}) [ *](?:\./)?(\w[\w.-]*)\s*$", re.MULTILINE)
_FRUITLESS_TRIES = 3


@dataclass(frozen=True)
class DumpFile:
    folder: str
    """Its folder on the server."""
    name: str
    algorithm: str
    checksum: str


def download_dump(wiki: str, out: Path, date: str | None = None, progress: Progress = silent) -> list[Path]:
    """The files that an index is built from: those of `date`, of an unfinished download, or the newest."""
    if not re.fullmatch(r"[a-z_]+wiki", wiki) or not re.fullmatch(r"(\d{8})?", date or ""):
        raise TopicScopeError("Name the wiki as in enwiki or simplewiki, and the date as YYYYMMDD.")
    try:
        out.mkdir(parents=True, exist_ok=True)
        return [_download(file, out, progress) for file in list_dump(wiki, date or _unfinished(wiki, out))]
    except OSError as error:
        raise TopicScopeError(
            f"Could not write to {out}: {error.strerror}. Free some space or choose another folder."
        ) from error


def list_dump(wiki: str, date: str | None = None) -> list[DumpFile]:
    """The files of the dump of `date`, or of the newest finished one."""
    runs = [date] if date else _runs(wiki)
    files = next(filter(None, (_classic_dump(wiki, run) for run in runs)), None) or _content_export(
        wiki, date
    )
    if not files:
        raise ServiceError(
            f"{dump_service().url} has no finished dump of {wiki}{f' dated {date}' if date else ''}. "
            "Check the name, or choose another month with --date YYYYMM01."
        )
    return files


def _unfinished(wiki: str, out: Path) -> str | None:
    """The date of a partial download, which is resumed even if a newer dump has appeared."""
    names = " ".join(path.name.replace("-", "") for path in out.glob(f"{wiki}-*.part"))
    return max(re.findall(rf"{wiki}(\d{{8}})", names), default=None)


def _runs(wiki: str) -> Iterator[str]:
    """Newest first. Early in a month, "latest" names a run that has not reached the articles yet."""
    yield "latest"
    listed = sorted(set(re.findall(r'href="(\d{8})/', _listing(f"/{wiki}/"))), reverse=True)
    # A mirror may not list its folders. Runs are dated the first of the month.
    last_month = datetime.now(UTC).replace(day=1) - timedelta(days=1)
    yield from listed or [f"{last_month:%Y%m}01"]


def _classic_dump(wiki: str, run: str) -> list[DumpFile]:
    files = {}
    for checksum, name in _CHECKSUM_LINE.findall(_listing(f"/{wiki}/{run}/{wiki}-{run}-sha1sums.txt")):
        if match := re.fullmatch(rf"{wiki}-(\w+)-(.*)", name):
            files[match[2]] = DumpFile(f"/{wiki}/{match[1]}/", name, "sha1", checksum)
    return [files[kind] for kind in (_ARTICLES, _PROPERTIES) if kind in files] if _ARTICLES in files else []


def _content_export(wiki: str, date: str | None) -> list[DumpFile]:
    """The series that is to replace the classic dumps, which Wikimedia has deprecated."""
    root = f"/other/mediawiki_content_current/{wiki}/"
    for day in sorted(set(re.findall(r'href="(\d{4}-\d\d-\d\d)/', _listing(root))), reverse=True):
        folder = f"{root}{day}/xml/bzip2/"
        if date in (None, day.replace("-", "")) and (
            lines := _CHECKSUM_LINE.findall(_listing(f"{folder}SHA256SUMS"))
        ):
            return [DumpFile(folder, name, "sha256", checksum) for checksum, name in lines]
    return []


def _listing(path: str) -> str:
    try:
        return fetch(dump_service(), {}, lambda response: body(response).decode(), path=path)
    except Refused as error:
        if error.status != 404:
            raise
        return ""


def _download(file: DumpFile, out: Path, progress: Progress) -> Path:
    whole, part = out / file.name, out / f"{file.name}.part"
    if whole.exists() and _is_intact(whole, file, progress):
        return whole
    part.touch()
    fruitless, furthest = 0, part.stat().st_size
    while not _continue(file, part, progress):
        fruitless = 0 if part.stat().st_size > furthest else fruitless + 1
        furthest = max(furthest, part.stat().st_size)
        if fruitless == _FRUITLESS_TRIES:
            raise ServiceError(
                f"The download of {file.name} keeps breaking off. Run this again to resume it."
            )
    if not _is_intact(part, file, progress):
        part.unlink()
        raise ServiceError(f"{file.name} arrived with a wrong checksum and was deleted. Run this again.")
    return part.replace(whole)


def _continue(file: DumpFile, part: Path, progress: Progress) -> bool:
    """Append what the server sends of the rest, and say whether that was all of it."""
    have = part.stat().st_size

    def save(response: requests.Response) -> bool:
        start = have if response.status_code == 206 else 0  # a mirror may ignore the range
        remaining = int(response.headers.get("Content-Length", 0))
        if remaining > shutil.disk_usage(part.parent).free + have - start:
            raise TopicScopeError(
                f"{file.name} needs {remaining / 1e9:.1f} GB more, and {part.parent} has less room. "
                "Free some space or choose another folder with --out."
            )
        with suppress(*BROKEN_TRANSFER), part.open("ab" if start else "wb") as stream:
            for chunk in chunks(response):
                stream.write(chunk)
                progress(
                    f"Downloading {file.name}", stream.tell() / (start + remaining) if remaining else None
                )
            return True
        return False

    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={have}-"} if have else {})
    try:
        return fetch(dump_service(), {}, save, progress, file.folder + file.name, headers)
    except Refused as error:
        if error.status != 416:  # nothing lies beyond what is here
            raise
        return True


def _is_intact(path: Path, file: DumpFile, progress: Progress) -> bool:
    digest, size = hashlib.new(file.algorithm, usedforsecurity=False), path.stat().st_size
    with path.open("rb") as stream:
        while block := stream.read(1 << 23):
            digest.update(block)
            progress(f"Checking {file.name}", stream.tell() / size)
    return digest.hexdigest() == file.checksum
