"""INPUT: the options by which commands are given papers and a Wikipedia."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from ..errors import TopicScopeError
from ..progress import Progress
from .console import note
from .read import Column, Encoding, Sheet, TextColumn
from .waiting import announce_wait
lazy from ..example import example_provider, from_example
lazy from ..papers.choices import parse_columns
lazy from ..papers.intake import Intake, from_reading, from_search
lazy from ..papers.provenance import SearchOptions
lazy from ..papers.read import read_files
lazy from ..wikipedia.choice import LIVE, choose_provider, provider_for
lazy from ..wikipedia.provider import Provider

_FOR_SEARCHES = ("source", "limit", "years", "sample", "books")
_FOR_FILES = ("text_column", "column", "sheet", "encoding")


@dataclass(frozen=True)
class Input:
    """The options that `link`, `map` and `missing` share. `takes_input` adds them to a command."""

    files: Annotated[list[Path] | None, typer.Argument(metavar="[FILE]...", help="Exports of papers.")] = None
    query: Annotated[
        str, typer.Option(help="What to search for. Beside files, it only names their subject.")
    ] = ""
    source: Annotated[
        str | None, typer.Option(help="Search only this service: openalex, arxiv or europepmc.")
    ] = None
    limit: Annotated[
        int | None, typer.Option(help="How many papers to search for, up to 2,000.  [default: 100]")
    ] = None
    years: Annotated[str, typer.Option(help="Only these years: 2015-2020, 2015- or -2020.")] = ""
    sample: Annotated[
        Literal["mixed", "best", "recent"] | None,
        typer.Option(help="The best hits of all years, of recent years, or half of each.  [default: mixed]"),
    ] = None
    books: Annotated[bool, typer.Option("--books", help="Search for books and chapters too.")] = False
    example: Annotated[bool, typer.Option("--example", help="Use the model-written example.")] = False
    wikipedia: Annotated[
        str | None,
        typer.Option(metavar="DIR|live|none", help="A local index, the live API, or no Wikipedia."),
    ] = None
    text_column: TextColumn = None
    column: Column = None
    sheet: Sheet = None
    encoding: Encoding = ""

    def refuse(self, reason: str, *names: str) -> None:
        """Raise if any of these options was given, or with no names, any at all. None is ignored in silence."""
        given = [
            "the files" if field.name == "files" else "--" + field.name.replace("_", "-")
            for field in fields(self)
            if (not names or field.name in names) and getattr(self, field.name) not in (field.default, [])
        ]
        if given:
            raise TopicScopeError(f"{reason} Leave out {' and '.join(given)}.")

    def gather(self, progress: Progress) -> tuple[Intake, Provider | None]:
        """The papers, and the Wikipedia that may be asked about them. What was read goes to standard error."""

        named = choose_provider(self.wikipedia) if self.wikipedia else None  # fails before a long search
        intake = self._papers(progress)
        if self.wikipedia == LIVE:
            intake = intake.answered(True)
        if self.wikipedia:
            provider = named
        elif self.example:
            provider = example_provider()
        else:
            provider = provider_for(intake.consent)
        for line in filter(None, (*intake.origin.report, intake.origin.sampling, *intake.origin.notes)):
            note(line)
        announce_wait(provider, len(intake.papers))
        return intake, provider

    def _papers(self, progress: Progress) -> Intake:
        query = self.query.strip()
        if self.example:
            self.refuse("--example has its own papers.", "files", "query", *_FOR_SEARCHES, *_FOR_FILES)
            return from_example()
        if self.files:
            self.refuse("Files are read whole, not searched.", *_FOR_SEARCHES)
            columns = parse_columns(self.column)
            reading = read_files(
                self.files, self.text_column, columns=columns, sheets=self.sheet, encoding=self.encoding
            )
            return from_reading(reading, query)
        if not query:
            raise TopicScopeError("Give some papers: one or more files, --query TEXT, or --example.")
        self.refuse("A search reads no files.", *_FOR_FILES)
        limit = SearchOptions.limit if self.limit is None else self.limit
        sample = self.sample or SearchOptions.sample
        options = SearchOptions(self.source, limit, *year_range(self.years), sample, self.books)
        return from_search(query, options, progress)


def takes_input(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options of `Input`, which it receives together as its first argument."""
    shared = inspect.signature(Input).parameters
    _, *own = inspect.signature(command).parameters.values()

    @wraps(command)
    def with_options(**options: Any) -> None:
        command(Input(**{name: options.pop(name) for name in shared}), **options)

    # Typer reads a command's options from these two attributes.
    parameters = [*shared.values(), *own]
    with_options.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_options.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return with_options


def year_range(years: str) -> tuple[int | None, int | None]:
    match = re.fullmatch(r"(\d{4})?\s*([-–])?\s*(?(2)(\d{4})?|())", years.strip())
    if not match:
        raise TopicScopeError(f"--years {years} is not a range of years. Write 2015-2020, 2015- or -2020.")
    first, last = match[1], match[3] if match[2] else match[1]
    return int(first) if first else None, int(last) if last else None
