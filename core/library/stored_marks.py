"""Saved stars, read marks and notes. Each change writes its own row, so two tabs never undo each other."""

import sqlite3
from collections import defaultdict
from collections.abc import Mapping

from ..analysis.marks import MAX_NOTE_LENGTH, Marks
from ..errors import TopicScopeError
from ..graph.topic_graph import Topic
from .schema import COLLECTIONS, collection_row, storable


def load_marks(id: str) -> Marks:
    with COLLECTIONS.reading() as database:
        return select_marks(database, id)


def set_starred(id: str, paper_id: str, starred: bool) -> None:
    _change(id, "starred", {paper_id: "" if starred else None})


def set_read(id: str, paper_id: str, read: bool) -> None:
    _change(id, "read", {paper_id: "" if read else None})


def set_paper_note(id: str, paper_id: str, note: str) -> None:
    """An empty note removes it."""
    _change(id, "paper_notes", {paper_id: _checked(note)})


def set_topic_note(id: str, topic: Topic, note: str) -> None:
    """Replace all that `Marks.note_on_topic` shows, the notes of merged topics too."""
    _change(id, "topic_notes", dict.fromkeys(topic.merged) | {topic.title: _checked(note)})


def select_marks(database: sqlite3.Connection, id: str) -> Marks:
    stored: dict[str, dict[str, str]] = defaultdict(dict)
    rows = database.execute("SELECT kind, subject, text FROM marks WHERE collection = ?", (id,))
    for kind, subject, text in rows:
        stored[kind][subject] = text
    return Marks.from_dict(stored)


def replace_marks(database: sqlite3.Connection, id: str, marks: Marks) -> None:
    database.execute("DELETE FROM marks WHERE collection = ?", (id,))
    for kind, subjects in marks.to_dict().items():
        _write(database, id, kind, subjects if isinstance(subjects, dict) else dict.fromkeys(subjects, ""))


def _checked(note: str) -> str | None:
    if len(note) > MAX_NOTE_LENGTH:
        raise TopicScopeError(
            f"The note has {len(note):,} characters; the limit is {MAX_NOTE_LENGTH:,}. Shorten it."
        )
    return note.strip() or None


def _change(id: str, kind: str, texts: Mapping[str, str | None]) -> None:
    with COLLECTIONS.writing() as database:
        collection_row(database, id)
        _write(database, id, kind, texts)


def _write(database: sqlite3.Connection, id: str, kind: str, texts: Mapping[str, str | None]) -> None:
    """`kind` is a field of Marks. None removes a subject's mark."""
    for subject, text in texts.items():
        key = (id, kind, storable(subject))
        if text is None:
            database.execute("DELETE FROM marks WHERE collection = ? AND kind = ? AND subject = ?", key)
        else:
            database.execute("INSERT OR REPLACE INTO marks VALUES (?, ?, ?, ?)", (*key, storable(text)))
