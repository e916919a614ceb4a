"""`topicscope fit-linker`: learn the linker's weights from Wikipedia's own links and from labels."""

from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from ..files import check_output, write_output
from .console import note, shown_progress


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
    """Fit the linker's choice of senses to the links in Wikipedia dumps."""
    from ..linking.article_links import MIN_FIT
    from ..linking.classifiers import shipped_weights, weights_to_json
    from ..linking.terms import MIN_TERM_PROBABILITY
    from ..training.linking import fitting
    from ..training.linking.examples import hold_out, link_rows
    from ..training.linking.labelled import named_senses, sense_rows, term_rows
    from ..wikipedia.dump import read_pages

    check_output(out, dumps, collections)
    weights, validated = shipped_weights(), {}
    with shown_progress() as progress:
        if collections:
            progress("Fitting the model of terms", 0)
            terms = list(term_rows(collections))
            weights = replace(weights, term=fitting.fit(terms, fitting.TERM))
            validated["Terms"] = fitting.cross_validate(terms, fitting.TERM, MIN_TERM_PROBABILITY)
        progress("Counting links, without those of the articles to learn from", 0.1)
        encyclopedia, held = hold_out(chain.from_iterable(map(read_pages, dumps)))
        progress("Fitting the disambiguator", 0.7)
        links = list(link_rows(encyclopedia, held, weights.term))
        weights = replace(weights, disambiguator=fitting.fit(links, fitting.DISAMBIGUATOR))
        if collections:
            progress("Fitting the models of fit", 0.9)
            senses = list(sense_rows(collections, encyclopedia, weights))
            named = list(map(named_senses, senses))
            weights = replace(
                weights,
                fit=fitting.fit(senses, fitting.FIT),
                fit_without_links=fitting.fit(named, fitting.FIT_WITHOUT_LINKS),
            )
            validated["Fit"] = fitting.cross_validate(senses, fitting.FIT, MIN_FIT)
            validated["Fit without links"] = fitting.cross_validate(named, fitting.FIT_WITHOUT_LINKS, MIN_FIT)
    write_output(out, weights_to_json(weights).encode())
    for name, (precision, recall) in validated.items():
        note(f"{name}, on held-out collections: precision {precision:.2f}, recall {recall:.2f}")
    note(f"Wrote weights fitted to {len(held):,} articles to {out}")
