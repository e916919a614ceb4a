"""`topicscope index`: the local Wikipedia index."""

from pathlib import Path
from typing import Annotated

import typer

from .console import note, shown_progress

index_app = typer.Typer(help="Build a local Wikipedia index.", no_args_is_help=True, rich_markup_mode=None)


@index_app.command()
def build(
    dumps: Annotated[
        list[Path],
        typer.Argument(
            metavar="DUMP...",
            help="The parts of a MediaWiki XML dump, and its page_props.sql.gz if you have it.",
        ),
    ],
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Where to put the index. By default, where TopicScope finds it by itself."
        ),
    ] = None,
) -> None:
    """Build an index from Wikipedia dumps."""
    from ..wikipedia.build import build_index
    from ..wikipedia.index import default_folder

    folder = out or default_folder()
    with shown_progress() as progress:
        index = build_index(dumps, folder, progress)
    note(f"Indexed {index.name} in {folder}.")
    if folder != default_folder():
        note(f'Use it with --wikipedia "{folder}".')
