"""Read any mix of exports into papers."""

from collections.abc import Sequence
from itertools import islice

from ..errors import TopicScopeError
from .duplicates import merge_duplicates
from .fields import normal_name
from .formats.detect import parse
from .formats.parsed import Parsed
from .ids import with_distinct_ids
from .notes import notes_on
from .paper import Paper
from .reading import FileReport, Reading, Skipped, UnreadableFile
from .records import to_paper
from .unpack import MAX_RECORDS, Source, Unpacker


def read_files(files: Sequence[Source], text_column: str | Sequence[str] | None = None) -> Reading:
    """The papers in files, folders, or (name, content) pairs. The content decides each file's format.

    `text_column` names the column that holds the text, or several, of which each table takes the first
    that it has. Raises UnclearTextColumn where one is needed, and TopicScopeError if nothing is read.

    >>> read_files([("pasted text", b"Bees dance to share news.\\n\\nAnts leave trails.")]).summary
    '2 papers, 2 with an abstract.'
    """
    text_columns = (text_column,) if isinstance(text_column, str) else tuple(text_column or ())
    names, contents = _parsed_files(files, text_columns)
    _check_columns(text_columns, contents)
    records: list[Paper] = []
    reports = []
    for name, parsed in zip(names, contents, strict=True):
        found, report = _papers_of(name, parsed, room=MAX_RECORDS - len(records))
        records += found
        reports.append(report)
    if not records:
        problems = [f"Cannot read {report.name}: {report.problem}" for report in reports[:10]]
        raise TopicScopeError("\n".join(problems) or "There are no files to read. Choose at least one.")
    named = with_distinct_ids(records, [report.name for report in reports for _ in range(report.records)])
    papers = merge_duplicates(named)
    return Reading(named, papers, tuple(reports), notes_on(papers, reports))


def _parsed_files(files: Sequence[Source], text_columns: tuple[str, ...]) -> tuple[list[str], list[Parsed]]:
    unpacker = Unpacker()
    # Everything is unpacked first, so that too much is refused before any of it is parsed.
    contents = [content for source in files for content in unpacker.files(source)]
    parsed = []
    for name, data in contents:
        try:
            if isinstance(data, UnreadableFile):
                raise data
            parsed.append(parse(name, data, text_columns))
        except UnreadableFile as problem:
            parsed.append(Parsed("unknown", "record", (), problem=str(problem)))
    if len(parsed) > 1:
        from .formats.prose import with_a_paper_per_file

        parsed = with_a_paper_per_file(parsed)
    return [name for name, _ in contents], parsed


def _check_columns(wanted: tuple[str, ...], files: Sequence[Parsed]) -> None:
    columns = {normal_name(column): column for file in files for column in file.columns}
    for name in wanted:
        if columns and normal_name(name) not in columns:
            raise TopicScopeError(
                f"There is no column “{name}”. Choose one of: {', '.join(columns.values())}."
            )


def _papers_of(name: str, parsed: Parsed, room: int) -> tuple[list[Paper], FileReport]:
    # Counted before the slower work of cleaning, to refuse quickly.
    entries = list(islice(parsed.entries, room + 1))
    if len(entries) > room:
        raise TopicScopeError(
            f"With {name} there are more than the limit of {MAX_RECORDS:,} records. "
            "Narrow the search, or map the files in several parts."
        )
    papers, skipped = [], []
    for position, record in entries:
        if isinstance(record, str):
            skipped.append(Skipped(f"{parsed.unit} {position}", record))
        elif (paper := to_paper(record)).title or paper.abstract or paper.topics is not None:
            papers.append(paper)
        else:
            place = f"{parsed.unit} {position}" + (f", id {paper.id}" if paper.ids else "")
            skipped.append(Skipped(place, "it has no title and no abstract"))
    if not any(paper.topics is not None or any(map(str.isalpha, paper.text)) for paper in papers):
        papers = []
    problem = parsed.problem
    if not papers and not problem:
        first = f" At {skipped[0].place}, {skipped[0].reason}." if skipped else ""
        problem = f"read as {parsed.format}, it has no record with text.{first} Export titles and abstracts."
    abstracts = sum(bool(paper.abstract) for paper in papers)
    return papers, FileReport(name, parsed.format, len(papers), abstracts, tuple(skipped), problem)
