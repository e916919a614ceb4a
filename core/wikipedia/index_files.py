"""An index on disk: a manifest, which names a subfolder with one file for each column of `ArrayEncyclopedia`.

Replacing the manifest swaps in a new index in one step. Readers keep the files that they have mapped,
and nothing else in the folder is touched.
"""

import hashlib
import json
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
lazy from filelock import FileLock, Timeout

from ..errors import TopicScopeError
from ..files import home, write_whole
from .encyclopedia import COLUMNS, ArrayEncyclopedia

VERSION = 1
"""Rises with any change to the columns, or to the keys of words and titles."""
MANIFEST = "topicscope-index.json"
_SUBFOLDER = re.compile(r"topicscope-tables-[0-9a-f]{16}")
_BUILD = "topicscope index build DUMP... --out DIR"


def load(folder: Path) -> tuple[str, ArrayEncyclopedia]:
    """The name and the tables of an index, mapped and not read."""
    manifest = _read_manifest(folder)
    try:
        files = folder / manifest["tables"]
        _check(files, manifest)
        columns = {name: _mapped(files / name, manifest["columns"][name]["dtype"]) for name in COLUMNS}
        return str(manifest["name"]), ArrayEncyclopedia(int(manifest["articles"]), **columns)
    except (OSError, ValueError, KeyError, TypeError) as error:
        if _read_manifest(folder) != manifest:  # a build has just replaced it
            return load(folder)
        raise _damaged(folder, error) from error


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """A new subfolder to build in. Afterwards only the one that the manifest names is left."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "topicscope-index.lock", timeout=0):
            _remove_unused(folder)
            draft = folder / f"topicscope-tables-{secrets.token_hex(8)}"
            draft.mkdir()
            try:
                yield draft
            finally:
                _remove_unused(folder, draft)
    except Timeout as error:
        raise TopicScopeError(
            f"Another build is writing to {folder}. Wait for it, or choose another folder."
        ) from error
    except OSError as error:
        raise TopicScopeError(
            f"Could not build in {folder}: {error.strerror}. Free some space or choose another folder."
        ) from error


def publish(draft: Path, name: str, article_count: int, dtypes: dict[str, np.dtype]) -> None:
    """Make a finished draft the folder's index."""
    columns = {}
    for column, dtype in dtypes.items():
        with (draft / column).open("rb+") as file:
            os.fsync(file.fileno())
        columns[column] = {"dtype": dtype.str, "checksum": _checksum(draft / column)}
    manifest = {
        "version": VERSION,
        "name": name,
        "articles": article_count,
        "tables": draft.name,
        "stamp": _stamp(draft),
        "columns": columns,
    }
    write_whole(draft.parent / MANIFEST, json.dumps(manifest, indent=1).encode())
    shutil.copymode(draft / COLUMNS[0], draft.parent / MANIFEST)  # an index may be shared between users


def _read_manifest(folder: Path) -> dict[str, Any]:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        version = int(manifest["version"])
    except (FileNotFoundError, NotADirectoryError) as error:
        raise TopicScopeError(f"There is no Wikipedia index in {folder}. Build one with: {_BUILD}") from error
    except PermissionError as error:
        raise TopicScopeError(f"The index in {folder} may not be read. Check its permissions.") from error
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise _damaged(folder, error) from error
    if version != VERSION:
        age, advice = (
            ("a newer", "Upgrade TopicScope, or build") if version > VERSION else ("an older", "Build")
        )
        raise TopicScopeError(
            f"The index in {folder} is from {age} TopicScope. {advice} it again with: {_BUILD}"
        )
    return dict(manifest)


def _damaged(folder: Path, error: Exception) -> TopicScopeError:
    return TopicScopeError(f"The index in {folder} is damaged ({error}). Build it again with: {_BUILD}")


def _check(files: Path, manifest: dict[str, Any]) -> None:
    """Verify the checksums, unless the files have the sizes and dates of their last verification."""
    stamp = _stamp(files)
    record = home() / "cache" / "whole-indexes" / stamp
    if stamp == manifest["stamp"] or record.exists():
        return
    for name in COLUMNS:
        if _checksum(files / name) != manifest["columns"][name]["checksum"]:
            raise ValueError(f"the file {name} has changed")
    with suppress(TopicScopeError):  # it only saves time
        write_whole(record, b"")


def _stamp(files: Path) -> str:
    states = [(state.st_size, state.st_mtime_ns) for state in ((files / name).stat() for name in COLUMNS)]
    return hashlib.sha256(f"{files.name} {states}".encode()).hexdigest()[:32]


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _mapped(path: Path, dtype: str) -> NDArray:
    # A plain array, as every slice of a memmap costs a call to Python. An empty file cannot be mapped.
    return np.asarray(np.memmap(path, dtype, "r")) if path.stat().st_size else np.zeros(0, dtype)


def _remove_unused(folder: Path, draft: Path | None = None) -> None:
    """Windows cannot delete files that a reader has mapped. Those are left for a later build."""
    try:
        unused = set(folder.iterdir()) - {folder / json.loads((folder / MANIFEST).read_bytes())["tables"]}
    except FileNotFoundError:
        unused = set(folder.iterdir())
    except ValueError, KeyError, TypeError:  # perhaps a newer format: any subfolder may be in use
        unused = {draft} if draft else set()
    for path in unused:
        if _SUBFOLDER.fullmatch(path.name):
            shutil.rmtree(path, ignore_errors=True)
