"""Progress and notes, which go to standard error so that results can be piped."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

lazy from rich import console, markup, progress

from ..progress import Progress


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


@contextmanager
def shown_progress() -> Iterator[Progress]:
    """A bar on a terminal, and elsewhere a line for each stage and each quarter of it."""
    with _bar() if sys.stderr.isatty() else _lines() as progress:
        yield progress


@contextmanager
def _bar() -> Iterator[Progress]:
    with progress.Progress(console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=1)
        yield lambda stage, done: bar.update(task, description=markup.escape(stage), completed=done or 0)


@contextmanager
def _lines() -> Iterator[Progress]:
    said = set()

    def say(stage: str, done: float | None) -> None:
        quarter = int(4 * (done or 0))
        if (stage, quarter) not in said:
            said.add((stage, quarter))
            note(f"{stage}: {quarter / 4:.0%}" if quarter else stage)

    yield say
