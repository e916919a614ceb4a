"""The command line. Commands import their heavy dependencies lazily, to keep start-up short."""

import io
import os
import sys

import typer

from ..errors import TopicScopeError
from .dashboard import dashboard
from .doctor import doctor
from .evaluate import evaluate_app
from .fit_linker import fit_linker
from .index import index_app
from .library import library_app
from .link import link
from .map import map_papers
from .missing import missing
from .read import read
from .train import labels_app, models_app, train

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback(invoke_without_command=True)(dashboard)
app.command()(read)
app.command()(link)
app.command("map")(map_papers)
app.command()(missing)
app.command()(doctor)
app.command()(fit_linker)
app.add_typer(index_app, name="index")
app.add_typer(library_app, name="library")
app.command()(train)
app.add_typer(evaluate_app, name="evaluate")
app.add_typer(labels_app, name="labels")
app.add_typer(models_app, name="models")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="topicscope")
    except Exception as error:
        if os.environ.get("TOPICSCOPE_DEBUG"):
            raise
        sys.exit(_message(error))


def _message(error: Exception) -> str:
    if isinstance(error, TopicScopeError):
        return str(error)
    if isinstance(error, OSError):
        return f"The system refused: {error}. Check the path, its permissions and the free space."
    if isinstance(error, MemoryError):
        return "There is not enough memory. Close other programs, or work on fewer papers at once."
    return f"TopicScope met a fault of its own ({error!r}). Set TOPICSCOPE_DEBUG=1 for details to report."
