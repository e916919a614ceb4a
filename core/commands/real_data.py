"""The folder of real data that evaluations read, which is not part of the project."""

import os
from pathlib import Path

from ..errors import TopicScopeError


def real_data(part: str) -> Path:
    """A file or folder under TOPICSCOPE_TEST_DATA."""
    path = Path(os.environ.get("TOPICSCOPE_TEST_DATA", "../shared")) / part
    if not path.exists():
        raise TopicScopeError(
            f"There is no {path}. Set TOPICSCOPE_TEST_DATA to the folder that holds {part}."
        )
    return path
