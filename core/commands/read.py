"""`topicscope read`: show what was read."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated
lazy from textwrap import shorten

import typer

from .console import note
lazy from ..papers.choices import parse_columns
lazy from ..papers.notes import text_notes
lazy from ..papers.paper import SHOWN_FIELDS
lazy from ..papers.read import read_files

_RECORDS_SHOWN = 10

TextColumn = Annotated[
    list[str] | None, typer.Option(metavar="NAME", help="The column of a table that holds the text.")
]
Column = Annotated[
    list[str] | None,
    typer.Option(metavar="FIELD=NAME", help="The column for a field, as title=Study. year= reads no years."),
]
Sheet = Annotated[
    list[str] | None, typer.Option(metavar="NAME", help="Read this sheet. Repeat it for several.")
]
Encoding = Annotated[
    str, typer.Option(metavar="NAME", help="For text that is not Unicode: cp1250, mac_roman…")
]


class ReadFormat(StrEnum):
    text = "text"
    json = "json"


def read(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Exports, papers, zips or folders.")],
    format: Annotated[ReadFormat, typer.Option(help="json gives a line for every record.")] = ReadFormat.text,
    text_column: TextColumn = None,
    column: Column = None,
    sheet: Sheet = None,
    encoding: Encoding = "",
) -> None:
    """Show what is read from files: formats, sheets, columns, skipped records and the first papers."""
    reading = read_files(files, text_column, columns=parse_columns(column), sheets=sheet, encoding=encoding)
    say = note if format is ReadFormat.json else print
    for file in reading.files:
        say(file.summary)
        for line in file.details:
            say(f"  {line}")
        for skipped in file.skipped:
            say(f"  Skipped {skipped.place}: {skipped.reason}.")
    say(reading.summary)
    if format is ReadFormat.json:
        for record in reading.records:
            print(json.dumps({key: getattr(record, key) for key in SHOWN_FIELDS}))
    else:
        for paper in reading.papers[:_RECORDS_SHOWN]:
            print(f"\n[{paper.id}] {paper.title}".rstrip() + (f" ({paper.year})" if paper.year else ""))
            print("  " + shorten(paper.abstract[:400] or "No abstract.", 100, placeholder="…"))
        if (more := len(reading.papers) - _RECORDS_SHOWN) > 0:
            print(f"\n… and {more:,} more. To see every record, add --format json.")
    for sentence in (
        *(sentence for file in reading.files for sentence in file.notes),
        *text_notes(reading.papers),
    ):
        note(sentence)
