"""Rows of cells as records, whether they came from a CSV file or a sheet."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from ..fields import TEXT_NAMES, Record, fields_among, known_names, meaning, normal_name, translated
from .columns import described, text_fields
from .parsed import Entry, Parsed

Row = tuple[int | str, list[str] | str]
"""A row's position, with its cells or the reason why it cannot be split."""

SAMPLE_ROWS = 60
UNKNOWN, ONE_NAME, FIELD_PER_ROW, NAMED = range(4)
_LONGEST_NAME = 80


class Header(NamedTuple):
    """How a table is laid out. Of two readings of one file, the greater is the likelier."""

    kind: int
    known: int
    """How many of our fields it names."""
    row: int
    """Its place among the rows, which for a table without a header is the place of the first record."""


def find_header(rows: Sequence[Sequence[str]]) -> Header:
    """The header among a table's first rows, below any titles and notices."""
    best = Header(UNKNOWN, 0, _first_full_row(rows))
    for position, row in enumerate(rows):
        names = [cell for cell in row if len(cell) <= _LONGEST_NAME]
        fields = fields_among(names) | {"abstract" for name in names if normal_name(name) in TEXT_NAMES}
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


def read_table(file: str, format: str, rows: Iterable[Row], text_columns: Sequence[str]) -> Parsed:
    rows = (row for row in rows if any(map(str.strip, row[1])))
    first = list(islice(rows, SAMPLE_ROWS))
    cells = [[] if isinstance(row, str) else row for _, row in first]
    header = find_header(cells)
    if header.kind == FIELD_PER_ROW:
        return Parsed(f"{format} with a field per row", "row", _field_per_row(chain(first, rows)))
    names = cells[header.row] if cells else []
    has_names = header.kind > UNKNOWN or is_header(names)
    columns = _distinct(names if has_names else [""] * len(names))
    start = header.row + has_names
    sample = [(row + [""] * len(columns))[: len(columns)] for row in cells[start:]]
    chosen = text_fields(file, columns, sample, text_columns)
    entries = _row_per_record(chain(first[start:], rows), columns, chosen, names if has_names else [])
    return Parsed(described(format, chosen), "row", entries, columns)


def is_header(cells: Sequence[str]) -> bool:
    """Whether a row reads as the names of columns, and not as a record or a sentence."""
    return all(len(cell.split()) <= 4 and not (cell.endswith(".") and " " in cell.strip()) for cell in cells)


def _first_full_row(rows: Sequence[Sequence[str]]) -> int:
    widths = [sum(bool(cell.strip()) for cell in row) for row in rows]
    usual = max(sorted(set(widths), reverse=True), key=widths.count, default=0)
    return next((row for row, width in enumerate(widths) if width >= min(usual, max(2, usual - 1))), 0)


def _distinct(names: Sequence[str]) -> tuple[str, ...]:
    columns: dict[str, None] = {}
    for number, name in enumerate(map(str.strip, names), 1):
        columns[f"{name or 'column'} {number}" if not name or name in columns else name] = None
    return tuple(columns)


def _row_per_record(
    rows: Iterable[Row], columns: tuple[str, ...], chosen: dict[str, str], header: list[str]
) -> Iterator[Entry]:
    # Web of Science heads its columns with its tags, among which ID means keywords.
    vocabulary = "Web of Science" if {"TI", "AU", "SO"} <= set(columns) else "words"
    used = [(columns.index(column), field) for field, column in chosen.items()] + [
        (columns.index(column), field)
        for column, field in known_names(columns, vocabulary)
        if field not in chosen and column not in chosen.values()
    ]
    for position, row in rows:
        if isinstance(row, str):
            yield position, row
        elif len(row) == 1 and len(columns) > 3:
            yield position, f"it has one cell where the header has {len(columns)}"
        elif row[0].lower() in ("total", "grand total") and not any(map(str.isalpha, "".join(row[1:]))):
            yield position, "it is a row of totals"
        elif row != header:  # Files joined end to end repeat it.
            record: Record = {}
            for column, field in used:
                if column < len(row) and field not in record and row[column].strip():
                    record[field] = row[column]
            yield position, record


def _field_per_row(rows: Iterable[Row]) -> Iterator[Entry]:
    """Embase's layout: a label and its values on each row, and a record from each title on."""
    start: int | str = 0
    entry: Record = {}
    for position, row in rows:
        if isinstance(row, str):
            yield position, row
            continue
        if row[0] == "TITLE":
            if entry:
                yield start, translated(entry)
            start, entry = position, {"TITLE": ""}
        if entry and meaning(row[0]):
            entry[row[0]] = list(filter(None, row[1:])) or ""
    yield start, translated(entry)
