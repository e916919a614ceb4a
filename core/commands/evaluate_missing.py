"""`topicscope evaluate missing`: how often hidden topics come back, and how annotators rated suggestions."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from ..errors import TopicScopeError
from ..files import home
from ..progress import Progress
from .console import note, shown_progress
from .real_data import real_data
lazy from ..library.ratings import Precision, rated_precision
lazy from ..papers.read import read_files
lazy from ..training.curves import Curve, save_curves
lazy from ..training.missing.evaluation import (
    DEPTH,
    RecallCurves,
    Trial,
    Trials,
    curves_of,
    hidden_links,
    interpolated,
    removed_topics,
)
lazy from ..wikipedia.choice import LIVE, NONE, choose_provider, default_choice

# No setting was chosen on these.
_COLLECTIONS = (
    "causal-inference", "covid", "digital-education", "fake-news",
    "gaussian-splatting", "mas-anomaly-detection", "mas-graph-algorithms", "mas-quadratic-programming",
    "retrieval-augmented-generation", "software-engineering-reviews",
)  # fmt: skip
_COLOURS = {"similar": "#1f6f8b", "ridge": "#6a4c93", "pca": "#d9822b", "popular": "#888888"}


def evaluate_missing(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE]...", help="Collections to remove topics from. Default: real ones."),
    ] = None,
    experiment: Annotated[
        Literal["all", "links", "removal", "ratings"],
        typer.Option(help="Hidden links of articles, topics removed from abstracts, or annotators' ratings."),
    ] = "all",
    wikipedia: Annotated[
        str | None,
        typer.Option(metavar="DIR|none", help="What links the abstracts. Default: the local index."),
    ] = None,
    format: Annotated[Literal["text", "json"], typer.Option()] = "text",
    figures: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where to draw the curves. Default: under TOPICSCOPE_HOME."),
    ] = None,
) -> None:
    """Measure the precision and recall of missing topics, for each method."""
    trials = {}
    with shown_progress() as progress:
        if experiment == "links" or (experiment == "all" and not files):
            trials["hidden links"] = _hidden_links(progress)
        if experiment in ("all", "removal"):
            trials["removed topics"] = _removed_topics(files, wikipedia, progress)
    results = {name: {method: curves_of(one) for method, one in by.items()} for name, by in trials.items()}
    ratings = rated_precision() if experiment in ("all", "ratings") else []
    if format == "json":
        curves = {name: {method: asdict(one) for method, one in by.items()} for name, by in results.items()}
        print(json.dumps(curves | {"ratings": [asdict(rating) for rating in ratings]}))
    else:
        tables = [_table(name, by) for name, by in results.items()]
        print("\n\n".join([*tables, *([_ratings(ratings)] if experiment in ("all", "ratings") else [])]))
    for name, by in results.items():
        _draw(name, by, figures or home() / "evaluation")


def _hidden_links(progress: Progress) -> Trials:
    progress("Bringing back hidden links", None)
    test, background = real_data("missing/test.jsonl"), real_data("missing/background.jsonl")
    hidden = {record["id"]: record["hidden"] for record in map(json.loads, test.read_bytes().splitlines())}
    return hidden_links(read_files([test]).papers, hidden, read_files([background]).papers)


def _removed_topics(files: list[Path] | None, wikipedia: str | None, progress: Progress) -> Trials:
    if wikipedia is None and default_choice() == LIVE:
        note("There is no local index, so the topics are the papers' own phrases. Name one with --wikipedia.")
        wikipedia = NONE
    provider = choose_provider(wikipedia)
    paths = files or [real_data(f"collections/{name}.jsonl") for name in _COLLECTIONS]
    pooled: defaultdict[str, list[Trial]] = defaultdict(list)
    for done, path in enumerate(paths):
        progress("Bringing back removed topics", done / len(paths))
        for method, trials in removed_topics(read_files([path]).papers, provider).items():
            pooled[method] += trials
    if not any(pooled.values()):
        raise TopicScopeError(
            "No topic is in three of these texts, so none could come back. Give more papers."
        )
    return pooled


def _table(name: str, by_method: Mapping[str, RecallCurves]) -> str:
    count = next(iter(by_method.values())).documents
    lines = [
        f"{name.capitalize()}, {count:,} documents",
        "method    recall@10  recall@50  precision@10  soft",
    ]
    lines += [
        f"{method:<9} {one.recall[9]:>9.3f} {one.recall[49]:>10.3f} "
        f"{one.precision[9]:>13.3f} {one.soft_precision[9]:>5.3f}"
        for method, one in by_method.items()
    ]
    return "\n".join(lines)


def _ratings(ratings: Sequence[Precision]) -> str:
    if not ratings:
        return "No suggestions have been rated yet. Annotators do that on the Missing topics page."
    rows = (
        f"{one.background:<11} {one.method:<8} {one.precision:>9.3f} {one.suggestions:>12,} {one.papers:>7,}"
        for one in ratings
    )
    return "\n".join(["Blind ratings", "background  method   precision  suggestions  papers", *rows])


def _draw(name: str, by_method: Mapping[str, RecallCurves], folder: Path) -> None:
    ranks = range(1, DEPTH + 1)
    recall, precision = {}, {}
    for method, one in by_method.items():
        recall[method] = Curve(ranks, one.recall, _COLOURS[method])
        precision[method] = Curve(ranks, interpolated(one.precision), _COLOURS[method])
        if one.soft_precision != one.precision:
            soft = interpolated(one.soft_precision)
            precision[f"{method}, soft"] = Curve(ranks, soft, _COLOURS[method], dashed=True)
    for measure, curves in (("recall", recall), ("precision", precision)):
        path = folder / f"missing-{name.replace(' ', '-')}-{measure}.svg"
        save_curves(
            path, curves, title=name.capitalize(), x_label="Suggestions, k", y_label=f"{measure} at k"
        )
        note(f"Drew {path}")
