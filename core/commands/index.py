"""`topicscope index`: the local Wikipedia index."""

from pathlib import Path
from typing import Annotated

import typer

from ..files import home
from ..settings import load_settings
from .console import note, shown_progress
lazy from ..wikipedia.build import build_index
lazy from ..wikipedia.download import download_dump
lazy from ..wikipedia.index import default_folder

index_app = typer.Typer(
    help="Download Wikipedia and build a local index of it.", no_args_is_help=True, rich_markup_mode=None
)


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
    folder = out or default_folder()
    with shown_progress() as progress:
        index = build_index(dumps, folder, progress)
    note(f"Indexed {index.name} in {folder}.")
    if not index.tables.article_count:
        note("No article in this dump has text, so links will be poor. Use a pages-articles dump.")
    if folder != load_settings().index_path:
        note(f'Use it with --wikipedia "{folder}".')


@index_app.command()
def download(
    wiki: Annotated[
        str, typer.Argument(help="enwiki (27 GB), or simplewiki (400 MB, thin on science).")
    ] = "enwiki",
    out: Annotated[
        Path | None, typer.Option(help="Where to put the files; by default, with the stored data.")
    ] = None,
    date: Annotated[
        str | None, typer.Option(help="The dump's date, as YYYYMMDD; by default, the newest finished.")
    ] = None,
) -> None:
    """Download a Wikipedia dump and verify it. Run it again to resume."""
    with shown_progress() as progress:
        files = download_dump(wiki, out or home() / "dumps", date, progress)
    print(*files, sep="\n")
    names = " ".join(f'"{file}"' for file in files)
    note(f'Next: topicscope index build {names} --out "{load_settings().index_path}"')
