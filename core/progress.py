"""How long work reports what it is doing."""

from collections.abc import Callable

Progress = Callable[[str, float | None], None]
"""Called with the name of a stage and the share of it that is done, where that is known."""


def silent(stage: str, done: float | None) -> None:
    """Report nothing."""
