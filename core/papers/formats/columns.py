"""Which columns hold the text, where their names do not say."""

from collections.abc import Sequence
from statistics import median

from ..fields import TEXT_NAMES, fields_among, meaning, normal_name
from ..reading import UnclearTextColumn, UnreadableFile

_PREVIEW_ROWS = 5
_TITLE_LENGTH = 15
_ABSTRACT_LENGTH = 120
_VENDOR_FIELDS = 5


def text_fields(
    file: str, columns: Sequence[str], rows: Sequence[Sequence[str]], chosen: Sequence[str]
) -> dict[str, str]:
    """The columns to read as "abstract" and "title" beyond those so named, judged from the first rows."""
    named = fields_among(columns)
    for name in chosen:
        for column in columns:
            if normal_name(column) == normal_name(name):
                return {} if fields_among([column]) == {"title"} else {"abstract": column}
    if "abstract" in named:
        return {}
    lengths = {
        column: _prose_length([row[position] for row in rows])
        for position, column in enumerate(columns)
        if not meaning(column)
    }
    prose = sorted((column for column in lengths if lengths[column]), key=lambda column: -lengths[column])
    if len(likely := [column for column in prose if normal_name(column) in TEXT_NAMES]) == 1:
        return {"abstract": likely[0]}
    long = [column for column in prose if lengths[column] >= _ABSTRACT_LENGTH]
    short = [column for column in prose if _TITLE_LENGTH <= lengths[column] < _ABSTRACT_LENGTH]
    if "title" in named:
        # The other prose in a database's export is funding, notes and the like.
        if not likely and (len(named) >= _VENDOR_FIELDS or not long):
            return {}
        if len(long) == 1:
            return {"abstract": long[0]}
    elif len(long + short) == 1:
        return {"abstract": (long + short)[0]}
    elif len(long) == 1 and lengths[long[0]] > 3 * lengths[short[0]]:
        return {"abstract": long[0]} | ({"title": short[0]} if len(short) == 1 else {})
    if not any(letter.isalpha() for row in rows for cell in row for letter in cell):
        listing = ", ".join(columns[:12])
        raise UnreadableFile(f"its columns ({listing}) hold no text. Export it with titles and abstracts.")
    raise UnclearTextColumn(file, tuple(columns), tuple(tuple(row) for row in rows[:_PREVIEW_ROWS]))


def described(format: str, fields: dict[str, str]) -> str:
    """The name of a format, with any columns that were chosen for the user."""
    choices = ", ".join(f"{field}s from “{column}”" for field, column in fields.items())
    return f"{format} ({choices})" if fields else format


def _prose_length(cells: Sequence[str]) -> float:
    """The usual length of a column's cells, or 0 if they are names, codes or numbers."""
    filled = [cell for cell in cells if cell.strip()]
    words = [word for cell in filled for word in cell.split()[1:50]]
    running = sum(word[0].isalpha() and not word[0].isupper() and word[-1] != ";" for word in words)
    return median(map(len, filled)) if running > 0.4 * len(words) else 0
