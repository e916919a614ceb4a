"""How a trained model did beside the shipped one and the baselines, on one set of labels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, median_high
from typing import Any

from ...summary.labelled import Labelled
from ...summary.model import SHIPPED_NAME
from ...summary.summary import DEFAULT_SIZE
from ...text.messages import counted
from .metrics import match, precision
from .validation import Curves, Predictions, collection_count, measure

TRAINED = "Trained on your labels"
ENOUGH_COLLECTIONS = 5
"""With fewer, a model can win on every one by chance more often than one time in twenty."""


@dataclass(frozen=True)
class Comparison:
    """Each mapping goes by method: TRAINED, SHIPPED_NAME and the baselines."""

    held_out: bool
    """False for collections that the shipped model learned from."""
    label_count: int
    collection_count: int
    precision: dict[str, float]
    """The mean over all labels, each at its first DEFAULT_SIZE topics or its whole length if shorter."""
    match: dict[str, float]
    curves: dict[str, Curves]
    """They end where fewer than half of the labels are long enough."""

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> Comparison:
        curves = {
            method: Curves(tuple(one["precision"]), tuple(one["match"]))
            for method, one in stored["curves"].items()
        }
        return replace(cls(**stored), curves=curves)

    @property
    def title(self) -> str:
        collections = counted(self.collection_count, "collection")
        if self.held_out:
            return f"On {collections} held out from training"
        return f"On {collections} that the shipped model learned from"

    def describe(self) -> str:
        result = (
            f"{self.title} ({counted(self.label_count, 'label')}), the trained model chooses "
            f"{self.precision[TRAINED]:.0%} of a label's first {DEFAULT_SIZE} topics, "
            f"and the shipped model {self.precision[SHIPPED_NAME]:.0%}."
        )
        if not self.held_out:
            return f"{result} Training starts from the shipped model, so expect less of both on new papers."
        if self.collection_count < ENOUGH_COLLECTIONS:
            return f"{result} It takes {ENOUGH_COLLECTIONS} or more collections to tell which is better."
        return result


def compare_methods(
    predictions: Mapping[str, Predictions], labels: Sequence[Labelled], held_out: bool
) -> Comparison:
    longest = median_high(len(label.sequence) for label in labels)
    precisions, matches, curves = {}, {}, {}
    for method, predicted in predictions.items():
        cases = [
            (label.facts, predicted[label][:DEFAULT_SIZE], label.sequence[:DEFAULT_SIZE]) for label in labels
        ]
        precisions[method] = fmean(precision(found, truth) for _, found, truth in cases)
        matches[method] = fmean(match(*case) for case in cases)
        whole = measure({label: predicted[label] for label in labels})
        curves[method] = Curves(whole.precision[:longest], whole.match[:longest])
    return Comparison(held_out, len(labels), collection_count(labels), precisions, matches, curves)
