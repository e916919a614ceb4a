"""`topicscope map`: a summary of the topics, in any export format."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ..errors import TopicScopeError
from ..text.messages import counted
from . import inputs
from .console import note, shown_progress
lazy from ..analysis.codebook import read_codebook
lazy from ..analysis.edit import Edit
lazy from ..analysis.marks import NO_MARKS
lazy from ..analysis.own_topics import outside_scheme
lazy from ..analysis.revise import View, revise
lazy from ..files import check_output, write_output
lazy from ..library.collections import add_edit, list_edits, save_collection
lazy from ..library.completion import save_first_map
lazy from ..library.models import chosen_model
lazy from ..library.opening import open_collection, revised_collection
lazy from ..library.stored_marks import load_marks
lazy from ..papers.provenance import NO_WIKIPEDIA
lazy from ..pipeline import build_map
lazy from ..render.export import FORMATS, export
lazy from ..render.references import REFERENCE_FORMATS, export_references
lazy from ..summary.graph_maps import summarise_graph_file
lazy from ..summary.summary import DEFAULT_SIZE, MAX_SIZE
lazy from ..summary.topic_map import TopicMap
lazy from .waiting import complete_saved

_FORMAT_HELP = (
    "text, json, svg, png, html, markdown, docx, csv, graphml, ris, bibtex, codebook or xlsx. "
    "By default, what the name of --out suggests, or else text."
)
_LAST_YEAR = 9999


@inputs.takes_input
def map_papers(
    given: inputs.Input,
    graph: Annotated[Path | None, typer.Option(help="Summarise a topic graph file.")] = None,
    saved: Annotated[str, typer.Option(metavar="ID", help="Use a saved collection, with its edits.")] = "",
    codebook: Annotated[
        Path | None, typer.Option(help="Your own topics: a CSV or Excel table of name, parent and query.")
    ] = None,
    size: Annotated[
        int | None, typer.Option(min=1, help="T, the number of topics. By default 8, or all of your own.")
    ] = None,
    format: Annotated[str, typer.Option(help=_FORMAT_HELP)] = "",
    topic: Annotated[str, typer.Option(help="With ris or bibtex: list only this topic's papers.")] = "",
    notes: Annotated[bool, typer.Option("--notes", help="With --saved: include your notes.")] = False,
    out: Annotated[Path | None, typer.Option(help="Write to this file instead of standard output.")] = None,
    save: Annotated[
        bool, typer.Option("--save", help="Keep the map, and its codebook, in the library.")
    ] = False,
) -> None:
    """Summarise papers as a small hierarchy of topics."""
    format = _chosen_format(format, out, topic, notes)
    if sum(map(bool, (graph, saved, given.files or given.query or given.example))) > 1:
        raise TopicScopeError("Give one input only: papers, --graph FILE or --saved ID.")
    if notes and not saved:
        raise TopicScopeError("Only a saved collection has notes. Give --saved ID, or leave out --notes.")
    if size and size > MAX_SIZE and not (codebook or saved):
        raise TopicScopeError(f"--size {size} is over the limit of {MAX_SIZE} topics. Choose a smaller one.")
    check_output(out, given.files, graph, codebook, Path(given.wikipedia) if given.wikipedia else None)
    scheme = read_codebook(codebook) if codebook else None
    for line in scheme.notes if scheme else ():
        note(line)
    edits = (scheme.edit,) if scheme else ()

    topic_map = _saved_map(given, saved, edits, save) if saved else _new_map(given, graph, edits, save)
    if not topic_map.summary.sequence:
        raise TopicScopeError("Nothing is left to map. Undo an exclusion in the dashboard.")
    size = size or max(DEFAULT_SIZE, 1 + len(topic_map.revision.scheme))
    _remark_on(topic_map, size)
    marks = load_marks(saved) if saved else NO_MARKS
    marks = marks if notes else marks.without_notes()
    if topic:
        content = export_references(topic_map, topic, format, size, marks)
    else:
        content = export(topic_map, format, size, marks)
    if out:
        write_output(out, content)
    else:
        sys.stdout.buffer.write(content)


def _chosen_format(format: str, out: Path | None, topic: str, notes: bool) -> str:
    suggested = (name for name, known in FORMATS.items() if out and known.suffix == out.suffix.lower())
    format = format or next(suggested, "text")
    if format not in FORMATS:
        raise TopicScopeError(f"There is no format “{format}”. Choose one of: {', '.join(FORMATS)}.")
    if topic and format not in REFERENCE_FORMATS:
        raise TopicScopeError("--topic TITLE goes with --format ris or bibtex.")
    if notes and not FORMATS[format].holds_marks:
        holders = ", ".join(name for name, known in FORMATS.items() if known.holds_marks)
        raise TopicScopeError(f"The format {format} holds no notes. Choose one of: {holders}.")
    if FORMATS[format].is_binary and not out and sys.stdout.isatty():
        raise TopicScopeError(f"A terminal cannot show this format. Add --out map{FORMATS[format].suffix}.")
    return format


def _saved_map(given: inputs.Input, id: str, edits: tuple[Edit, ...], save: bool) -> TopicMap:
    replace(given, years="").refuse("--saved opens a map as it was saved.")
    if save and not edits:
        raise TopicScopeError("That map is saved already. With --saved, --save only keeps a --codebook.")
    first, last = inputs.year_range(given.years)
    with shown_progress() as progress:
        complete_saved(id, progress)
    edits = (*list_edits(id).values(), *edits)
    if save:
        add_edit(id, edits[-1])
    years = None
    if given.years:
        dated = [paper.year for paper in revised_collection(id, edits).papers if paper.year is not None]
        if not any((first or 0) <= year <= (last or _LAST_YEAR) for year in dated):
            span = (
                f"Its papers are from {min(dated)} to {max(dated)}" if dated else "Its papers have no years"
            )
            raise TopicScopeError(f"No paper of this map is from the years {given.years}. {span}.")
        years = (first or min(dated), last or max(dated))
    return revised_collection(id, edits, View(years=years))


def _new_map(given: inputs.Input, graph: Path | None, edits: tuple[Edit, ...], save: bool) -> TopicMap:
    if graph:
        given.refuse("--graph summarises a graph as it is.")
        built = summarise_graph_file(graph)
        if save:
            note(f"Saved in the library as {save_collection(built, edits)}.")
        return revise(built, edits, model=chosen_model())
    with shown_progress() as progress:
        intake, provider = given.gather(progress)
        if not save:
            origin = intake.origin
            built = build_map(intake.papers, provider, origin.query, origin=origin, progress=progress)
            return revise(built, edits, model=chosen_model())

        id = save_first_map(intake, provider, progress)
        for edit in edits:
            add_edit(id, edit)
        note(f"Saved in the library as {id}.")
        complete_saved(id, progress, provider)
        return open_collection(id)


def _remark_on(topic_map: TopicMap, size: int) -> None:
    graph, revision = topic_map.graph, topic_map.revision
    if topic_map.provenance.wikipedia == NO_WIKIPEDIA:
        note("Made without Wikipedia: the topics are phrases from the papers.")
    if statement := revision.statement(len(topic_map.papers)):
        note(statement)
    if not revision.scheme:
        return
    for position, topic in enumerate(graph.topics):
        if topic.title in revision.scheme and not len(graph.papers_of(position)):
            note(f"No paper matches your topic “{topic.name}”.")
    if size <= len(revision.scheme):
        note(f"--size {1 + len(revision.scheme)} shows all your topics.")
    note(f"Outside your topics: {len(outside_scheme(topic_map)):,} of {counted(len(topic_map.papers))}.")
