"""From the stored labels to a stored model."""

from dataclasses import asdict, replace
from itertools import count

from ..errors import TopicScopeError
from ..library.labels import list_tasks, task_graph
from ..library.models import find_model, model_names, save_model
from ..progress import Progress, silent
from ..summary.labelled import Labelled
from ..summary.model import SHIPPED_NAME, Model
from .same_papers import overlapping_groups, paper_hashes, taught_shipped_model
from .summaries.comparison import Comparison
from .summaries.training import Training, train


def train_and_save(name: str = "", progress: Progress = silent) -> Training:
    """Train on every finished label. The model is saved, but not put in use."""
    name = " ".join(name.split())
    if name.casefold() in _names_taken():
        raise TopicScopeError(f"A model named “{name}” is already there. Choose another name.")
    labels, seen = finished_labels()
    training = train(labels, name, progress, seen)
    while True:
        # Numbered only now, and again on a clash: others may be training at the same time.
        numbered = (f"Model {number}" for number in count(1))
        free = name or next(one for one in numbered if one.casefold() not in _names_taken())
        training = replace(training, model=replace(training.model, name=free))
        if save_model(training.model, [asdict(one) for one in training.comparisons]):
            return training
        name = ""


def saved_training(name: str) -> tuple[Model, list[Comparison]]:
    """A saved model and how it did. Models from before scores were kept have no comparisons."""
    model, scores = find_model(name)
    return model, [Comparison.from_dict(one) for one in scores or ()]


def finished_labels() -> tuple[list[Labelled], set[str]]:
    """The labels to learn from, and those of their collections that the shipped model learned from.

    Labels on mostly the same papers get one collection name, so that they are held out together.
    """
    tasks = {f"{task.name} ({task.id})": task for task in list_tasks() if task.finished}
    files = {name: task_graph(task.id) for name, task in tasks.items()}
    hashes = {name: paper_hashes(file.papers) for name, file in files.items()}
    groups = overlapping_groups(hashes)
    labels = [
        Labelled.from_titles(groups[name], files[name].graph, label.sequence)
        for name, task in tasks.items()
        for label in task.finished
    ]
    return labels, {groups[name] for name in tasks if taught_shipped_model(hashes[name])}


def _names_taken() -> set[str]:
    return {name.casefold() for name in (SHIPPED_NAME, *model_names())}
