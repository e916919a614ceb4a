"""`topicscope library`: the saved collections."""

from pathlib import Path
from typing import Annotated

import typer

library_app = typer.Typer(help="List, export and import saved collections.", no_args_is_help=True)


@library_app.command("list")
def list_saved() -> None:
    """List the saved collections, newest first: id, date, papers and name."""
    from ..library.collections import list_collections
    from ..render.escaping import one_line

    for entry in list_collections():
        print(entry.id, one_line(entry.provenance.date), entry.paper_count, one_line(entry.name), sep="\t")


@library_app.command("export")
def export_saved(id: str, out: Annotated[Path, typer.Option(help="The file to write.")]) -> None:
    """Write a collection, with its edits, as one file for a colleague."""
    from ..files import write_whole
    from ..library.opening import export_collection

    write_whole(out, export_collection(id))


@library_app.command("import")
def import_saved(file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)]) -> None:
    """Add an exported collection to the library, and print its id."""
    from ..library.opening import import_collection

    print(import_collection(file.read_bytes(), file.name))
