"""Labels, each stored with a frozen copy of the graph that it was made on."""

import json
import secrets
import sqlite3
import zlib
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import cached_property, lru_cache

from ..errors import TopicScopeError
from ..graph.graph_files import GraphFile, graph_from_json, graph_to_json
from ..summary.topic_map import TopicMap
from .archive import unpack_papers
from .collections import find_collection, list_collections, packed_papers
from .database import Database
from .label import Label, name_key
from .opening import open_collection

_DATABASE = Database(
    "labels.sqlite",
    [
        [
            """CREATE TABLE graphs (
                id TEXT PRIMARY KEY, name TEXT NOT NULL, digest TEXT NOT NULL, content BLOB NOT NULL)""",
            """CREATE TABLE labels (
                graph TEXT NOT NULL REFERENCES graphs (id), annotator TEXT NOT NULL, label TEXT NOT NULL,
                PRIMARY KEY (graph, annotator))""",
        ],
        [
            # A collection that was only skipped has a label and no frozen graph.
            """CREATE TABLE task_labels (
                task TEXT NOT NULL, annotator TEXT NOT NULL, label TEXT NOT NULL, PRIMARY KEY (task, annotator))""",
            "INSERT INTO task_labels SELECT * FROM labels ORDER BY rowid",
            "DROP TABLE labels",
            "ALTER TABLE task_labels RENAME TO labels",
            "ALTER TABLE graphs RENAME COLUMN digest TO cache_key",
            # The papers of a graph whose content has only their ids.
            "CREATE TABLE papers (graph TEXT PRIMARY KEY REFERENCES graphs (id), content BLOB NOT NULL)",
            "CREATE TABLE applied_actions (id TEXT PRIMARY KEY) WITHOUT ROWID",
        ],
    ],
)


@dataclass(frozen=True)
class Task:
    """Something to label: a collection of the library, or a graph that was imported or has outlived one."""

    id: str
    name: str
    labels: tuple[Label, ...]
    is_frozen: bool

    @property
    def finished(self) -> list[Label]:
        return [label for label in self.labels if label.status == "finished"]

    def label_by(self, annotator: str) -> Label:
        return next((label for label in self.labels if label.by(annotator)), Label(annotator))


def list_tasks() -> list[Task]:
    """The library's collections, oldest first, and then the other graphs."""
    names = {collection.id: collection.name for collection in reversed(list_collections())}
    with _DATABASE.reading() as database:
        frozen = dict(database.execute("SELECT id, name FROM graphs ORDER BY rowid").fetchall())
        rows = database.execute("SELECT task, label FROM labels ORDER BY rowid").fetchall()
    names |= {id: name for id, name in frozen.items() if id not in names}
    labels: dict[str, list[Label]] = {}
    for id, label in rows:
        labels.setdefault(id, []).append(_parsed(label))
    return [Task(id, name, tuple(labels.get(id, ())), id in frozen) for id, name in names.items()]


def task_graph(id: str) -> GraphFile:
    """The frozen graph, or until someone starts on it, the collection's graph as it stands."""
    with _DATABASE.reading() as database:
        key = _cache_key(database, id)
    return _frozen_graph(key).file if key else _current_graph(open_collection(id))


def prepare_freezing(task: Task) -> None:
    """Do the slow part of freezing ahead of the first click, in memory only."""
    if not task.is_frozen:
        _packed_collection(task.id, task_graph(task.id))


def change_label(id: str, annotator: str, change: Callable[[Label], Label], action_id: str = "") -> None:
    """Apply a change to the label as it is on disk now. The first topic or note in any label freezes the graph.

    A change with an `action_id` is applied only once, however often a browser sends it.
    """
    if not name_key(annotator):
        raise TopicScopeError("Labels are kept under a name. Type yours first.")
    file, key = task_graph(id), (id, name_key(annotator))
    with _DATABASE.writing() as database:
        if action_id and not _is_first_time(database, action_id):
            return
        row = database.execute("SELECT label FROM labels WHERE task = ? AND annotator = ?", key).fetchone()
        stored = _parsed(row["label"]) if row else Label(annotator.strip())
        if (label := change(stored)) == stored:
            return
        if cache_key := _cache_key(database, id):
            file = _frozen_graph(cache_key).file  # someone may have frozen it since it was read above
        if unknown := set(label.sequence) - {topic.title for topic in file.graph.topics}:
            raise TopicScopeError(
                f"“{min(unknown)}” is not a topic of this graph: it may have been merged into another. "
                "Choose one from the table."
            )
        if not cache_key and not label.is_blank:
            _freeze(database, id, find_collection(id).name, file, *_packed_collection(id, file))
        database.execute(
            "INSERT INTO labels VALUES (?, ?, ?) ON CONFLICT (task, annotator) DO UPDATE SET label = excluded.label",
            (*key, json.dumps(asdict(label))),
        )


def add_graph(file: GraphFile, name: str, collection: str | None = None) -> str:
    """Freeze a graph for labelling, as a new task or for a collection that has none yet. Returns the task's id."""
    file = GraphFile(file.graph, file.papers)
    with _DATABASE.writing() as database:
        id = collection if collection and not _cache_key(database, collection) else secrets.token_hex(6)
        _freeze(database, id, name, file, _packed_graph(file, with_text=True))
    return id


@dataclass
class _FrozenGraph:
    cache_key: str

    @cached_property
    def file(self) -> GraphFile:
        with _DATABASE.reading() as database:
            name, content, packed = database.execute(
                "SELECT name, graphs.content, papers.content FROM graphs "
                "LEFT JOIN papers ON graph = id WHERE cache_key = ?",
                (self.cache_key,),
            ).fetchone()
        try:
            file = graph_from_json(json.loads(zlib.decompress(content)), name)
            if packed is None:
                return file
            by_id = {paper.id: paper for paper in unpack_papers(packed, name)}
            return replace(file, papers=tuple(by_id[paper.id] for paper in file.papers))
        except (zlib.error, ValueError, KeyError) as error:
            raise _DATABASE.damaged(f"the graph of “{name}” cannot be read") from error


_frozen_graph = lru_cache(maxsize=16)(_FrozenGraph)


@lru_cache(maxsize=4)
def _current_graph(topic_map: TopicMap) -> GraphFile:
    return GraphFile(topic_map.graph, topic_map.papers)


@lru_cache(maxsize=2)
def _packed_collection(id: str, file: GraphFile) -> tuple[bytes, bytes]:
    """Its graph and its papers. The library's bytes are reused, as writing out 50,000 papers takes seconds."""
    return _packed_graph(file, with_text=False), packed_papers(id)


def _packed_graph(file: GraphFile, with_text: bool) -> bytes:
    return zlib.compress(json.dumps(graph_to_json(file, with_text)).encode(), 1)


def _freeze(
    database: sqlite3.Connection,
    id: str,
    name: str,
    file: GraphFile,
    graph: bytes,
    papers: bytes | None = None,
) -> None:
    key = secrets.token_hex()
    database.execute("INSERT INTO graphs VALUES (?, ?, ?, ?)", (id, name, key, graph))
    if papers is not None:
        database.execute("INSERT INTO papers VALUES (?, ?)", (id, papers))
    _frozen_graph(key).file = file  # so that it need not be read back


def _cache_key(database: sqlite3.Connection, id: str) -> str | None:
    row = database.execute("SELECT cache_key FROM graphs WHERE id = ?", (id,)).fetchone()
    return row and row["cache_key"]


def _is_first_time(database: sqlite3.Connection, action_id: str) -> bool:
    return database.execute("INSERT OR IGNORE INTO applied_actions VALUES (?)", (action_id,)).rowcount > 0


def _parsed(label: str) -> Label:
    try:
        return Label.from_dict(json.loads(label))
    except (ValueError, TypeError) as error:
        raise _DATABASE.damaged("a label in it cannot be read") from error
