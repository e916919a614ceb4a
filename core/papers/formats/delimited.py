"""CSV and its kin, including files whose quotes are not as they should be."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from ..choices import ReadingChoices
from .columns import SAMPLE_ROWS
from .headers import FIELD_PER_ROW, ONE_NAME, Header, find_header, is_header
from .parsed import Parsed
from .table_records import Row, Table

_ONE_COLUMN = "\x1f"
_FORMATS = {
    _ONE_COLUMN: "CSV",
    ",": "CSV",
    ";": "CSV with semicolons",
    "\t": "tab-delimited",
    "|": "CSV with bars",
}
_LONGEST_REPAIR = 30

csv.field_size_limit(2**31 - 1)  # A list of references easily passes the default.


def read_delimited(file: str, text: str, choices: ReadingChoices, known_header: bool) -> Parsed | None:
    """The records of a table, or None if the text is not one, or lacks the known header asked for."""
    named_table = file.lower().removesuffix(".gz").endswith((".csv", ".tsv"))
    head = text[:1_000_000].split("\n", 40 * SAMPLE_ROWS)[: 40 * SAMPLE_ROWS]
    readings = []
    for delimiter in _FORMATS:
        split = (cells for _, cells in _rows(head, delimiter, 0) if isinstance(cells, list))
        rows = list(islice((cells for cells in split if any(map(str.strip, cells))), SAMPLE_ROWS))
        header = find_header(rows)
        if (
            rows
            and (header.kind > ONE_NAME) == known_header
            and _is_table(rows, header, delimiter, named_table)
        ):
            readings.append((header[:2], len(rows[header.row]), delimiter, header.kind))
    if not readings:
        return None
    _, width, delimiter, kind = max(readings, key=lambda reading: reading[:2])
    numbered = _rows(text.split("\n"), delimiter, 0 if kind == FIELD_PER_ROW else width)
    return Table(file, numbered).read(_FORMATS[delimiter], choices)


def _is_table(rows: list[list[str]], header: Header, delimiter: str, named_table: bool) -> bool:
    """Whether the rows are more than prose that happens to hold commas."""
    names, body = rows[header.row], rows[header.row + 1 :]
    # In prose a space follows each comma, even in "we noted the author, year, title, journal".
    spaced = any(names[1:]) and all(cell.startswith(" ") for cell in names[1:] if cell)
    if header.kind == FIELD_PER_ROW or (header.known > 3 and not spaced):
        return True
    if len(names) == 1:
        whole_lines = all(not row[0][:1].islower() and not find_header([row]).known for row in body)
        return (
            delimiter == _ONE_COLUMN
            and bool(header.known)
            and (named_table or (whole_lines and len(body) > 2))
        )
    even = sum(len(row) == len(names) for row in body)
    if header.known:
        expected = header.row == 0 or (named_table and not spaced)
        return is_header(names, body) if expected else even > len(body) / 2
    tight = not any(cell.startswith(" ") for cell in names) and any(names[:-1])  # A tab may only indent.
    if named_table:
        evidence = tight or is_header(names, body)
    else:
        evidence = tight and (is_header(names) or (delimiter == "\t" and header.row == 0))
    return evidence and even >= max(1, 0.8 * len(body))


def _rows(lines: list[str], delimiter: str, width: int) -> Iterator[Row]:
    """Rows numbered as a spreadsheet would. A row that breaks the rules does not swallow the next ones."""
    start = number = 0
    while start < len(lines):
        first = start
        reader = csv.reader(
            (lines[line] + "\n" for line in range(first, len(lines))), delimiter=delimiter, strict=True
        )
        try:
            for cells in reader:
                number += 1
                if len(cells) > width > 0:
                    cells = _narrowed(cells, lines[start : first + reader.line_num], delimiter, width)
                start = first + reader.line_num
                yield number, cells
        except csv.Error:
            number += 1
            repaired, length = _repaired(lines[start : start + _LONGEST_REPAIR], delimiter, width)
            start += length
            yield number, repaired or "its quotes do not match"


def _narrowed(cells: list[str], lines: list[str], delimiter: str, width: int) -> list[str]:
    """Undo the splits at commas in unquoted prose, which a space follows."""
    if not any(cells[width:]):
        return cells
    if any(cell.startswith(' "') for cell in cells):
        return next(csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True))
    for position in reversed(range(1, len(cells))):
        if len(cells) > width and cells[position].startswith(" "):
            cells[position - 1 : position + 1] = [delimiter.join(cells[position - 1 : position + 1])]
    return cells


def _repaired(lines: list[str], delimiter: str, width: int) -> tuple[list[str], int]:
    """The cells of a row with unmatched quotes, by the first rule that gives `width`, and its length in lines."""
    mark = re.escape(delimiter)
    end = rf'"(?={mark}(?! )|\Z)'
    quoted_cells = (
        rf'"(.*?){end}',  # Inner quotes are all bare.
        rf'"((?:""|(?!""|{end}).)*){end}',  # Inner quotes are doubled or bare.
        rf'"((?:""|[^"])*)"(?={mark}|\Z)',  # A quote that is never closed is just a character.
    )
    for length in range(1, len(lines) + 1):
        row = delimiter + "\n".join(lines[:length])
        for quoted in quoted_cells:
            found = re.findall(rf"(?s){mark}(?:{quoted}|([^{mark}]*))", row)
            if any("\n" in bare for _, bare in found):
                continue
            cells = [inner.replace('""', '"') or bare for inner, bare in found]
            if not width or (len(cells) >= width and not any(cells[width:])):
                return cells, length
    return [], 1
