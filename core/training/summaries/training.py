"""Training a model on labelled collections."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from ...progress import Progress, silent
from ...summary.features import MEANINGS
from ...summary.labelled import Labelled
from ...summary.model import SHIPPED_NAME, Model, shipped_model
from ...summary.state import Policy
from .baselines import BASELINES
from .methods import DefaultMethod
from .validation import Curves, fit_validated, measure, predict, predict_nested, ready_to_validate

TRAINED = "Trained on your labels"


@dataclass(frozen=True)
class Training:
    model: Model
    iteration: int
    """The iteration of DAgger that validated best."""
    curves: dict[str, Curves]
    """For TRAINED, cross-validated by collection, then for SHIPPED_NAME and for each baseline."""


def train(labels: Sequence[Labelled], name: str, progress: Progress = silent) -> Training:
    """Adjust the shipped weights to some labels, and measure whether that helps on held-out collections."""
    labels = ready_to_validate(labels)
    method = DefaultMethod(prior=shipped_model())
    curves = {TRAINED: measure(predict_nested(method, labels, labels, partial(progress, "Cross-validating")))}
    rivals: dict[str, Policy] = {SHIPPED_NAME: shipped_model(), **BASELINES}
    curves |= {rival: measure(predict(policy, labels)) for rival, policy in rivals.items()}
    progress("Training on all the labels", None)
    return Training(*fit_model(method, labels, name), curves)


def fit_model(method: DefaultMethod, labels: Sequence[Labelled], name: str) -> tuple[Model, int]:
    """A model, and the iteration of DAgger that it comes from."""
    weights, iteration = fit_validated(method, labels)
    return Model(name, dict(zip(MEANINGS, weights.round(3).tolist(), strict=True))), iteration
