"""Read any mix of exports into papers."""

from collections.abc import Sequence

from ..errors import TopicScopeError
from .duplicates import merge_duplicates
from .formats.detect import parse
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
    unpacker = Unpacker()
    contents = [content for source in files for content in unpacker.files(source)]
    records: list[Paper] = []
    reports = []
    for name, data in contents:
        try:
            if isinstance(data, UnreadableFile):
                raise data
            found, report = _read_file(name, data, text_columns, len(contents), MAX_RECORDS - len(records))
        except UnreadableFile as problem:
            found, report = [], FileReport(name, "unknown", problem=str(problem))
        records += found
        reports.append(report)
    if not records:
        problems = [f"Cannot read {report.name}: {report.problem}" for report in reports[:10]]
        raise TopicScopeError("\n".join(problems) or "There are no files to read. Choose at least one.")
    named = with_distinct_ids(records, [report.name for report in reports for _ in range(report.records)])
    papers = merge_duplicates(named)
    return Reading(named, papers, tuple(reports), notes_on(papers, reports))


def _read_file(
    name: str, data: bytes, text_columns: tuple[str, ...], files: int, room: int
) -> tuple[list[Paper], FileReport]:
    parsed = parse(name, data, text_columns, alone=files == 1)
    papers, skipped = [], []
    for count, (position, record) in enumerate(parsed.entries, 1):
        if count > room:
            raise TopicScopeError(
                f"With {name} there are more than the limit of {MAX_RECORDS:,} records. "
                "Narrow the search, or map the files in several parts."
            )
        if isinstance(record, str):
            skipped.append(Skipped(f"{parsed.unit} {position}", record))
        elif (paper := to_paper(record)).title or paper.abstract or paper.topics is not None:
            papers.append(paper)
        else:
            skipped.append(Skipped(f"{parsed.unit} {position}", "it has no title and no abstract"))
    if not papers:
        first = f" At {skipped[0].place}, {skipped[0].reason}." if skipped else ""
        raise UnreadableFile(
            f"read as {parsed.format}, it has no record with text.{first} Export it with titles and abstracts."
        )
    abstracts = sum(bool(paper.abstract) for paper in papers)
    return papers, FileReport(name, parsed.format, len(papers), abstracts, tuple(skipped))
