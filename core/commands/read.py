"""`topicscope read`: show what was read."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from .console import note

_RECORDS_SHOWN = 10


class ReadFormat(StrEnum):
    text = "text"
    json = "json"


def read(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Exports, papers, zips or folders.")],
    format: Annotated[ReadFormat, typer.Option(help="json gives a line for every record.")] = ReadFormat.text,
    text_column: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="The column of a table that holds the text.")
    ] = None,
) -> None:
    """Show what is read from files: formats, counts, skipped records and the first papers."""
    from textwrap import shorten

    from ..papers.notes import text_notes
    from ..papers.read import read_files

    reading = read_files(files, text_column)
    say = note if format is ReadFormat.json else print
    for file in reading.files:
        say(file.summary)
        for skipped in file.skipped:
            say(f"  Skipped {skipped.place}: {skipped.reason}.")
    say(reading.summary)
    if format is ReadFormat.json:
        keys = ("id", "title", "abstract", "year", "authors", "venue", "doi", "url", "citations")
        for record in reading.records:
            print(json.dumps({key: getattr(record, key) for key in keys}))
    else:
        for paper in reading.papers[:_RECORDS_SHOWN]:
            print(f"\n[{paper.id}] {paper.title}".rstrip() + (f" ({paper.year})" if paper.year else ""))
            print("  " + shorten(paper.abstract[:400] or "No abstract.", 100, placeholder="…"))
        if (more := len(reading.papers) - _RECORDS_SHOWN) > 0:
            print(f"\n… and {more:,} more. To see every record, add --format json.")
    for sentence in text_notes(reading.papers):
        note(sentence)
