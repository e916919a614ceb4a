"""`topicscope train`, and the commands that move labels and choose a model."""

from pathlib import Path
from typing import Annotated

import typer

from .console import note, shown_progress

labels_app = typer.Typer(help="Import and export labelled topic graphs.", no_args_is_help=True)
models_app = typer.Typer(help="List the summary models, and choose the one in use.", no_args_is_help=True)


def train(
    name: Annotated[str, typer.Option(help="What to call the model. Default: a numbered name.")] = "",
    use: Annotated[bool, typer.Option("--use", help="Grow summaries with it from now on.")] = False,
) -> None:
    """Learn from the stored labels, and compare the result with the shipped model on held-out collections."""
    from ..library.models import choose_model
    from ..training.from_library import train_and_save

    with shown_progress() as progress:
        training = train_and_save(name, progress)
    size = min(len(curves.precision) for curves in training.curves.values())
    print(f"{'':28}{f'precision@{size}':>14}{f'match@{size}':>10}")
    for rival, curves in training.curves.items():
        print(f"{rival:28}{curves.precision[size - 1]:14.2f}{curves.match[size - 1]:10.2f}")
    print()
    for feature, weight in training.model.weights.items():
        print(f"{feature:28}{weight:14.2f}")
    if use:
        choose_model(training.model.name)
    next_step = "It is now in use." if use else "`topicscope models use NAME` puts it in use."
    note(f"Saved as “{training.model.name}”. {next_step}")


@labels_app.command("import")
def import_graphs(files: Annotated[list[Path], typer.Argument(help="Graph files, folders or zips.")]) -> None:
    """Store topic graph files for labelling, and the labels that they hold."""
    from ..library.label_files import import_labels

    for line in import_labels(files):
        note(line)


@labels_app.command("export")
def export_graphs(out: Annotated[Path, typer.Option(help="The zip file to write.")]) -> None:
    """Write every finished label as a topic graph file."""
    from ..files import write_whole
    from ..library.label_files import export_labels
    from ..library.labels import list_tasks

    write_whole(out, export_labels(list_tasks()))


@models_app.command("list")
def list_saved_models() -> None:
    """List the models. A star marks the one in use."""
    from ..library.models import chosen_model, list_models
    from ..summary.model import shipped_model

    in_use = chosen_model() or shipped_model()
    for model in (shipped_model(), *list_models()):
        print("*" if model.name == in_use.name else " ", model.name)


@models_app.command("use")
def use_model(
    name: Annotated[str | None, typer.Argument(help="Leave out for the shipped model.")] = None,
) -> None:
    """Grow summaries with a trained model, or go back to the shipped one."""
    from ..library.models import choose_model
    from ..summary.model import shipped_model

    choose_model(None if name == shipped_model().name else name)
