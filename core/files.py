"""Where stored data lives, and how a file gets there whole."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

import platformdirs

from .errors import TopicScopeError

_OWNER_ONLY = 0o600
_ORDINARY = 0o666  # The umask narrows it, as it does for any program's files.


def home() -> Path:
    """The folder for all stored data and caches. It may not exist yet."""
    chosen = os.environ.get("TOPICSCOPE_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("topicscope", appauthor=False)


def write_whole(path: Path, content: bytes) -> None:
    """Write stored data, which only its owner can read. A kill or a full disk leaves the old file as it was."""
    _replace(path, content, private=True)


def write_output(path: Path, content: bytes) -> None:
    """Write a file that the user named, in one step. It keeps its permissions, or if new gets the usual ones."""
    _replace(path, content, private=False)


def check_output(out: Path | None, *inputs: Path | Iterable[Path] | None) -> None:
    """Refuse an output that is one of the inputs under any name, or a file in a folder among them."""
    if out is None or not out.is_file():
        return
    places = [out, *out.resolve().parents]
    for given in inputs:
        for path in [given] if isinstance(given, Path) else given or ():
            if path.exists() and any(map(path.samefile, places)):
                what = f"a file in the input folder {path}" if path.is_dir() else f"the input {path}"
                raise TopicScopeError(f"Writing to {out} would overwrite {what}. Choose another file.")


def _replace(path: Path, content: bytes, private: bool) -> None:
    """A link is followed, and a pipe or device is written to."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)
            return
        path = path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".writing-") as folder:
            draft = Path(folder, "draft")
            draft.touch(_OWNER_ONLY if private else _ORDINARY)
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if not private and path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)
    except OSError as error:
        advice = "Free some space or choose" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "Choose"
        raise TopicScopeError(f"Could not write {path}: {error.strerror}. {advice} another place.") from error
