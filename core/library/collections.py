"""The saved collections. A map is stored once, as built; its name and its edits change beside it."""

import json
import secrets
import sqlite3
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from ..analysis.edit import Edit
from ..errors import TopicScopeError
from ..papers.provenance import Provenance
from ..summary.topic_map import TopicMap
from .archive import pack, provenance_from_dict, unpack
from .database import Database

_DATABASE = Database(
    "collections.sqlite",
    [
        [
            """CREATE TABLE collections (
                number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, name TEXT NOT NULL,
                paper_count INTEGER NOT NULL, provenance TEXT NOT NULL)""",
            """CREATE TABLE archives (
                collection TEXT PRIMARY KEY REFERENCES collections (id) ON DELETE CASCADE,
                content BLOB NOT NULL)""",
            """CREATE TABLE edits (
                number INTEGER PRIMARY KEY AUTOINCREMENT,
                collection TEXT NOT NULL REFERENCES collections (id) ON DELETE CASCADE, edit TEXT NOT NULL)""",
        ]
    ],
)


class UnknownCollection(TopicScopeError):
    def __init__(self) -> None:
        super().__init__(
            "That collection is not in this library: it was deleted, or saved on another computer. "
            "Choose one in the Library, or import its file there."
        )


@dataclass(frozen=True)
class Entry:
    """What is known of a collection without opening it."""

    id: str
    paper_count: int
    provenance: Provenance

    @property
    def name(self) -> str:
        return self.provenance.name


def save_collection(topic_map: TopicMap, edits: Sequence[Edit] = ()) -> str:
    """Add a map to the library, and return its id."""
    id, content, provenance = secrets.token_hex(6), pack(topic_map), topic_map.provenance
    with _DATABASE.writing() as database:
        database.execute(
            "INSERT INTO collections (id, name, paper_count, provenance) VALUES (?, ?, ?, ?)",
            (id, _storable(provenance.name), len(topic_map.papers), json.dumps(asdict(provenance))),
        )
        database.execute("INSERT INTO archives VALUES (?, ?)", (id, content))
        _insert_edits(database, id, edits)
    return id


def list_collections() -> list[Entry]:
    """Newest first."""
    with _DATABASE.reading() as database:
        return [_entry(row) for row in database.execute("SELECT * FROM collections ORDER BY number DESC")]


def find_collection(id: str) -> Entry:
    with _DATABASE.reading() as database:
        return _find(database, id)


def stored_map(id: str) -> TopicMap:
    """The map as it was built, before any edit or new name."""
    with _DATABASE.reading() as database:
        name = _find(database, id).name
        (content,) = database.execute("SELECT content FROM archives WHERE collection = ?", (id,)).fetchone()
    return unpack(content, name)[0]


def rename_collection(id: str, name: str) -> None:
    if not name.strip():
        raise TopicScopeError("A collection needs a name. Type one.")
    with _DATABASE.writing() as database:
        _find(database, id)
        database.execute("UPDATE collections SET name = ? WHERE id = ?", (_storable(name), id))


def delete_collection(id: str) -> None:
    with _DATABASE.writing() as database:
        database.execute("DELETE FROM collections WHERE id = ?", (id,))


def list_edits(id: str) -> dict[int, Edit]:
    """A collection's edits in the order made, under the numbers that undo them."""
    with _DATABASE.reading() as database:
        rows = database.execute("SELECT number, edit FROM edits WHERE collection = ? ORDER BY number", (id,))
        return {number: Edit.from_dict(json.loads(edit)) for number, edit in rows}


def add_edit(id: str, edit: Edit) -> None:
    with _DATABASE.writing() as database:
        _find(database, id)
        _insert_edits(database, id, [edit])


def undo_edit(id: str, number: int) -> None:
    with _DATABASE.writing() as database:
        database.execute("DELETE FROM edits WHERE collection = ? AND number = ?", (id, number))


def _insert_edits(database: sqlite3.Connection, id: str, edits: Sequence[Edit]) -> None:
    rows = [(id, json.dumps(asdict(edit))) for edit in edits]
    database.executemany("INSERT INTO edits (collection, edit) VALUES (?, ?)", rows)


def _find(database: sqlite3.Connection, id: str) -> Entry:
    row = database.execute("SELECT * FROM collections WHERE id = ?", (id,)).fetchone()
    if row is None:
        raise UnknownCollection
    return _entry(row)


def _entry(row: sqlite3.Row) -> Entry:
    provenance = provenance_from_dict(json.loads(row["provenance"]))
    return Entry(row["id"], row["paper_count"], replace(provenance, name=row["name"]))


def _storable(name: str) -> str:
    """One line. A file's name can hold bytes that are no characters, which SQLite refuses."""
    return " ".join(name.split()).encode(errors="replace").decode()
