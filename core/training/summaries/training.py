"""Training a model on labelled collections."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial

from ...progress import Progress, silent
from ...summary.features import MEANINGS
from ...summary.growing_state import Policy
from ...summary.labelled import Labelled
from ...summary.model import SHIPPED_NAME, Model, shipped_model
from .baselines import BASELINES
from .comparison import ENOUGH_COLLECTIONS, TRAINED, Comparison, compare_methods
from .methods import DefaultMethod
from .validation import fit_validated, predict, predict_nested, ready_to_validate


@dataclass(frozen=True)
class Training:
    model: Model
    iteration: int
    """The iteration of DAgger that validated best."""
    comparisons: tuple[Comparison, ...]
    """On the held-out collections and on those that the shipped model learned from, where there are any.

    The held-out ones come first, unless they are both too few to judge by and fewer than the others.
    """


def train(
    labels: Sequence[Labelled], name: str, progress: Progress = silent, seen: Collection[str] = ()
) -> Training:
    """Adjust the shipped weights to some labels, and measure by cross-validation whether that helps.

    `seen` names the collections that the shipped model learned from. Training starts from that model, so
    they are not held out even in the fold that leaves them out, and are measured apart.
    """
    labels = ready_to_validate(labels)
    method = DefaultMethod(prior=shipped_model())
    rivals: dict[str, Policy] = {SHIPPED_NAME: shipped_model(), **BASELINES}
    predictions = {TRAINED: predict_nested(method, labels, labels, partial(progress, "Cross-validating"))}
    predictions |= {rival: predict(policy, labels) for rival, policy in rivals.items()}
    comparisons = [
        compare_methods(predictions, tested, held_out)
        for held_out in (True, False)
        if (tested := [label for label in labels if (label.collection not in seen) == held_out])
    ]
    comparisons.sort(key=lambda one: -min(one.collection_count, ENOUGH_COLLECTIONS))
    progress("Training on all the labels", None)
    return Training(*fit_model(method, labels, name), tuple(comparisons))


def fit_model(method: DefaultMethod, labels: Sequence[Labelled], name: str) -> tuple[Model, int]:
    """A model, and the iteration of DAgger that it comes from."""
    weights, iteration = fit_validated(method, labels)
    return Model(name, dict(zip(MEANINGS, weights.round(3).tolist(), strict=True))), iteration
