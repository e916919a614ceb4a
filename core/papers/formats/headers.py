"""Where a table's header is, below any titles and notices."""

import re
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from ..clean import printable
from ..fields import TEXT_NAMES, fields_among, header_meaning, hinted_fields, normal_name

Rows = Sequence[Sequence[str]]

UNKNOWN, ONE_NAME, FIELD_PER_ROW, NAMED = range(4)
_LONGEST_NAME = 80
_LONGEST_QUESTION = 200  # The columns of a form's responses are headed by its questions.


class Header(NamedTuple):
    """How a table is laid out. Of two readings of one file, the greater is the likelier."""

    kind: int
    known: int
    """How many of our fields it names."""
    row: int
    """Its place among the rows, which for a table without a header is the place of the first record."""


def find_header(rows: Rows) -> Header:
    """The row among a table's first ones that names the most fields."""
    best = Header(UNKNOWN, 0, _first_full_row(rows))
    for position, row in enumerate(rows):
        fields = _named_fields(row)
        # A lone name counts only where a header is expected: elsewhere it is some record's cell.
        if (
            fields & {"title", "abstract"}
            and len(fields) > best.known
            and (len(fields) > 1 or position <= best.row)
        ):
            best = Header(NAMED if len(fields) > 1 else ONE_NAME, len(fields), position)
    labels = [row[0] for row in rows if len(row) > 1 and row[0].isupper() and len(row[0]) <= _LONGEST_NAME]
    if best.kind < NAMED and "TITLE" in labels and len(fields := fields_among(labels)) > 1:
        return Header(FIELD_PER_ROW, len(fields), 0)
    return best


def is_header(cells: Sequence[str], body: Rows = ()) -> bool:
    """Whether a row reads as the names of columns, and not as a record or a sentence."""
    if any(re.fullmatch(r"[\d.,/-]{4,}", cell.strip()) for cell in cells) and not _named_fields(cells):
        return False
    if all(len(cell.split()) <= 4 or header_meaning(cell) for cell in cells) and not any(
        map(_is_sentence, cells)
    ):
        return True
    if len(cells) < 2 or not body or max(map(len, cells)) > _LONGEST_QUESTION:
        return False
    # Wordy names are still far shorter than the text below them.
    lengths = [median(len(row[at]) if at < len(row) else 0 for row in body) for at in range(len(cells))]
    name = cells[lengths.index(max(lengths))]
    if "abstract" in hinted_fields(name):
        return len(name) < max(lengths) / 2
    return 0 < len(name) < max(lengths) / 3 and not _is_sentence(name)


def column_names(cells: Sequence[str]) -> tuple[str, ...]:
    """A header's cells on one line each, numbered where they are empty or repeated."""
    columns: dict[str, None] = {}
    for number, cell in enumerate(cells, 1):
        name = " ".join(printable(cell).split())
        while not name or name in columns:
            name = f"{name or 'column'} {number}"
        columns[name] = None
    return tuple(columns)


def _named_fields(row: Sequence[str]) -> set[str]:
    """The fields that a row would name as a header."""
    names = [cell for cell in row if len(cell) <= _LONGEST_NAME]
    fields = {found[1] for name in names if (found := header_meaning(name))}
    fields |= {"abstract" for name in names if normal_name(name) in TEXT_NAMES}
    # Names among other words count in a row of short cells, and a sentence split at its commas is not one.
    if len(names) == len(row) > 1 and not any(_is_sentence(name) or name[:1].isdigit() for name in names):
        hinted = {min(hints) for name in names if len(name.split()) <= 5 and (hints := hinted_fields(name))}
        if len(fields | hinted) > 1 and not any(name.startswith(" ") for name in names):
            return fields | hinted
    return fields


def _is_sentence(cell: str) -> bool:
    return cell.endswith(".") and len(cell.split()) > 1 and len(cell.split()[-1]) > 4


def _first_full_row(rows: Rows) -> int:
    widths = [sum(bool(cell.strip()) for cell in row) for row in rows]
    usual = max(sorted(set(widths), reverse=True), key=widths.count, default=0)
    return next((row for row, width in enumerate(widths) if width >= min(usual, max(2, usual - 1))), 0)
