"""Rows of cells as records, whether they came from a CSV file or a sheet."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from statistics import median_low

from ..choices import ReadingChoices
from ..clean import printable
from ..fields import Record, meaning, translated
from ..reading import TableReport, table_name
from ..unpack import MAX_RECORDS
from .columns import SAMPLE_ROWS, Fields, TableSample, assign_columns, joins_abstract, reported, spread
from .headers import FIELD_PER_ROW, UNKNOWN, column_names, find_header, is_header
from .parsed import Parsed, PlacedRecord

Row = tuple[int, list[str] | str]
"""A row's number, with its cells or the reason why it cannot be split."""

_REMARK = re.compile(
    r"""©|.*all\ rights\ reserved|\W*(?:
        (?:(?:data|report|list|file|results|records|search|last)\ )?
        (?:exported|downloaded|prepared|compiled|provided|generated|printed|retrieved|accessed|searched|updated)
        (?:\ (?:on|by|from|at|with|using)\b|:|\ \d|$)
        |(?:sources?|notes?|query|total|search\ (?:results(?:\ for)?|query|terms?|string|date))\s*:
        |(?:total|(?:total\ )?(?:number\ of\ )?(?:records|results|papers|studies|rows))[\W\d]*$
        |[\d,.]+\ (?:records|results|papers|rows|items)\b(?:\ \w+){0,2}\W*$
        |copyright\ (?:©|\d)|page\ \d|end\ of\ (?:report|results|file|list)|n\ ?=\ ?\d+\W*$
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_LONGEST_REMARK = 200
_RARE = 0.2


class Table:
    """The rows of a file or sheet, split into a header and a body."""

    def __init__(self, file: str, rows: Iterable[Row], sheet: str = "") -> None:
        self.file, self.sheet = file, sheet
        filled = (row for row in rows if any(map(str.strip, row[1])))
        first = list(islice(filled, SAMPLE_ROWS))
        cells = [[] if isinstance(row, str) else row for _, row in first]
        self.header = find_header(cells)
        if self.header.kind == FIELD_PER_ROW:
            self.names, self.columns, self.body = [], column_names([]), [*first, *filled]
            return
        names = cells[self.header.row] if cells else []
        has_names = self.header.kind > UNKNOWN or is_header(names, cells[self.header.row + 1 :])
        self.names = names if has_names else []
        # Twice the limit is sure to be refused, so there is no need to split further.
        self.body = [*first[self.header.row + has_names :], *islice(filled, 2 * MAX_RECORDS)]
        split = [row for _, row in self.body if isinstance(row, list) and row != self.names]
        width = max(len(names), median_low(map(len, split)) if split and not has_names else 0)
        self.columns = column_names(self.names or [""] * width)
        self.sample = TableSample(self.columns, split[spread(split)])

    def read(self, format: str, choices: ReadingChoices) -> Parsed:
        if self.header.kind == FIELD_PER_ROW:
            return Parsed(f"{format} with a field per row", "row", list(_field_per_row(self.body)))
        name = table_name(self.file, self.sheet)
        chosen = choices.fields_for(name, self.columns)
        fields = assign_columns(name, self.sample, chosen)
        fields.pop("topics", None)  # Only JSON has lists of titles.
        entries = list(self._records(fields, joins_abstract(fields, chosen)))
        count = sum(isinstance(one, dict) and ("title" in one or "abstract" in one) for _, one in entries)
        report = TableReport(self.file, self.sheet, self.columns, reported(fields, self.sample), count)
        return Parsed(format, "row", entries, (report,))

    def _records(self, fields: Fields, joined: bool) -> Iterator[PlacedRecord]:
        used = [
            (self.columns.index(column), field) for field, columns in fields.items() for column in columns
        ]
        footer = _footer_start(self.body)
        blanks = [(column, "") for column in self.columns]  # Shared, since most cells of an export are empty.
        for place, (number, row) in enumerate(self.body):
            if isinstance(row, str):
                yield number, row
            elif row == self.names:  # Files joined end to end repeat it.
                continue
            elif reason := _why_no_record(row, len(self.columns), is_footer=place >= footer):
                yield number, reason
            else:
                row = row + [""] * (len(self.columns) - len(row))
                cells = zip(blanks, row, strict=False)
                record: Record = {
                    "columns": tuple(
                        [(blank[0], printable(cell)) if cell else blank for blank, cell in cells]
                    )
                }
                for column, field in used:
                    if row[column].strip() and field not in record:
                        record[field] = row[column]
                    elif joined and field == "abstract" and field in record:
                        record[field] += f" {row[column]}"
                yield number, record


def _why_no_record(row: list[str], width: int, is_footer: bool) -> str:
    if row[0].lower() in ("total", "grand total") and not any(map(str.isalpha, "".join(row[1:]))):
        return "it is a row of totals"
    if len(row) - row.count("") <= 2:
        text = " ".join(printable(" ".join(row)).split())
        says_so = _REMARK.match(text) and _filled(row) < max(2, width)
        if len(text) < _LONGEST_REMARK and (says_so or (is_footer and any(map(str.isalpha, text)))):
            return f"“{text[:60]}” is a remark on the table, not a paper"
    return f"it has one cell where the header has {width}" if len(row) == 1 and width > 3 else ""


def _footer_start(body: Sequence[Row]) -> int:
    """The place of the first of the last few labels, which a blank row or a remark parts from fuller rows."""
    end = len(body)
    while end and _is_label(body[end - 1][1]):
        end -= 1
    if end in (0, len(body)) or sum(_is_label(row) for _, row in body[:end]) > _RARE * end:
        return len(body)
    gaps = [place for place, (above, row) in enumerate(pairwise(body), 1) if row[0] > above[0] + 1]
    if sum(gap < end for gap in gaps) > end / 2:  # Blank rows mean nothing in a double-spaced table.
        gaps = []
    remarks = [place for place in range(end, len(body)) if _REMARK.match(" ".join(body[place][1]).strip())]
    return min((place for place in (*gaps, *remarks) if place >= end), default=len(body))


def _is_label(row: Sequence[str]) -> bool:
    """Whether a row is a lone cell, or in a wide table a few words and a short value."""
    cells = [cell for cell in row if cell.strip()]
    return len(cells) == 1 or (
        len(cells) == 2 < len(row) - 1 and all(len(cell.split()) <= 3 for cell in cells)
    )


def _filled(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _field_per_row(rows: Iterable[Row]) -> Iterator[PlacedRecord]:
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
