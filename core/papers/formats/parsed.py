"""What every format's reader returns."""

from collections.abc import Iterable
from typing import NamedTuple

from ..fields import Record
from ..reading import TableReport

PlacedRecord = tuple[int | str, Record | str]
"""A position in the file, with the record there or the reason why it is skipped."""

TOO_DEEP = "its nesting of lists or objects is too deep"


class Parsed(NamedTuple):
    format: str
    unit: str
    """What the positions count: "line", "row" or "record"."""
    entries: Iterable[PlacedRecord]
    tables: tuple[TableReport, ...] = ()
    problem: str = ""
    """Why there are no entries, if the file could not be read at all."""
    notes: tuple[str, ...] = ()
    encoding: str = ""
    """Set for text that is not Unicode."""
