"""Cross-validation: how well a way of choosing topics does on collections that it has not learned from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from ...errors import TopicScopeError
from ...summary.grow import choose
from ...summary.growing_state import Policy
from ...summary.labelled import Labelled
from .dagger import ITERATIONS, dagger
from .methods import Chosen, Method
from .metrics import match, precision
from .rankers import Weights

FEWEST_COLLECTIONS = 2
MOST_FOLDS = 10
INNER_FOLDS = 9

Predictions = dict[Labelled, Chosen]
Report = Callable[[float], None]
"""Told the share of the folds that is done."""


@dataclass(frozen=True)
class Curves:
    """Means over the labels, for n = 1, 2, … A label shorter than n is left out there."""

    precision: tuple[float, ...]
    match: tuple[float, ...]


def measure(predictions: Predictions) -> Curves:
    precisions, matches = [], []
    for size in range(1, max(len(label.sequence) for label in predictions) + 1):
        cases = [
            (label.facts, predicted[:size], label.sequence[:size])
            for label, predicted in predictions.items()
            if len(label.sequence) >= size
        ]
        precisions.append(fmean(precision(predicted, truth) for _, predicted, truth in cases))
        matches.append(fmean(match(*case) for case in cases))
    return Curves(tuple(precisions), tuple(matches))


def predict(policy: Policy, labels: Sequence[Labelled]) -> Predictions:
    return {label: choose(label.facts, len(label.sequence), policy) for label in labels}


def predict_by_iteration(
    method: Method, labels: Sequence[Labelled], fold_count: int = MOST_FOLDS, report: Report | None = None
) -> list[Predictions]:
    """Held-out predictions after each iteration of DAgger."""
    predictions: list[Predictions] = [{} for _ in range(ITERATIONS)]
    for kept, held_out in folds(labels, fold_count, report):
        for found, weights in zip(predictions, dagger(method, kept), strict=True):
            found |= {label: method.predict(weights, label) for label in held_out}
    return predictions


def best_iteration(method: Method, labels: Sequence[Labelled]) -> int:
    """The iteration that validates best by precision plus match, and the earliest of equals."""
    if collection_count(labels) < FEWEST_COLLECTIONS:
        return 1
    merits = [
        fmean(
            precision(found, label.sequence) + match(label.facts, found, label.sequence)
            for label, found in predictions.items()
        )
        for predictions in predict_by_iteration(method, labels, INNER_FOLDS)
    ]
    return int(np.round(merits, 9).argmax()) + 1


def fit_validated(method: Method, labels: Sequence[Labelled]) -> tuple[Weights, int]:
    """The weights of the iteration that validates best on these labels, and its number."""
    iteration = best_iteration(method, labels)
    return list(dagger(method, labels, iteration))[-1], iteration


def predict_nested(
    method: Method, labels: Sequence[Labelled], tested: Sequence[Labelled], report: Report
) -> Predictions:
    """Predict each of `tested` from the labels of other collections, choosing the iteration within."""
    predictions: Predictions = {}
    for kept, held_out in folds(labels, MOST_FOLDS, report):
        weights, _ = fit_validated(method, kept)
        unseen = {label.collection for label in held_out}
        predictions |= {
            label: method.predict(weights, label) for label in tested if label.collection in unseen
        }
    return predictions


def folds(
    labels: Sequence[Labelled], count: int, report: Report | None
) -> Iterator[tuple[list[Labelled], list[Labelled]]]:
    """Labels to learn from and labels to test on. With few collections, this leaves one out at a time."""
    names = sorted({label.collection for label in labels})
    count = min(count, len(names))
    for fold in range(count):
        if report:
            report(fold / count)
        held_out = names[fold::count]
        yield (
            [label for label in labels if label.collection not in held_out],
            [label for label in labels if label.collection in held_out],
        )


def collection_count(labels: Sequence[Labelled]) -> int:
    return len({label.collection for label in labels})


def ready_to_validate(labels: Sequence[Labelled]) -> list[Labelled]:
    """The labels in an order that depends on them alone, if there are enough."""
    if (count := collection_count(labels)) < FEWEST_COLLECTIONS:
        raise TopicScopeError(
            f"Learning needs labels for at least {FEWEST_COLLECTIONS} different collections, so that one "
            f"can be held out to test on, and {'only 1' if count else 'none'} is labelled. Label "
            f"{FEWEST_COLLECTIONS - count} more on the Annotate page, or import labelled graphs. "
            "Collections of mostly the same papers count as one."
        )
    return sorted(
        labels,
        key=lambda label: (label.collection, [label.graph.topics[topic].title for topic in label.topics]),
    )
