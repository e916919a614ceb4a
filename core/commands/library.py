"""`topicscope library`: the saved collections."""

from pathlib import Path
from typing import Annotated

import typer

from .console import note
lazy from ..files import check_output, home, write_output
lazy from ..library.collections import list_collections
lazy from ..library.opening import export_collection, import_collection
lazy from ..library.stored_marks import load_marks
lazy from ..render.escaping import one_line

library_app = typer.Typer(help="List, export and import saved collections.", no_args_is_help=True)


@library_app.command("list")
def list_saved() -> None:
    """List the saved collections, newest first: id, date, papers after exclusions, and name."""
    for one in list_collections():
        print(one.id, one_line(one.provenance.date), one.paper_count, one_line(one.name), sep="\t")


@library_app.command("export")
def export_saved(
    id: str,
    out: Annotated[Path, typer.Option(help="The file to write.")],
    notes: Annotated[bool, typer.Option(help="Include your notes.")] = True,
) -> None:
    """Write a collection, with its edits, as one file for a colleague."""
    check_output(out, home().glob("*.sqlite"))
    write_output(out, export_collection(id, with_notes=notes))
    if notes and load_marks(id).has_notes:
        note(f"{out} holds your notes. --no-notes leaves them out.")


@library_app.command("import")
def import_saved(file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)]) -> None:
    """Add an exported collection to the library, and print its id."""
    print(import_collection(file.read_bytes(), file.name))
