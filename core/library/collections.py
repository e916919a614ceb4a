"""The saved collections. A map is stored as built; its name, edits and marks change beside it."""

import json
import secrets
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from typing import Any

from ..analysis.carry import carry
from ..analysis.edit import Edit
from ..analysis.marks import NO_MARKS, Marks
from ..errors import TopicScopeError
from ..papers.provenance import Provenance
from ..summary.topic_map import TopicMap
from .archive import Archive, pack, papers_member, unpack
from .schema import COLLECTIONS, collection_row, storable
from .stored_marks import replace_marks, select_marks


@dataclass(frozen=True)
class SavedCollection:
    """What is known of a collection without opening it."""

    id: str
    paper_count: int
    """After exclusions."""
    provenance: Provenance
    excluded_count: int = 0
    is_outdated: bool = False
    """Whether an earlier release made the map, so that mapping the papers again gives a better one."""
    generation: int = 0
    """How often its map has been replaced."""

    @property
    def name(self) -> str:
        return self.provenance.name


def save_collection(
    topic_map: TopicMap, edits: Sequence[Edit] = (), marks: Marks = NO_MARKS, *, is_outdated: bool = False
) -> str:
    """Add a map to the library, and return its id."""
    id, content = secrets.token_hex(6), pack(Archive(topic_map, is_outdated=is_outdated))
    with COLLECTIONS.writing() as database:
        database.execute(
            "INSERT INTO collections (id, name, paper_count, provenance) VALUES (?, ?, 0, '')",
            (id, _one_line(topic_map.provenance.name)),
        )
        _put_map(database, id, topic_map, content, edits, is_outdated)
        _insert_edits(database, id, edits)
        replace_marks(database, id, marks)
    return id


def save_successor(id: str, topic_map: TopicMap) -> str:
    """Add a newer map of a collection's papers, with its edits and marks. The old one stays."""
    with COLLECTIONS.reading() as database:
        edits, marks = _select_edits(database, id), select_marks(database, id)
    return save_collection(topic_map, *carry(list(edits.values()), marks, stored_map(id), topic_map))


def replace_map(id: str, topic_map: TopicMap) -> None:
    """Put a newer map in a collection's place. It keeps its id and its name, its edits and its marks."""
    old, content = stored_map(id), pack(Archive(topic_map))
    with COLLECTIONS.writing() as database:
        collection_row(database, id)
        numbered = _select_edits(database, id)
        edits, marks = carry(list(numbered.values()), select_marks(database, id), old, topic_map)
        _put_map(database, id, topic_map, content, edits, is_outdated=False)
        rows = [(json.dumps(asdict(edit)), number) for number, edit in zip(numbered, edits, strict=True)]
        database.executemany("UPDATE edits SET edit = ? WHERE number = ?", rows)
        replace_marks(database, id, marks)


def set_provenance(id: str, **changes: Any) -> None:
    """Change some fields of a collection's provenance."""
    with COLLECTIONS.writing() as database:
        changed = replace(_provenance(collection_row(database, id)), **changes)
        _update(database, id, provenance=json.dumps(asdict(changed)))


def list_collections() -> list[SavedCollection]:
    """Newest first."""
    with COLLECTIONS.reading() as database:
        rows = database.execute("SELECT * FROM collections ORDER BY number DESC").fetchall()
    return [_saved_collection(row) for row in rows]


def find_collection(id: str) -> SavedCollection:
    with COLLECTIONS.reading() as database:
        row = collection_row(database, id)
    return _saved_collection(row)


def stored_map(id: str) -> TopicMap:
    """The map as it was built, before any edit or new name."""
    with COLLECTIONS.reading() as database:
        generation = collection_row(database, id)["generation"]
    return _unpacked(id, generation)


def packed_papers(id: str) -> bytes:
    """A collection's papers as they are stored, for `archive.unpack_papers`."""
    return papers_member(_stored_archive(id)[0])


def rename_collection(id: str, name: str) -> None:
    if not name.strip():
        raise TopicScopeError("A collection needs a name. Type one.")
    with COLLECTIONS.writing() as database:
        collection_row(database, id)
        _update(database, id, name=_one_line(name))


def delete_collection(id: str) -> None:
    with COLLECTIONS.writing() as database:
        database.execute("DELETE FROM collections WHERE id = ?", (id,))


def list_edits(id: str) -> dict[int, Edit]:
    """A collection's edits in the order made, under the numbers that undo them."""
    with COLLECTIONS.reading() as database:
        return _select_edits(database, id)


def add_edit(id: str, edit: Edit) -> None:
    """Save an edit, unless it repeats the last one made to its topic."""
    with COLLECTIONS.writing() as database:
        collection_row(database, id)
        earlier = _select_edits(database, id).values()
        if edit.action in ("pin", "hide"):
            rivals = [one for one in earlier if one.topic == edit.topic and one.action in ("pin", "hide")]
        else:
            rivals = list(earlier)
        if rivals[-1:] != [edit]:
            _insert_edits(database, id, [edit])
            _forget_exclusions(database, id, edit)


def undo_edit(id: str, number: int) -> None:
    with COLLECTIONS.writing() as database:
        edits = _select_edits(database, id)
        if edit := edits.get(number):
            # Version 1 saved a pin again each time that it was clicked.
            copies = [other for other in edits if edits[other] == edit and edit.action == "pin"]
            database.executemany("DELETE FROM edits WHERE number = ?", zip({number, *copies}))
            _forget_exclusions(database, id, edit)


# Few, since a collection of 50,000 papers takes about 300 MB. Its revisions share the papers.
@lru_cache(maxsize=4)
def _unpacked(id: str, generation: int) -> TopicMap:
    return unpack(*_stored_archive(id)).topic_map


def _stored_archive(id: str) -> tuple[bytes, str]:
    """Its content, and the collection's name."""
    with COLLECTIONS.reading() as database:
        name = collection_row(database, id)["name"]
        (content,) = database.execute("SELECT content FROM archives WHERE collection = ?", (id,)).fetchone()
    return content, name


def _put_map(
    database: sqlite3.Connection,
    id: str,
    topic_map: TopicMap,
    content: bytes,
    edits: Sequence[Edit],
    is_outdated: bool,
) -> None:
    database.execute("INSERT OR REPLACE INTO archives VALUES (?, ?)", (id, content))
    _update(
        database,
        id,
        paper_count=len(topic_map.papers),
        excluded_count=_count_excluded(topic_map, _excluded_ids(edits)),
        provenance=json.dumps(asdict(topic_map.provenance)),
        is_outdated=is_outdated,
        generation=collection_row(database, id)["generation"] + 1,
    )


def _update(database: sqlite3.Connection, id: str, **columns: object) -> None:
    assignments = ", ".join(f"{column} = ?" for column in columns)
    database.execute(f"UPDATE collections SET {assignments} WHERE id = ?", (*columns.values(), id))


def _select_edits(database: sqlite3.Connection, id: str) -> dict[int, Edit]:
    rows = database.execute("SELECT number, edit FROM edits WHERE collection = ? ORDER BY number", (id,))
    return {number: Edit.from_dict(json.loads(edit)) for number, edit in rows}


def _insert_edits(database: sqlite3.Connection, id: str, edits: Sequence[Edit]) -> None:
    rows = [(id, json.dumps(asdict(edit))) for edit in edits]
    database.executemany("INSERT INTO edits (collection, edit) VALUES (?, ?)", rows)


def _saved_collection(row: sqlite3.Row) -> SavedCollection:
    excluded = _recount_exclusions(row["id"]) if row["excluded_count"] is None else row["excluded_count"]
    kept, is_outdated = row["paper_count"] - excluded, bool(row["is_outdated"])
    return SavedCollection(row["id"], kept, _provenance(row), excluded, is_outdated, row["generation"])


def _provenance(row: sqlite3.Row) -> Provenance:
    return replace(Provenance.from_dict(json.loads(row["provenance"])), name=row["name"])


def _forget_exclusions(database: sqlite3.Connection, id: str, changed: Edit) -> None:
    if changed.action == "exclude":
        _update(database, id, excluded_count=None)


def _recount_exclusions(id: str) -> int:
    """Once after each change. An edit may name papers that this map lacks, so the map must be read."""
    count = 0
    with suppress(TopicScopeError):  # a damaged archive or a full disk must not hide the other collections
        ids = _excluded_ids(list_edits(id).values())
        count = _count_excluded(stored_map(id), ids) if ids else 0
        with COLLECTIONS.writing() as database:
            if ids == _excluded_ids(_select_edits(database, id).values()):
                _update(database, id, excluded_count=count)
    return count


def _excluded_ids(edits: Iterable[Edit]) -> set[str]:
    return {id for edit in edits if edit.action == "exclude" for id in edit.papers}


def _count_excluded(topic_map: TopicMap, ids: set[str]) -> int:
    return sum(not ids.isdisjoint(paper.ids) for paper in topic_map.papers)


def _one_line(name: str) -> str:
    return storable(" ".join(name.split()))
