"""Read any mix of exports into papers."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from ..errors import TopicScopeError
from ..text.messages import counted
from .choices import Columns, Names, ReadingChoices
from .clean import printable
from .duplicates import merge_duplicates
from .fields import Record
from .formats.detect import parse
from .formats.parsed import TOO_DEEP, Parsed
from .ids import with_distinct_ids
from .notes import notes_on
from .paper import Paper
from .reading import FileReport, Reading, Skipped, UnreadableFile
from .records import NO_VALUE, text_of, to_paper
from .unpack import MAX_RECORDS, Source, Unpacker
from .years import implied_year
lazy from .formats.prose import with_a_paper_per_file

File = str | os.PathLike[str] | tuple[str, bytes]


def read_files(
    files: File | Iterable[File],
    text_column: Names = None,
    *,
    columns: Columns | None = None,
    sheets: Names = None,
    encoding: str | None = None,
) -> Reading:
    """The papers in files, folders, or (name, content) pairs. The content decides each file's format.

    `text_column` names the column that holds the text, or several, of which each table takes the first
    that it has. `columns` does so for any field, as {"title": "Study", "year": None}. `sheets` names the
    sheets to read, and `encoding` that of text which is not Unicode.
    Raises UnclearTextColumn where a choice is needed, and TopicScopeError if nothing is read.

    >>> read_files([("pasted text", b"Bees dance to share news.\\n\\nAnts leave trails.")]).summary
    '2 papers, 2 with an abstract.'
    """
    choices = ReadingChoices.of(text_column, columns, sheets, encoding)
    return reading_of(_parsed_files(_sources(files), choices), choices)


def reading_of(files: Sequence[tuple[str, Parsed]], choices: ReadingChoices) -> Reading:
    """Clean, number and merge the records of parsed files."""
    if not all(parsed.problem and not parsed.tables for _, parsed in files):
        choices.check([table for _, parsed in files for table in parsed.tables])
    records: list[Paper] = []
    reports = []
    for name, parsed in files:
        found, report = _papers_of(name, parsed, room=MAX_RECORDS - len(records))
        records += found
        reports.append(report)
    if not records:
        problems = [
            " ".join((f"Cannot read {one.name}: {one.problem}", *one.details)) for one in reports[:10]
        ]
        raise TopicScopeError("\n".join(problems) or "There are no files to read. Choose at least one.")
    named = with_distinct_ids(records, [report.name for report in reports for _ in range(report.records)])
    papers = merge_duplicates(named)
    return Reading(named, papers, tuple(reports), notes_on(papers, reports))


def _sources(files: File | Iterable[File]) -> list[Source]:
    several = (
        isinstance(files, Iterable) and not isinstance(files, str | bytes) and not is_named_content(files)
    )
    sources: list[Source] = []
    for file in files if several else [files]:  # type: ignore[union-attr]
        if isinstance(file, str | os.PathLike):
            sources.append(Path(os.path.expanduser(file)))  # noqa: PTH111 (Path's fails on an unknown user)
        elif is_named_content(file):
            sources.append(file)  # type: ignore[arg-type]
        else:
            raise TopicScopeError(f"A file is a path or a (name, bytes) pair, not a {type(file).__name__}.")
    return sources


def is_named_content(value: object) -> bool:
    return (
        isinstance(value, tuple)
        and len(value) == 2
        and isinstance(value[0], str)
        and isinstance(value[1], bytes)
    )


def _parsed_files(files: Sequence[Source], choices: ReadingChoices) -> list[tuple[str, Parsed]]:
    unpacker = Unpacker()
    # Everything is unpacked first, so that too much is refused before any of it is parsed.
    contents = [(printable(name), data) for source in files for name, data in unpacker.files(source)]
    parsed = []
    for name, data in contents:
        try:
            if isinstance(data, UnreadableFile):
                raise data
            parsed.append(parse(name, data, choices))
        except UnreadableFile as problem:
            parsed.append(Parsed("unknown", "record", (), problem=str(problem)))
    if len(parsed) > 1:
        parsed = with_a_paper_per_file(parsed)
    return [(name, file) for (name, _), file in zip(contents, parsed, strict=True)]


def _papers_of(name: str, parsed: Parsed, room: int) -> tuple[list[Paper], FileReport]:
    # Counted before the slower work of cleaning, to refuse quickly.
    entries = list(islice(parsed.entries, room + 1))
    if len(entries) > room:
        raise TopicScopeError(
            f"With {name} there are more than the limit of {MAX_RECORDS:,} records. "
            "Narrow the search, or map the files in several parts."
        )
    papers, dates, skipped = [], [], []
    for position, record in entries:
        paper = record if isinstance(record, str) else _paper_or_reason(record)
        if isinstance(paper, str):
            skipped.append(Skipped(f"{parsed.unit} {position}", paper, position))
        elif paper.title or paper.abstract or paper.topics is not None:
            papers.append(paper)
            dates.append(text_of(record.get("year")).strip())  # type: ignore[union-attr]
        else:
            place = f"{parsed.unit} {position}" + (f", id {paper.id}" if paper.ids else "")
            skipped.append(Skipped(place, "it has no title and no abstract", position))
    if not any(paper.topics for paper in papers):  # The field is there, but nothing was linked.
        papers = [
            replace(paper, topics=None) if paper.topics == () and paper.title else paper for paper in papers
        ]
    notes = (*parsed.notes, *_year_notes(name, papers, dates))
    if not any(paper.topics is not None or any(map(str.isalpha, paper.text)) for paper in papers):
        papers = []
    problem = parsed.problem
    if not papers and not problem:
        first = f" At {skipped[0].place}, {skipped[0].reason}." if skipped else ""
        problem = f"read as {parsed.format}, it has no record with text.{first} Export titles and abstracts."
    abstracts = sum(bool(paper.abstract) for paper in papers)
    return papers, FileReport(
        name,
        parsed.format,
        len(papers),
        abstracts,
        tuple(skipped),
        problem,
        parsed.tables,
        notes,
        parsed.encoding,
    )


def _paper_or_reason(record: Record) -> Paper | str:
    try:
        return to_paper(record)
    except RecursionError:
        return TOO_DEEP


def _year_notes(name: str, papers: Sequence[Paper], dates: Sequence[str]) -> list[str]:
    """Sentences on the dates that gave no year, and on those whose year is a best guess."""
    dated = [(date, paper.year) for date, paper in zip(dates, papers, strict=True) if date not in NO_VALUE]
    notes = []
    if unreadable := [date for date, year in dated if year is None]:
        notes.append(
            f"The year is unreadable in {counted(len(unreadable), 'record')} of {name}, such as "
            f"“{printable(unreadable[0])[:40]}”. Filters and trends by year leave them out."
        )
    if implied := [(date, year) for date, year in dated if len(date) != 4 and implied_year(date)]:
        notes.append(
            f"The date has no four-digit year in {counted(len(implied), 'record')} of {name}: "
            f"“{printable(implied[0][0])[:40]}” was read as {implied[0][1]}. If that is wrong, write the years in full."
        )
    return notes
