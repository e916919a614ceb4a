"""The tables of collections.sqlite."""

import sqlite3

from ..errors import TopicScopeError
from .database import Database

_VERSION_1 = [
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
_VERSION_2 = [
    "ALTER TABLE collections ADD COLUMN is_outdated INTEGER NOT NULL DEFAULT 1",
    # Counts the replacements of the archive, so that every process notices one.
    "ALTER TABLE collections ADD COLUMN generation INTEGER NOT NULL DEFAULT 0",
    # NULL until it is counted, which takes the archive.
    "ALTER TABLE collections ADD COLUMN excluded_count INTEGER",
    """CREATE TABLE marks (
        collection TEXT NOT NULL REFERENCES collections (id) ON DELETE CASCADE,
        kind TEXT NOT NULL, subject TEXT NOT NULL, text TEXT NOT NULL,
        PRIMARY KEY (collection, kind, subject))""",
]
COLLECTIONS = Database("collections.sqlite", [_VERSION_1, _VERSION_2])


class UnknownCollection(TopicScopeError):
    def __init__(self) -> None:
        super().__init__(
            "That collection is not in this library: it was deleted, or saved on another computer. "
            "Choose one in the Library, or import its file there."
        )


def collection_row(database: sqlite3.Connection, id: str) -> sqlite3.Row:
    row: sqlite3.Row | None = database.execute("SELECT * FROM collections WHERE id = ?", (id,)).fetchone()
    if row is None:
        raise UnknownCollection
    return row


def storable(text: str) -> str:
    """A file's name or pasted text can hold bytes that are no characters, which SQLite refuses."""
    return text.encode(errors="replace").decode()
