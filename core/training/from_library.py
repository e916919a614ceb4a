"""From the stored labels to a stored model."""

from dataclasses import replace
from itertools import count

from ..errors import TopicScopeError
from ..library.labels import finished_labels
from ..library.models import list_models, save_model
from ..progress import Progress, silent
from ..summary.model import shipped_model
from .summaries.training import Training, train


def train_and_save(name: str = "", progress: Progress = silent) -> Training:
    """Train on every finished label. The model is saved, but not put in use."""
    name = " ".join(name.split())
    if name.casefold() in _names_taken():
        raise TopicScopeError(f"A model named “{name}” is already there. Choose another name.")
    training = train(finished_labels(), name, progress)
    while True:
        # Numbered only now, and again on a clash: others may be training at the same time.
        numbered = (f"Model {number}" for number in count(1))
        free = name or next(one for one in numbered if one.casefold() not in _names_taken())
        training = replace(training, model=replace(training.model, name=free))
        if save_model(training.model):
            return training
        name = ""


def _names_taken() -> set[str]:
    return {model.name.casefold() for model in (shipped_model(), *list_models())}
