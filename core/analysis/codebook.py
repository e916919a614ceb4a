"""Codebooks: a whole scheme of the user's own topics, as a table of name, parent and query."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from ..errors import TopicScopeError
from ..papers.clean import printable
from ..papers.formats.decoding import decoded
from ..papers.formats.workbooks import open_sheets
from ..papers.reading import UnreadableFile
from ..summary.topic_map import TopicMap
from .boolean_search import parse_search
from .edit import MAX_NAME_LENGTH, Edit, OwnTopic

COLUMNS = ("name", "parent", "query")
MAX_TOPICS = 200
MAX_BYTES = 5_000_000

_Row = tuple[int, list[str]]
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ROWS_BEFORE_HEADER = 10
_FORMULA_GUARD = re.compile(r"^'(?=[=+\-@])")  # what our own CSV puts before such text


@dataclass(frozen=True)
class Codebook:
    file_name: str
    topics: tuple[OwnTopic, ...]
    notes: tuple[str, ...] = ()
    """What the file holds that was not used."""

    @property
    def edit(self) -> Edit:
        return Edit("own", to=self.file_name, scheme=self.topics)


class _Problem(Exception):
    """What is wrong with a codebook and what to do, without the file's name."""


def read_codebook(path: str | Path) -> Codebook:
    path = Path(path)
    try:
        with path.open("rb") as file:
            return parse_codebook(file.read(MAX_BYTES + 1), path.name)
    except OSError as error:
        raise TopicScopeError(f"Could not read {path}: {error.strerror}. Check the path.") from error


def parse_codebook(content: bytes, file_name: str) -> Codebook:
    """Read a CSV file or a workbook.

    >>> parse_codebook(b"Name;Parent\\nCost;\\nPrices;cost", "mine.csv").topics[1]
    OwnTopic(name='Prices', parent='Cost', query='', papers=(), breadth=0)
    """
    try:
        if len(content) > MAX_BYTES:
            raise _Problem(
                f"it is larger than {MAX_BYTES // 10**6} MB. Choose a table of topics, not of papers."
            )
        header, rows, notes = _table(content)
        numbered = _topics(header, rows)
        if unused := [cell for cell in header if cell and cell not in COLUMNS]:
            notes.append(f"Only the columns name, parent and query are read, not {', '.join(unused)}.")
        return Codebook(file_name, _checked(numbered), tuple(notes))
    except UnreadableFile as error:
        raise TopicScopeError(
            f"The codebook {file_name} cannot be used: it does not open. Save it as CSV or .xlsx."
        ) from error
    except _Problem as error:
        raise TopicScopeError(f"The codebook {file_name} cannot be used: {error}") from error


def codebook_rows(topic_map: TopicMap, size: int) -> list[tuple[str, str, str]]:
    """The name, parent and query of the topics shown, after the first. Each gets its nearest parent."""
    shown = [topic_map.graph.topics[topic] for topic in topic_map.summary.sequence[:size]]
    edges = sorted(topic_map.summary.edges_at(size), key=lambda edge: (not edge.is_extension, edge.parent))
    parents = {edge.child: shown[edge.parent].name for edge in edges if edge.parent}
    return [
        (topic.name, parents.get(position, ""), topic_map.revision.scheme.get(topic.title, ""))
        for position, topic in enumerate(shown)
        if position
    ]


def _table(content: bytes) -> tuple[list[str], list[_Row], list[str]]:
    """The header, the rows under it, and notes: from the first sheet or delimiter that gives a name column."""
    if content.startswith(_WORKBOOK_SIGNATURES):
        readings = {sheet.name: sheet.rows for sheet in open_sheets(content) if not sheet.hidden}
    else:
        lines = decoded(content).split("\n") if content.strip() else []
        readings = {delimiter: list(_csv_rows(lines, delimiter)) for delimiter in ",;\t"}
    tables = {}
    for key, rows in readings.items():
        headers = [[_tidy(cell).casefold() for cell in cells] for _, cells in rows[:_ROWS_BEFORE_HEADER]]
        if (at := next((at for at, header in enumerate(headers) if "name" in header), None)) is not None:
            tables[key] = headers[at], rows[at + 1 :]
    if not tables:
        raise _Problem("it has no column headed “name”. Put name, parent and query in its first row.")
    key, *others = tables
    header, rows = tables[key]
    if content.startswith(_WORKBOOK_SIGNATURES):
        return header, rows, [f"The sheet {key} was read, not {', '.join(others)}."] if others else []
    if len(header) == 1:  # a list of names, whose commas need no quotes
        rows = [(number, [f"{key} ".join(filter(None, cells))]) for number, cells in rows]
    for number, cells in rows:
        if any(map(str.strip, cells[len(header) :])):
            raise _Problem(
                f"row {number} has more cells than the header. Put quotes around text with “{key}”."
            )
    return header, rows, []


def _csv_rows(lines: list[str], delimiter: str) -> Iterator[_Row]:
    start = number = 0
    while start < len(lines):
        rest = (lines[line] + "\n" for line in range(start, min(start + 50, len(lines))))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells, length = next(reader), reader.line_num
        except csv.Error:  # typed by hand, with the quotes of a phrase left bare: "heart failure" OR stroke
            cells, length = lines[start].split(delimiter), 1
        start, number = start + length, number + 1
        if any(map(str.strip, cells)):
            yield number, cells


def _topics(header: list[str], rows: list[_Row]) -> dict[int, OwnTopic]:
    if repeated := [column for column in COLUMNS if header.count(column) > 1]:
        raise _Problem(f"two columns are headed “{repeated[0]}”. Keep one.")
    topics = {}
    for number, cells in rows:
        name, parent, query = (_tidy(dict(zip(header, cells, strict=False)).get(key, "")) for key in COLUMNS)
        if name:
            topics[number] = OwnTopic(name, parent, query)
        elif parent or query:
            raise _Problem(f"row {number} has no name. Give it one, or delete the row.")
    if not topics:
        raise _Problem("it has a header but no topics. Add a row for each.")
    if len(topics) > MAX_TOPICS:
        raise _Problem(
            f"it has {len(topics):,} topics, and the limit is {MAX_TOPICS}. Keep its upper levels."
        )
    return topics


def _checked(numbered: dict[int, OwnTopic]) -> tuple[OwnTopic, ...]:
    """The topics, with each parent spelt as its own row spells it."""
    row_of: dict[str, int] = {}
    for number, own in numbered.items():
        if (first := row_of.setdefault(own.name.casefold(), number)) != number:
            raise _Problem(f"the name “{own.name}” is repeated, in rows {first} and {number}. Rename one.")
        if len(own.name) > MAX_NAME_LENGTH:
            raise _Problem(
                f"the name in row {number} is longer than {MAX_NAME_LENGTH} characters. Shorten it."
            )
    topics = []
    for number, own in numbered.items():
        if own.parent and own.parent.casefold() not in row_of:
            raise _Problem(
                f"row {number} puts “{own.name}” under the unknown parent “{own.parent}”. "
                "Give the parent a row of its own, or correct its spelling."
            )
        try:
            if own.query:
                parse_search(own.query)
        except TopicScopeError as error:
            raise _Problem(f"the query in row {number} is at fault. {error}") from error
        topics.append(replace(own, parent=own.parent and numbered[row_of[own.parent.casefold()]].name))
    _refuse_cycles(topics)
    return tuple(topics)


def _refuse_cycles(topics: Sequence[OwnTopic]) -> None:
    try:
        TopologicalSorter({own.name: [own.parent] for own in topics}).prepare()
    except CycleError as error:
        cycle = " → ".join(error.args[1])
        raise _Problem(f"its parents form a cycle, {cycle}. Clear the parent of one of these.") from error


def _tidy(cell: str) -> str:
    return _FORMULA_GUARD.sub("", " ".join(printable(cell).split()))
