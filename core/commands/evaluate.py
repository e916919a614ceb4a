"""`topicscope evaluate`: the experiments that measure each stage."""

import json
from dataclasses import asdict
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any, Literal

import typer
from typer.core import TyperGroup

from ..files import home, write_output
from .console import note, shown_progress
from .evaluate_linking import linking
from .evaluate_missing import evaluate_missing
from .real_data import real_data
lazy from ..papers.read import read_files
lazy from ..pipeline import Linked, link_collection
lazy from ..progress import Progress
lazy from ..summary.labelled import Labelled
lazy from ..training.graphs.fitting import fit_scores
lazy from ..training.graphs.grouped import Grouped, read_grouped
lazy from ..training.summaries.experiments import default_experiment, paper_experiment, rebuild
lazy from ..training.summaries.folders import read_labelled
lazy from ..training.summaries.report import save_figures, tables
lazy from ..training.summaries.shipped import Agreement, held_out_agreement, learn_policy
lazy from ..wikipedia.index import open_index

Format = Annotated[Literal["text", "json"], typer.Option()]
Index = Annotated[Path, typer.Option("--wikipedia", metavar="DIR", help="A local index to link with.")]
Out = Annotated[Path, typer.Option(metavar="FILE", help="Where to write the weights.")]
Groups = Annotated[
    Path | None, typer.Argument(help="Grouped collections. Default: themes, in TOPICSCOPE_TEST_DATA.")
]


class _SummariesByDefault(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        is_named = bool(args) and args[0] in (*self.commands, "--help")
        return super().parse_args(ctx, args if is_named else ["summaries", *args])


evaluate_app = typer.Typer(
    cls=_SummariesByDefault,
    help="Measure quality. With no command, evaluate summaries.",
    rich_markup_mode=None,
)
evaluate_app.command()(linking)
evaluate_app.command("missing")(evaluate_missing)


@evaluate_app.command()
def summaries(
    folder: Annotated[
        Path | None,
        typer.Argument(help="Labelled topic graphs. Default: the paper's, in TOPICSCOPE_TEST_DATA."),
    ] = None,
    format: Format = "text",
    figures: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where to draw the two figures. Default: under TOPICSCOPE_HOME."),
    ] = None,
) -> None:
    """Repeat the paper's experiment: leave-one-out precision@n and match@n, by DAgger iteration."""
    with shown_progress() as progress:
        results = paper_experiment(read_labelled(folder or real_data("summaries/labelled")), progress)
    print(json.dumps(asdict(results)) if format == "json" else tables(results.rows()))
    for path in save_figures(results, figures or home() / "evaluation"):
        note(f"Drew {path}")


@evaluate_app.command()
def abstracts(index: Index, format: Format = "text") -> None:
    """Predict the paper's labels from its raw abstracts, through our own linker and graph."""
    with shown_progress() as progress:
        theirs, ours, blind = _three_forms(index, progress)
        curves = default_experiment([*theirs, *ours], ours, blind, progress)
    present = sum(len(label.topics) for label in ours) / sum(len(label.sequence) for label in ours)
    if format == "json":
        print(json.dumps({"curves": {name: asdict(one) for name, one in curves.items()}, "present": present}))
    else:
        print(f"{tables(curves)}\n\n{present:.0%} of the labelled topics are in our graphs.")


@evaluate_app.command()
def themes(index: Index, folder: Groups = None, format: Format = "text") -> None:
    """Compare maps with the groups that people made, fitting everything without each source in turn."""
    with shown_progress() as progress:
        results = held_out_agreement(_published_labels(), _grouped(folder, index, progress), progress)
    results["mean"] = Agreement(*map(fmean, zip(*results.values(), strict=True)))
    if format == "json":
        print(json.dumps({name: figures._asdict() for name, figures in results.items()}))
    else:
        for name, figures in results.items():
            print(f"{name:32} themes {figures.themes:.3f}  fine {figures.fine:.3f}  fan {figures.fan:.1f}")


@evaluate_app.command()
def refit_graphs(index: Index, out: Out, folder: Groups = None) -> None:
    """Fit the scores for topics, papers, edges and synonyms again."""
    with shown_progress() as progress:
        write_output(out, fit_scores(_grouped(folder, index, progress)).to_json().encode())
    note(f"Wrote the scores to {out}")


@evaluate_app.command()
def refit_summaries(index: Index, out: Out, folder: Groups = None) -> None:
    """Fit the shipped summary model again, on the paper's sequences and on people's groups."""
    with shown_progress() as progress:
        model = learn_policy(_published_labels(), _grouped(folder, index, progress))
    write_output(out, f"{json.dumps(model.to_dict(), indent=2)}\n".encode())
    note(f"Wrote the weights to {out}")


def _published_labels() -> list[Labelled]:
    return read_labelled(real_data("summaries/labelled"))


def _grouped(folder: Path | None, index: Path, progress: Progress) -> dict[Grouped, Linked]:
    provider, collections, linked = open_index(index), read_grouped(folder or real_data("themes")), {}
    for done, collection in enumerate(collections):
        progress("Linking the collections", done / len(collections))
        linked[collection] = link_collection(collection.papers, provider, collection.query)
    return linked


def _three_forms(index: Path, progress: Progress) -> tuple[list[Labelled], ...]:
    """The paper's labels on its own graphs, on ours, and on ours built without the query."""
    provider, theirs = open_index(index), _published_labels()
    ours, blind = [], []
    for done, label in enumerate(theirs):
        progress("Building our graphs", done / len(theirs))
        papers = read_files([real_data(f"collections/mas-{label.collection}.jsonl")]).papers
        ours.append(rebuild(label, papers, provider, label.graph.query))
        blind.append(rebuild(label, papers, provider, ""))
    return theirs, ours, blind
