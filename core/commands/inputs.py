"""INPUT: the options by which commands are given papers and a Wikipedia."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import TopicScopeError
from ..progress import Progress
from .console import note

if TYPE_CHECKING:
    from ..papers.intake import Intake
    from ..wikipedia.provider import Provider

Files = Annotated[list[Path] | None, typer.Argument(metavar="[FILE]...", help="Exports of papers.")]
Query = Annotated[str, typer.Option(help="What to search for. Beside files, it only names their subject.")]
Source = Annotated[str | None, typer.Option(help="Search only this service: openalex, arxiv or europepmc.")]
Limit = Annotated[int, typer.Option(help="How many papers to search for, from 20 to 2,000.")]
Years = Annotated[str, typer.Option(help="Search only these years: 2015-2020, 2015- or -2020.")]
Example = Annotated[bool, typer.Option("--example", help="Use the model-written example.")]
Wikipedia = Annotated[
    str | None, typer.Option(metavar="DIR|live|none", help="A local index, the live API, or no Wikipedia.")
]
TextColumn = Annotated[list[str] | None, typer.Option(help="The column of a table that holds the text.")]


def gather(
    files: list[Path] | None,
    query: str,
    source: str | None,
    limit: int,
    years: str,
    example: bool,
    wikipedia: str | None,
    text_column: list[str] | None,
    progress: Progress,
) -> tuple["Intake", "Provider | None"]:
    """The papers and the provider that the options name. What was read is told on standard error."""
    from ..example import from_example
    from ..papers.intake import from_reading, from_search
    from ..papers.provenance import SearchOptions
    from ..papers.read import read_files
    from ..wikipedia.choice import choose_provider, default_choice

    query = query.strip()
    if example and (files or query):
        raise TopicScopeError("--example has its own papers and subject. Leave out the files and --query.")
    if (files or example) and (source or years):
        raise TopicScopeError("--source and --years narrow a search. Leave them out with files or --example.")
    if example:
        from ..example import example_provider

        intake, provider = from_example(), choose_provider(wikipedia) if wikipedia else example_provider()
    elif files:
        intake = from_reading(read_files(files, text_column), query)
        provider = choose_provider(wikipedia)
    elif query:
        provider = choose_provider(wikipedia or default_choice())
        intake = from_search(query, SearchOptions(source, limit, *_year_range(years)), progress)
    else:
        raise TopicScopeError("Give some papers: one or more files, --query TEXT, or --example.")
    for line in (*intake.origin.report, *intake.origin.notes):
        note(line)
    return intake, provider


def _year_range(years: str) -> tuple[int | None, int | None]:
    match = re.fullmatch(r"(\d{4})?\s*([-–])?\s*(?(2)(\d{4})?|())", years.strip())
    if not match:
        raise TopicScopeError(f"--years {years} is not a range of years. Write 2015-2020, 2015- or -2020.")
    first, last = match[1], match[3] if match[2] else match[1]
    return int(first) if first else None, int(last) if last else None
