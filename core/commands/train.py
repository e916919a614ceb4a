"""`topicscope train`, and the commands that move labels and manage models."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from ..errors import TopicScopeError
from .console import note, shown_progress
lazy from ..files import check_output, home, write_output
lazy from ..library.label_files import export_labels, import_labels
lazy from ..library.labels import list_tasks
lazy from ..library.models import choose_model, chosen_model, delete_model, model_names
lazy from ..summary.model import SHIPPED_NAME, Model, shipped_model
lazy from ..summary.summary import DEFAULT_SIZE
lazy from ..text.messages import counted
lazy from ..training.from_library import saved_training, train_and_save
lazy from ..training.summaries.comparison import Comparison

labels_app = typer.Typer(help="Import and export labelled topic graphs.", no_args_is_help=True)
models_app = typer.Typer(help="List, show, choose and delete summary models.", no_args_is_help=True)


def train(
    name: Annotated[str, typer.Option(help="What to call the model. Default: a numbered name.")] = "",
    use: Annotated[bool, typer.Option("--use", help="Grow summaries with it from now on.")] = False,
) -> None:
    """Learn from the stored labels, and compare the result with the shipped model."""
    with shown_progress() as progress:
        training = train_and_save(name, progress)
    _print_model(training.model, training.comparisons)
    if use:
        choose_model(training.model.name)
    next_step = "It is now in use." if use else "`topicscope models use NAME` puts it in use."
    note(f"Saved as “{training.model.name}”. {next_step}")


@labels_app.command("import")
def import_graphs(files: Annotated[list[Path], typer.Argument(help="Graph files, folders or zips.")]) -> None:
    """Store topic graph files for labelling, and the labels that they hold."""
    for line in import_labels(files):
        note(line)


@labels_app.command("export")
def export_graphs(out: Annotated[Path, typer.Option(help="The zip file to write.")]) -> None:
    """Write every finished label as a topic graph file."""
    check_output(out, home().glob("*.sqlite"))
    tasks = [task for task in list_tasks() if task.finished]
    if not tasks:
        raise TopicScopeError("There is no finished label to export. Finish one on the Annotate page.")
    write_output(out, export_labels(tasks))
    note(f"Exported {counted(sum(len(task.finished) for task in tasks), 'label')}.")


@models_app.command("list")
def list_models() -> None:
    """List the models. A star marks the one in use."""
    names = [shipped_model().name, *model_names()]
    in_use = chosen_model(note) or shipped_model()
    for name in names:
        print("*" if name == in_use.name else " ", name)


@models_app.command("show")
def show_model(name: str) -> None:
    """Print a model's weights, and how it did when it was trained."""
    _print_model(*((shipped_model(), []) if name == shipped_model().name else saved_training(name)))


@models_app.command("use")
def use_model(
    name: Annotated[str | None, typer.Argument(help="Leave out for the shipped model.")] = None,
) -> None:
    """Grow summaries with a trained model, or go back to the shipped one."""
    choose_model(None if name == SHIPPED_NAME else name)


@models_app.command("delete")
def delete_trained_model(name: str) -> None:
    """Delete a trained model. If it was in use, the shipped one takes over."""
    delete_model(name)


def _print_model(model: Model, comparisons: Sequence[Comparison]) -> None:
    for one in comparisons:
        print(f"{one.describe()}\n{'':28}{f'precision@{DEFAULT_SIZE}':>14}{f'match@{DEFAULT_SIZE}':>10}")
        for method, precision in one.precision.items():
            print(f"{method:28}{precision:14.2f}{one.match[method]:10.2f}")
        print()
    for feature, weight in model.weights.items():
        print(f"{feature:28}{weight:14.2f}")
