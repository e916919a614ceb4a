"""Fitting all of the linker's classifiers, each on the output of those before it."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from ...linking.classifiers import Weights, shipped_weights
from ...linking.terms import MIN_TERM_PROBABILITY
from ...progress import Progress
from ...wikipedia.pages import Page
from .examples import detector_rows, disambiguator_rows, examples, hold_out
from .labelled_phrases import sense_rows, term_rows
from .recipes import DETECTOR, DISAMBIGUATOR, FIT, FIT_WITHOUT_LINKS, TERM, cross_validate, fit


def refit(pages: Iterable[Page], collections: Path | None, progress: Progress) -> tuple[Weights, list[str]]:
    """The weights and a report. Without the labelled collections, the models that need them stay as shipped."""
    weights, validated = shipped_weights(), {}
    if collections:
        progress("Fitting the model of terms", 0)
        terms = list(term_rows(collections))
        weights = replace(weights, term=fit(terms, TERM))
        validated["Terms"] = cross_validate(terms, TERM, MIN_TERM_PROBABILITY)

    progress("Counting links, without those of the articles to learn from", 0.1)
    encyclopedia, held = hold_out(pages)
    progress("Fitting the disambiguator and the detector", 0.6)
    linked = list(examples(encyclopedia, held, weights.term))
    disambiguator = fit(list(map(disambiguator_rows, linked)), DISAMBIGUATOR)
    detector = fit([detector_rows(example, disambiguator, encyclopedia) for example in linked], DETECTOR)
    weights = replace(weights, disambiguator=disambiguator, detector=detector)

    if collections:
        progress("Fitting the models of fit", 0.9)
        likeliest, named = zip(*sense_rows(collections, encyclopedia, weights), strict=True)
        weights = replace(weights, fit=fit(likeliest, FIT), fit_without_links=fit(named, FIT_WITHOUT_LINKS))
        validated["Fit"] = cross_validate(likeliest, FIT, 0.5)
        validated["Fit without links"] = cross_validate(named, FIT_WITHOUT_LINKS, 0.5)
    return weights, [
        f"Learned from the links of {len(held):,} articles.",
        *(
            f"{name}, on held-out collections: precision {precision:.2f}, recall {recall:.2f}"
            for name, (precision, recall) in validated.items()
        ),
    ]
