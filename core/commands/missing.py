"""`topicscope missing`: the topics that each paper leaves out."""

import gc
import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from ..errors import TopicScopeError
from ..text.messages import counted
from . import inputs
from .console import note, shown_progress
lazy from ..api.advisors import make_advisor
lazy from ..library.collections import list_collections
lazy from ..library.opening import open_collection
lazy from ..missing.advice import TABLE_HEADER, Advice, table_rows
lazy from ..missing.advisor import COLLECTION, WIKIPEDIA
lazy from ..papers.paper import Paper
lazy from ..papers.read import read_files
lazy from ..render.escaping import one_line, spreadsheet_csv
lazy from ..summary.topic_map import TopicMap


@inputs.takes_input
def missing(
    given: inputs.Input,
    top: Annotated[
        int, typer.Option(min=1, metavar="K", help="How many topics to list for each paper, at most.")
    ] = 10,
    background: Annotated[
        str,
        typer.Option(
            metavar="collection|wikipedia|FILE|ID",
            help="What to compare with: these papers, Wikipedia, a file of papers, or a saved collection.",
        ),
    ] = "collection",
    method: Annotated[
        Literal["similar", "ridge", "pca", "popular"],
        typer.Option(help="pca is the method of West, Precup and Pineau; popular is a baseline."),
    ] = "similar",
    format: Annotated[
        Literal["text", "json", "csv"],
        typer.Option(help="json gives a line per paper, and csv a row per suggestion."),
    ] = "text",
) -> None:
    """List the topics that each paper leaves out and that papers like it discuss."""
    with shown_progress() as progress:
        intake, provider = given.gather(progress)
        other = _background(background)
        advisor = make_advisor(intake.papers, provider, intake.origin.query, other, method, progress)
        with _without_garbage_collection():
            advice = advisor.advise(top)
    for reason, count in Counter(one.note for one in advice if one.note).items():
        note(f"No suggestions for {counted(count)}. {reason}")
    _print(advice, format)


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """Advice is many small objects with no cycles. Searching them again and again takes a fifth of the time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _background(name: str) -> str | TopicMap | Sequence[Paper]:
    if name in (COLLECTION, WIKIPEDIA):
        return name
    if name and Path(name).exists():
        reading = read_files([Path(name)])
        note(f"Background: {reading.summary}")
        return reading.papers

    if name in (saved.id for saved in list_collections()):
        return open_collection(name)
    raise TopicScopeError(
        f"There is no file or saved collection {name}. "
        "--background takes collection, wikipedia, a file of papers, or an id from `topicscope library list`."
    )


def _print(advice: Sequence[Advice], format: str) -> None:
    if format == "csv":
        sys.stdout.buffer.write(spreadsheet_csv([TABLE_HEADER, *table_rows(advice)]))
        return
    for one in advice:
        if format == "json":
            print(json.dumps(_record(one)))
            continue
        lines = [one_line(f"[{one.paper.id}] {one.paper.title or one.paper.abstract[:80]}")]
        for topic in one.missing:
            lines.append("    " + one_line(f"{topic.name}: {topic.reason}"))
            if topic.sentence:
                lines.append("        " + one_line(f"“{topic.sentence}” [{topic.discussed_in[0].id}]"))
        print("\n".join(lines if one.missing else [*lines, f"    {one.note}"]))


def _record(advice: Advice) -> dict[str, Any]:
    missing = [
        {
            "title": topic.title,
            "score": topic.score,
            "name": topic.name,
            "reason": topic.reason,
            "sentence": topic.sentence,
            "discussed_in": [paper.id for paper in topic.discussed_in],
        }
        for topic in advice.missing
    ]
    return {
        "id": advice.paper.id,
        "ids": advice.paper.ids,
        "missing": missing,
        "topics": advice.present,
        "implied": advice.implied,
        "note": advice.note,
    }
