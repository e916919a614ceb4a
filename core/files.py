"""Where stored data lives, and how a file gets there whole."""

import os
import tempfile
from pathlib import Path

import platformdirs

from .errors import TopicScopeError


def home() -> Path:
    """The folder for all stored data and caches. It may not exist yet."""
    chosen = os.environ.get("TOPICSCOPE_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("topicscope", appauthor=False)


def write_whole(path: Path, content: bytes) -> None:
    """Replace `path` in one step, so that a kill or a full disk leaves the old file as it was.

    Only its owner can read the new file. A link is followed, and a pipe or device is written to.
    """
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)
            return
        path = path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".writing-") as folder:
            descriptor, draft = tempfile.mkstemp(dir=folder)
            with os.fdopen(descriptor, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            Path(draft).replace(path)
    except OSError as error:
        raise TopicScopeError(
            f"Could not write {path}: {error.strerror}. Free some space or choose another folder."
        ) from error
