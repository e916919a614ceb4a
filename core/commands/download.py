"""`topicscope index download`."""

from pathlib import Path
from typing import Annotated

import typer

from ..files import home
from ..settings import load_settings
from .console import note, shown_progress


def download(
    wiki: Annotated[
        str, typer.Argument(help="enwiki (27 GB), or simplewiki (400 MB, thin on science).")
    ] = "enwiki",
    out: Annotated[
        Path | None, typer.Option(help="Where to put the files; by default, with the stored data.")
    ] = None,
    date: Annotated[
        str | None, typer.Option(help="The dump's date, as YYYYMMDD; by default, the newest.")
    ] = None,
) -> None:
    """Download a Wikipedia dump and verify it. Run it again to resume."""
    from ..wikipedia.download import download_dump

    with shown_progress() as progress:
        files = download_dump(wiki, out or home() / "dumps", date, progress)
    print(*files, sep="\n")
    names = " ".join(f'"{file}"' for file in files)
    note(f'Next: topicscope index build {names} --out "{load_settings().index_path}"')
