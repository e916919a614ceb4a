"""How long work reports what it is doing."""

from collections.abc import Callable

Progress = Callable[[str, float | None], None]
"""Called with the name of a stage and the share of it that is done, where that is known."""


def silent(stage: str, done: float | None) -> None:
    """Report nothing."""


def duration(seconds: float) -> str:
    """A time to wait, in words.

    >>> duration(1.2), duration(45), duration(600), duration(50_000)
    ('1 second', '45 seconds', '10 minutes', '14 hours')
    """
    if seconds < 120:
        return f"{seconds:.0f} seconds" if seconds >= 1.5 else "1 second"
    return f"{seconds / 60:.0f} minutes" if seconds < 7200 else f"{seconds / 3600:.0f} hours"
