"""What every format's reader returns."""

from collections.abc import Iterable
from typing import NamedTuple

from ..fields import Record

Entry = tuple[int | str, Record | str]
"""A position in the file, with the record there or the reason why it is skipped."""


class Parsed(NamedTuple):
    format: str
    unit: str
    """What the positions count: "line", "row" or "record"."""
    entries: Iterable[Entry]
    columns: tuple[str, ...] = ()
    """The names among which a user may choose the text column."""
    problem: str = ""
    """Why there are no entries, if the file could not be read at all."""
