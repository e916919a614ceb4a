"""Labels, each stored with the frozen graph that it was made on."""

import hashlib
import json
import zlib
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import lru_cache

from ..errors import TopicScopeError
from ..graph.files import GraphFile, graph_from_json, graph_to_json
from ..summary.labelled import Labelled
from ..summary.topic_map import TopicMap
from .collections import find_collection, list_collections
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
        ]
    ],
)


@dataclass(frozen=True)
class Task:
    """Something to label: a collection of the library, or a graph that was imported or has outlived one."""

    id: str
    name: str
    labels: tuple[Label, ...]

    @property
    def finished(self) -> list[Label]:
        return [label for label in self.labels if label.status == "finished"]

    def label_by(self, annotator: str) -> Label:
        return next((label for label in self.labels if label.by(annotator)), Label(annotator))


def list_tasks() -> list[Task]:
    """The library's collections, oldest first, and then the other graphs."""
    names = {entry.id: entry.name for entry in reversed(list_collections())}
    with _DATABASE.reading() as database:
        for id, name in database.execute("SELECT id, name FROM graphs ORDER BY rowid"):
            names.setdefault(id, name)
        rows = database.execute("SELECT graph, label FROM labels ORDER BY rowid").fetchall()
    labels: dict[str, list[Label]] = {id: [] for id in names}
    for id, label in rows:
        labels[id].append(Label.from_dict(json.loads(label)))
    return [Task(id, name, tuple(labels[id])) for id, name in names.items()]


def task_graph(id: str) -> GraphFile:
    """The frozen graph, or until someone starts on it, the collection's graph as it stands."""
    digest = _digest_of(id)
    return _frozen(digest) if digest else _unfrozen(open_collection(id))


def change_label(id: str, annotator: str, change: Callable[[Label], Label]) -> None:
    """Apply a change to the label as it is on disk now. The first change to any label freezes the graph."""
    if not name_key(annotator):
        raise TopicScopeError("Labels are kept under a name. Type yours first.")
    if not _digest_of(id):
        _freeze(task_graph(id), find_collection(id).name, id)
    titles = {topic.title for topic in task_graph(id).graph.topics}
    with _DATABASE.writing() as database:
        key = (id, name_key(annotator))
        row = database.execute("SELECT label FROM labels WHERE graph = ? AND annotator = ?", key).fetchone()
        label = change(Label.from_dict(json.loads(row["label"])) if row else Label(annotator.strip()))
        if unknown := set(label.sequence) - titles:
            raise TopicScopeError(
                f"“{min(unknown)}” is not a topic of this graph. Choose one from the table."
            )
        database.execute(
            "INSERT INTO labels VALUES (?, ?, ?) ON CONFLICT (graph, annotator) DO UPDATE SET label = excluded.label",
            (*key, json.dumps(asdict(label))),
        )


def add_graph(file: GraphFile, name: str) -> str:
    """Make a graph available for labelling, unless this very graph already is. Returns its task's id."""
    return _freeze(file, name, None)


def finished_labels() -> list[Labelled]:
    """What a model learns from. Labels of one graph are held out together."""
    return [
        Labelled.from_titles(f"{task.name} ({task.id})", task_graph(task.id).graph, label.sequence)
        for task in list_tasks()
        for label in task.finished
    ]


def _freeze(file: GraphFile, name: str, id: str | None) -> str:
    content = json.dumps(graph_to_json(GraphFile(file.graph, file.papers))).encode()
    digest, packed = hashlib.sha256(content).hexdigest(), zlib.compress(content, 1)
    with _DATABASE.writing() as database:
        twin = database.execute("SELECT id FROM graphs WHERE digest = ? ORDER BY rowid", (digest,)).fetchone()
        id = id or (twin["id"] if twin else digest[:12])
        database.execute("INSERT OR IGNORE INTO graphs VALUES (?, ?, ?, ?)", (id, name, digest, packed))
    return id


def _digest_of(id: str) -> str | None:
    with _DATABASE.reading() as database:
        row = database.execute("SELECT digest FROM graphs WHERE id = ?", (id,)).fetchone()
    return row and row["digest"]


@lru_cache(maxsize=8)
def _frozen(digest: str) -> GraphFile:
    with _DATABASE.reading() as database:
        name, content = database.execute(
            "SELECT name, content FROM graphs WHERE digest = ?", (digest,)
        ).fetchone()
    return graph_from_json(json.loads(zlib.decompress(content)), name)


@lru_cache(maxsize=4)
def _unfrozen(topic_map: TopicMap) -> GraphFile:
    return GraphFile(topic_map.graph, topic_map.papers)
