"""`topicscope evaluate linking`: the linker against abstracts whose articles are known."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from .real_data import real_data
lazy from ..linking.classifiers import SHIPPED, read_weights
lazy from ..training.linking.gold_standard import micro_average, read_gold, score_collection
lazy from ..wikipedia.index import open_index


def linking(
    index: Annotated[Path, typer.Option("--wikipedia", metavar="DIR", help="A local index to link with.")],
    file: Annotated[
        Path | None,
        typer.Argument(
            help="JSON Lines with field, abstract and gold. Default: STEM-ECR, in TOPICSCOPE_TEST_DATA."
        ),
    ] = None,
    weights: Annotated[Path | None, typer.Option(help="From fit-linker. Default: the shipped ones.")] = None,
    format: Annotated[Literal["text", "json"], typer.Option()] = "text",
) -> None:
    """Link each field's abstracts as one collection, and report precision, recall and F1."""
    provider, fitted = open_index(index), read_weights(weights or SHIPPED)
    fields = read_gold(file or real_data("linking/stem-ecr.jsonl"))
    scores = {field: score_collection(papers, provider, fitted) for field, papers in sorted(fields.items())}
    scores["All fields"] = micro_average(list(scores.values()))
    rows = {name: {"precision": s.precision, "recall": s.recall, "f1": s.f1} for name, s in scores.items()}
    if format == "json":
        print(json.dumps(rows))
        return
    print("| Field | Precision | Recall | F1 |\n|---|---|---|---|")
    for name, row in rows.items():
        print(f"| {name} |", *(f"{value:.3f} |" for value in row.values()))
