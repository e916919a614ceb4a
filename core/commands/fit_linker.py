"""`topicscope fit-linker`: learn the linker's weights from Wikipedia's own links and from labels."""

from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from ..files import check_output, write_output
from .console import note, shown_progress
lazy from ..linking.classifiers import weights_to_json
lazy from ..training.linking.refit import refit
lazy from ..wikipedia.dump import read_pages


def fit_linker(
    dumps: Annotated[
        list[Path],
        typer.Argument(metavar="DUMP...", help="MediaWiki XML, read into memory: up to about 1 GB unpacked."),
    ],
    out: Annotated[Path, typer.Option(help="The JSON file to write the weights to.")],
    collections: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="The labelled collections: refit the models of terms and of fit too."
        ),
    ] = None,
) -> None:
    """Fit the linker's disambiguator and detector to the links in Wikipedia dumps."""
    check_output(out, dumps, collections)
    with shown_progress() as progress:
        weights, report = refit(chain.from_iterable(map(read_pages, dumps)), collections, progress)
    write_output(out, weights_to_json(weights).encode())
    for line in report:
        note(line)
    note(f"Wrote the weights to {out}")
