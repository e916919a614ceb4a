"""The command line. Commands import their heavy dependencies when they run, to keep start-up short."""

import io
import sys

import typer

from .errors import TopicScopeError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="topicscope")
    except TopicScopeError as error:
        sys.exit(str(error))
