"""`topicscope missing`: the topics that each paper leaves out."""

import json
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from ..errors import TopicScopeError
from ..text.messages import counted
from . import inputs
from .console import note, shown_progress

if TYPE_CHECKING:
    from ..missing.advice import Advice
    from ..missing.api import BackgroundChoice


def missing(
    files: inputs.Files = None,
    query: inputs.Query = "",
    source: inputs.Source = None,
    limit: inputs.Limit = 100,
    years: inputs.Years = "",
    example: inputs.Example = False,
    wikipedia: inputs.Wikipedia = None,
    text_column: inputs.TextColumn = None,
    top: Annotated[
        int, typer.Option(min=1, metavar="K", help="How many topics to list for each paper.")
    ] = 10,
    background: Annotated[
        str,
        typer.Option(
            metavar="collection|wikipedia|FILE|ID",
            help="What to compare with: these papers, Wikipedia, a file of papers, or a saved collection.",
        ),
    ] = "collection",
    method: Annotated[
        Literal["ridge", "pca", "popular"],
        typer.Option(help="pca is the method of West, Precup and Pineau; popular is a baseline."),
    ] = "ridge",
    format: Annotated[
        Literal["text", "json", "csv"],
        typer.Option(help="json gives a line per paper; csv adds the reasons."),
    ] = "text",
) -> None:
    """List the topics that each paper leaves out and that documents like it discuss."""
    from ..missing.api import make_advisor
    from ..missing.field import link_field

    with shown_progress() as progress:
        intake, provider = inputs.gather(
            files, query, source, limit, years, example, wikipedia, text_column, progress
        )
        chosen = _background(background, is_wikipedia_settled=bool(files or wikipedia or example))
        field = link_field(intake.papers, provider, intake.origin.query, progress)
        advisor = make_advisor(field, chosen, method, progress)
        advice = advisor.advise(top, explained=format == "csv")
    for reason, count in Counter(one.note for one in advice if one.note).items():
        note(f"No suggestions for {counted(count)}. {reason}")
    _print(advice, format)


def _background(name: str, is_wikipedia_settled: bool) -> "BackgroundChoice":
    from ..library.collections import list_collections
    from ..missing.api import COLLECTION, WIKIPEDIA
    from ..papers.read import read_files
    from ..wikipedia.choice import LIVE, default_choice

    if name in (COLLECTION, WIKIPEDIA):
        return name
    if name and Path(name).exists():
        if not is_wikipedia_settled and default_choice() == LIVE:
            raise TopicScopeError(
                f"Linking {name} would send short phrases from it to Wikipedia. Allow that with "
                "--wikipedia live, or stay offline with --wikipedia DIR (a local index) or --wikipedia none."
            )
        reading = read_files([Path(name)])
        note(f"Background: {reading.summary}")
        return reading.papers
    if name in (entry.id for entry in list_collections()):
        from ..library.opening import open_collection

        return open_collection(name)
    raise TopicScopeError(
        f"There is no file or saved collection {name}. "
        "--background takes collection, wikipedia, a file of papers, or an id from `topicscope library list`."
    )


def _print(advice: Sequence["Advice"], format: str) -> None:
    from ..missing.table import advice_csv
    from ..render.escaping import one_line

    if format == "csv":
        sys.stdout.buffer.write(advice_csv(advice))
        return
    for one in advice:
        if format == "json":
            print(json.dumps(_record(one)))
        else:
            print(one_line(f"[{one.paper.id}] {one.paper.title or one.paper.abstract[:80]}"))
            print("   ", one_line("; ".join(suggestion.title for suggestion in one.missing)) or one.note)


def _record(advice: "Advice") -> dict[str, Any]:
    return {
        "id": advice.paper.id,
        "ids": advice.paper.ids,
        "missing": [vars(suggestion) for suggestion in advice.missing],
        "topics": advice.present,
        "unlinked": [vars(suggestion) for suggestion in advice.unlinked],
        "note": advice.note,
    }
