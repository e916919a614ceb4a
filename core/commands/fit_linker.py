"""`topicscope fit-linker`: learn the linker's weights from Wikipedia's own links."""

from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from ..files import write_whole
from .console import note, shown_progress


def fit_linker(
    dumps: Annotated[
        list[Path],
        typer.Argument(metavar="DUMP...", help="MediaWiki XML, read into memory: up to about 1 GB unpacked."),
    ],
    out: Annotated[Path | None, typer.Option(help="Default: replace the shipped weights.")] = None,
) -> None:
    """Fit the linker's two classifiers and its thresholds to the links in Wikipedia dumps."""
    from ..linking.classifiers import SHIPPED, weights_to_json
    from ..training.linking.examples import examples, hold_out
    from ..training.linking.fitting import fit
    from ..wikipedia.dump import read_pages

    with shown_progress() as progress:
        progress("Counting links, without those of the articles to learn from", 0)
        encyclopedia, held = hold_out(chain.from_iterable(map(read_pages, dumps)))
        progress("Fitting the classifiers", 0.8)
        weights = fit(list(examples(encyclopedia, held)))
    write_whole(out or SHIPPED, weights_to_json(weights).encode())
    note(f"Wrote weights fitted to {len(held):,} articles to {out or SHIPPED}")
