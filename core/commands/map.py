"""`topicscope map`: a summary of the topics, in any export format."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ..errors import TopicScopeError
from . import inputs
from .console import note, shown_progress

_FORMATS = "text|json|svg|png|html|markdown|csv|graphml|ris|bibtex"


def map_papers(
    files: inputs.Files = None,
    query: inputs.Query = "",
    source: inputs.Source = None,
    limit: inputs.Limit = 100,
    years: inputs.Years = "",
    example: inputs.Example = False,
    wikipedia: inputs.Wikipedia = None,
    text_column: inputs.TextColumn = None,
    graph: Annotated[Path | None, typer.Option(help="Summarise a topic graph file.")] = None,
    saved: Annotated[str, typer.Option(metavar="ID", help="Use a saved collection, with its edits.")] = "",
    size: Annotated[int, typer.Option(min=1, max=50, help="T, the number of topics.")] = 8,
    format: Annotated[str, typer.Option(metavar=_FORMATS)] = "text",
    topic: Annotated[str, typer.Option(help="With ris or bibtex: the topic whose papers to list.")] = "",
    out: Annotated[Path | None, typer.Option(help="Write to this file instead of standard output.")] = None,
    save: Annotated[bool, typer.Option("--save", help="Keep the map in the library.")] = False,
) -> None:
    """Summarise papers as a small hierarchy of topics."""
    from ..analysis.revise import revise
    from ..files import write_whole
    from ..library.collections import save_collection
    from ..library.models import chosen_model
    from ..library.opening import open_collection
    from ..papers.provenance import NO_WIKIPEDIA
    from ..pipeline import build_map
    from ..render.export import export
    from ..render.references import REFERENCE_FORMATS, export_references
    from ..summary.graph_maps import summarise_graph_file

    if format not in _FORMATS.split("|"):
        raise TopicScopeError(f"There is no format “{format}”. Choose one of {_FORMATS}.")
    if bool(topic) != (format in REFERENCE_FORMATS):
        raise TopicScopeError("--topic TITLE goes with --format ris or bibtex: give both or neither.")
    if sum(map(bool, (graph, saved, files or query or example))) > 1:
        raise TopicScopeError("Give one input only: papers, --graph FILE or --saved ID.")
    if saved:
        topic_map = open_collection(saved)
    else:
        if graph:
            built = summarise_graph_file(graph)
        else:
            with shown_progress() as progress:
                intake, provider = inputs.gather(
                    files, query, source, limit, years, example, wikipedia, text_column, progress
                )
                origin = intake.origin
                built = build_map(intake.papers, provider, origin.query, origin=origin, progress=progress)
        if save:
            note(f"Saved in the library as {save_collection(built)}.")
        topic_map = revise(built, model=chosen_model())
    if topic_map.provenance.wikipedia == NO_WIKIPEDIA:
        note("Made without Wikipedia: the topics are phrases from the papers.")
    content = export_references(topic_map, topic, format) if topic else export(topic_map, format, size)
    if out:
        write_whole(out, content)
    elif format == "png" and sys.stdout.isatty():
        raise TopicScopeError("A PNG cannot be shown in a terminal. Add --out map.png.")
    else:
        sys.stdout.buffer.write(content)
