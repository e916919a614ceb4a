"""Which column of a table gives which field.

A header that is a field's known name counts most, then one that has such a name among its words, and last
the cells alone. A header gives way where its cells belie it and another column's do not.
"""

import re
from collections.abc import Mapping, Sequence

from ..clean import plain_abstract, plain_text
from ..fields import (
    FIELD_LABELS,
    TEXT_NAMES,
    VAGUE_NAMES,
    header_meaning,
    hinted_fields,
    is_aside,
    normal_name,
)
from ..reading import UnclearTextColumn, UnreadableFile
from ..records import NO_VALUE
from .cells import ABSTRACT_LENGTH, are_bare_years, are_prose, are_titles, can_be, shared_words, usual_length

Fields = dict[str, tuple[str, ...]]
"""The columns of each field. A row takes the first that it has filled."""

SAMPLE_ROWS = 60
# "Journal title" is a venue and "Year of publication" a year, so the earlier field takes such a column.
_PRECEDENCE = (
    "doi", "url", "type", "retracted", "citations", "year", "authors", "abstract", "venue", "title", "id",
    "open_access_url", "topics", "note",
)  # fmt: skip
_SECTION = re.compile(
    r"(?i)background|introduction|objective|\baims?\b|purpose|method|results|findings|discussion|conclusion"
)
_PREVIEW_ROWS = 5
_VENDOR_FIELDS = 5
_LONGEST_LABEL = 20
_TITLE_WORDS_IN_ABSTRACT = 0.25


class TableSample:
    """Some rows of a table, by column."""

    def __init__(self, columns: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        self.columns = tuple(columns)
        self.rows = [
            [plain_text(cell[:2000]) for cell in (*row, *[""] * len(columns))[: len(columns)]] for row in rows
        ]
        self.cells = {column: [row[at] for row in self.rows] for at, column in enumerate(columns)}
        self.filled = {
            column: [
                cell for cell in cells if cell not in NO_VALUE and (len(cell) > 60 or _has_content(cell))
            ]
            for column, cells in self.cells.items()
        }
        self.lengths = {column: usual_length(cells) for column, cells in self.filled.items()}


def spread(rows: Sequence[object]) -> slice:
    """The rows to sample, from all over a table, since its first ones may be unlike the rest."""
    return slice(None, None, len(rows) // SAMPLE_ROWS + 1)


def assign_columns(
    table: str, sample: TableSample, chosen: Mapping[str, tuple[str, ...]], needs_text: bool = True
) -> Fields:
    """The columns of each field, beside those that the user has `chosen`.

    Raises UnclearTextColumn if the table `needs_text` and several columns might hold it.
    """
    # Web of Science heads its columns with its tags, among which ID means keywords.
    vocabulary = "Web of Science" if {"TI", "AU", "SO"} <= set(sample.columns) else "words"
    known = {column: found for column in sample.columns if (found := header_meaning(column, vocabulary))}
    fields = dict(chosen)
    for field in _PRECEDENCE:
        if field not in fields and (found_columns := _by_header(field, sample, _free(sample, fields), known)):
            fields[field] = found_columns
    _add_by_cells(sample, fields)
    if "abstract" not in chosen and _is_lacking("abstract", sample, fields):
        _add_text(
            table,
            sample,
            fields,
            needs_text,
            is_export=len({field for _, field in known.values()}) >= _VENDOR_FIELDS,
        )
    if "title" not in chosen and _is_lacking("title", sample, fields):
        _add_title(sample, fields, chosen)
    if (
        "abstract" not in chosen
        and fields.get("title")
        and _holds_verdicts(fields.get("abstract", ()), sample)
    ):
        del fields["abstract"]
    return {field: columns for field, columns in fields.items() if columns}


def joins_abstract(fields: Fields, chosen: Mapping[str, tuple[str, ...]]) -> bool:
    """Whether the abstract's columns are its parts, and not alternatives."""
    return "abstract" in chosen or all(map(_SECTION.search, fields.get("abstract", ())))


def reported(fields: Fields, sample: TableSample) -> Fields:
    """The fields to tell the user of. "Open Access", say, is only an address in some exports."""
    return {
        field: columns
        for field, columns in fields.items()
        if field in FIELD_LABELS and (field != "open_access_url" or can_be("url", sample.filled[columns[0]]))
    }


def _has_content(cell: str) -> bool:
    """Whether a short cell is more than a stand-in such as "[No abstract available]"."""
    return bool(plain_abstract(cell))


def _free(sample: TableSample, fields: Fields) -> list[str]:
    taken = {column for field, columns in fields.items() if field != "note" for column in columns}
    return [column for column in sample.columns if column not in taken]


def _by_header(
    field: str, sample: TableSample, free: list[str], known: dict[str, tuple[int, str]]
) -> tuple[str, ...]:
    named = sorted(
        (column for column in free if known.get(column, (0, ""))[1] == field), key=known.__getitem__
    )
    hinted = [column for column in free if column not in known and _hints_at(field, column)]
    fitting = [column for column in (*named, *hinted) if can_be(field, sample.filled[column])]
    clear = [column for column in named if normal_name(column) not in VAGUE_NAMES]
    if field not in ("title", "abstract", "year") and any(sample.filled[column] for column in clear):
        return tuple(named)
    if not fitting:
        best = (
            named or [column for column in hinted if field in ("title", "abstract") and _is_plain(column)][:1]
        )
        return tuple(column for column in best if column == best[0] or column in clear)
    if fitting[0] not in clear:
        fitting.sort(key=lambda column: _weakness(field, column, sample))
        if field == "title" and clear and not _is_lacking(field, sample, {field: tuple(clear)}):
            return tuple(clear)
    # Other known names fill the gaps, as "Original title" does, unless they hold something else.
    spare = [
        column
        for column in (clear if field == "abstract" else named)
        if column in fitting or (column in clear and not sample.filled[column])
    ]
    return tuple(dict.fromkeys((fitting[0], *spare)))


def _hints_at(field: str, column: str) -> bool:
    hints = hinted_fields(column)
    if field in ("id", "venue"):  # Not "Author ID" or "Publication stage".
        vague = field == "venue" and re.search("(?i)publication|source", column) and "title" not in hints
        return field in hints and hints <= {field, "title"} and not vague
    return field in hints


def _is_plain(column: str) -> bool:
    return len(hinted_fields(column)) == 1


def _weakness(field: str, column: str, sample: TableSample) -> float:
    """Orders the columns that might give a field: the longest text, or else the clearest header."""
    return -sample.lengths[column] if field == "abstract" else normal_name(column) in VAGUE_NAMES


def _is_lacking(field: str, sample: TableSample, fields: Fields) -> bool:
    """Whether a field has no column, or only one of labels, such as "Prof." for a title or "Yes" for an abstract."""
    if field not in fields:
        return True
    cells = [cell for column in fields[field] for cell in sample.filled[column]]
    if field == "abstract":
        return bool(cells) and not are_prose(cells) and usual_length(cells) < ABSTRACT_LENGTH / 3
    repeats = len(cells) - len(set(cells))
    return not cells or repeats > len(cells) / 2 or (repeats > 0 and usual_length(cells) < _LONGEST_LABEL)


def _holds_verdicts(columns: Sequence[str], sample: TableSample) -> bool:
    """Whether a "Summary" holds only a few words that recur, such as "Accept" and "Reject"."""
    cells = [
        cell for column in columns if normal_name(column) in VAGUE_NAMES for cell in sample.filled[column]
    ]
    return len(set(cells)) < len(cells) and usual_length(cells) < _LONGEST_LABEL


def _add_by_cells(sample: TableSample, fields: Fields) -> None:
    """Years and DOIs are unmistakable under any header, or none."""
    for field, test in (("year", are_bare_years), ("doi", lambda cells: can_be("doi", cells))):
        free = [column for column in _free(sample, fields) if not header_meaning(column)]
        found = [column for column in free if sample.filled[column] and test(sample.filled[column])]
        if field not in fields and len(found) == 1 and not is_aside(found[0]):
            fields[field] = (found[0],)


def _add_text(table: str, sample: TableSample, fields: Fields, needs_text: bool, is_export: bool) -> None:
    """Find the abstracts where no header names them."""
    free = [column for column in _free(sample, fields) if not header_meaning(column)]
    prose = sorted(
        (one for one in free if are_prose(sample.filled[one])), key=sample.lengths.__getitem__, reverse=True
    )
    likely = [column for column in prose if normal_name(column) in TEXT_NAMES]
    sections = [column for column in free if column in prose and _SECTION.search(column)]
    texts = [column for column in prose if not are_titles(sample.filled[column])]
    long = [column for column in prose if sample.lengths[column] >= ABSTRACT_LENGTH]
    titles = fields.get("title", ())
    if len(likely) == 1:
        fields["abstract"] = (likely[0],)
    elif len(sections) > 1:
        fields["abstract"] = tuple(sections)
    elif titles:
        # The other prose in a database's export is funding, notes and the like, which shares few words with titles.
        title_cells = sample.cells[titles[0]]
        on_topic = [
            one for one in long if shared_words(title_cells, sample.cells[one]) >= _TITLE_WORDS_IN_ABSTRACT
        ]
        found = [one for one in on_topic if one in texts] if is_export else on_topic or long
        if _has_clear_leader(found, sample):
            fields["abstract"] = (found[0],)
        elif found and needs_text and "abstract" not in fields:
            raise _question(table, sample)
    elif _has_clear_leader(found := texts or long, sample):
        fields["abstract"] = (found[0],)
    elif needs_text and "abstract" not in fields:
        lines = [column for column in free if are_titles(sample.filled[column])]
        lines.sort(key=sample.lengths.__getitem__, reverse=True)
        if found or not _has_clear_leader(lines, sample, times=1.5):
            raise _question(table, sample)
        fields["title"] = (lines[0],)


def _has_clear_leader(longest_first: Sequence[str], sample: TableSample, times: float = 3) -> bool:
    """Whether there is one column, or one whose cells are far longer than the others'."""
    first, second = [*(sample.lengths[column] for column in longest_first), 0, 0][:2]
    return first > times * second


def _add_title(sample: TableSample, fields: Fields, chosen: Mapping[str, tuple[str, ...]]) -> None:
    """Find the titles where no header names them: they are the phrases whose words their abstracts repeat."""
    if not fields.get("abstract"):
        return
    abstracts = sample.cells[fields["abstract"][0]]
    free = [column for column in _free(sample, fields) if not is_aside(column) and not header_meaning(column)]
    # "Publication title" is the journal in exports, but the paper in some people's own tables.
    venues = () if "venue" in chosen else fields.get("venue", ())
    shares = {
        one: shared_words(sample.cells[one], abstracts)
        for one in (*free, *venues)
        if are_titles(sample.filled[one])
    }
    best = max(shares, key=shares.__getitem__, default=None)
    needed = _TITLE_WORDS_IN_ABSTRACT * (2 if best in venues and "title" not in hinted_fields(best) else 1)
    if best and (shares[best] >= needed or (len(shares) == 1 and best == next(iter(free), None))):
        fields["title"] = (best,)
        if best in venues:
            fields["venue"] = tuple(column for column in venues if column != best)


def _question(table: str, sample: TableSample) -> UnclearTextColumn | UnreadableFile:
    if any(letter.isalpha() for row in sample.rows for cell in row for letter in cell):
        return UnclearTextColumn(table, sample.columns, tuple(map(tuple, sample.rows[:_PREVIEW_ROWS])))
    listing = ", ".join(sample.columns[:12])
    return UnreadableFile(f"its columns ({listing}) hold no text. Export it with titles and abstracts.")
