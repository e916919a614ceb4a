"""Labels in and out of the library, as topic graph files with a few more keys."""

import io
import json
import re
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from ..errors import TopicScopeError
from ..graph.graph_files import GraphFile, graph_to_json, parse_graph_file
from ..papers.unpack import Source, Unpacker
from ..text.messages import counted, file_name
from .collections import find_collection, stored_map
from .label import SHORTEST, Label
from .labels import Task, add_graph, change_label, list_tasks, task_graph

UNNAMED = "Unnamed annotator"


@dataclass(frozen=True)
class _LabelFile:
    file_name: str
    collection: str
    """The name of its collection."""
    content: GraphFile
    label: Label | None


def export_labels(tasks: Iterable[Task]) -> bytes:
    """A zip with one file for each finished label."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        labels = ((task, label) for task in tasks for label in task.finished)
        for number, (task, label) in enumerate(labels, 1):
            name = file_name(f"{number} {label.annotator} {task.name}", ".json")
            archive.writestr(name, json.dumps(_to_json(task, label)))
    return packed.getvalue()


def import_labels(sources: Sequence[Source]) -> list[str]:
    """Store graph files, and their sequences as finished labels. Returns what to tell the user.

    Every file is checked before any is stored, and a label that is already there is never replaced.
    """
    unpacker = Unpacker()
    files = [_parse(name, content) for source in sources for name, content in unpacker.files(source)]
    if not files:
        raise TopicScopeError("There is no file to import there. Give topic graph files, or a zip of them.")
    earlier = {task.id for task in list_tasks()}
    used, new_labels, repeats, clashes = set(), 0, 0, []
    for file in files:
        used.add(id := _task_for(file))
        if file.label is None:
            continue
        stored = _add_unless_labelled(id, file.label)
        if not stored.sequence:
            new_labels += 1
        elif stored.sequence == file.label.sequence:
            repeats += 1
        else:
            clashes.append(
                f"The label in {file.file_name} was left out: {stored.annotator} already has another for that "
                'graph. Give the file a different "annotator" to keep both.'
            )
    new, known = (
        _graphs_and_labels(len(used - earlier), new_labels),
        _graphs_and_labels(len(used & earlier), repeats),
    )
    summary = f"Imported {new}." if new else "Nothing new was imported."
    return [f"{summary} Already in the library: {known}." if known else summary, *clashes]


def _graphs_and_labels(graphs: int, labels: int) -> str:
    return " and ".join(
        counted(count, noun) for count, noun in ((graphs, "graph"), (labels, "label")) if count
    )


def _task_for(file: _LabelFile) -> str:
    """The task that has this graph, or the collection that it came from, or else a new task."""
    tasks = sorted(list_tasks(), key=lambda task: (not _has_label(task, file), task.name != file.collection))
    same = next((task for task in tasks if _has_graph(task, file.content)), None)
    if same and (same.is_frozen or file.label is None):
        return same.id
    origin = same or (file.label and next((task for task in tasks if _is_origin(task, file)), None))
    return add_graph(file.content, file.collection, origin.id if origin else None)


def _has_label(task: Task, file: _LabelFile) -> bool:
    return file.label is not None and task.label_by(file.label.annotator).sequence == file.label.sequence


def _has_graph(task: Task, file: GraphFile) -> bool:
    if not task.is_frozen and find_collection(task.id).paper_count != len(file.papers):
        return False
    own = task_graph(task.id)
    return (
        [topic.title for topic in own.graph.topics] == [topic.title for topic in file.graph.topics]
        and [paper.title for paper in own.papers] == [paper.title for paper in file.papers]
        and set(own.graph.edges) == set(file.graph.edges)
        and (own.graph.direct != file.graph.direct).nnz == 0
    )


def _is_origin(task: Task, file: _LabelFile) -> bool:
    """Whether this is the file's collection, edited or mapped again since, and nobody has started on it here."""
    if task.is_frozen or file_name(task.name, "") != file_name(file.collection, ""):
        return False
    return {paper.text for paper in file.content.papers} <= {one.text for one in stored_map(task.id).papers}


def _add_unless_labelled(id: str, new: Label) -> Label:
    """Returns the annotator's label as it was before."""
    found = []

    def add(stored: Label) -> Label:
        found.append(stored)
        if stored.sequence:
            return stored
        return new.noted("note", "", stored.note).noted("absent", "", stored.absent)

    change_label(id, new.annotator, add)
    return found[0]


def _to_json(task: Task, label: Label) -> dict[str, object]:
    file = task_graph(task.id)
    positions = {topic.title: position for position, topic in enumerate(file.graph.topics)}
    # The other columns of an uploaded table, such as screening notes, are no part of a label.
    papers = tuple(replace(paper, columns=()) if paper.columns else paper for paper in file.papers)
    labelled = GraphFile(file.graph, papers, tuple(positions[title] for title in label.sequence))
    extras = {name: getattr(label, name) for name in ("annotator", "suggestions", "note", "absent")}
    if label.independent:
        extras["independent"] = label.independent
    return graph_to_json(labelled) | {"collection": task.name} | extras


def _parse(name: str, content: bytes | TopicScopeError) -> _LabelFile:
    if isinstance(content, TopicScopeError):
        raise TopicScopeError(f"Cannot read {name}: {content}")
    file, extras = parse_graph_file(content, name), json.loads(content)
    if not file.graph.topics:
        raise TopicScopeError(f"{name} has no topics to label. Leave it out.")
    texts = {key: _text(extras.get(key)) for key in ("annotator", "collection", "note", "absent")}
    annotator = " ".join(texts["annotator"].split()) or UNNAMED
    collection = " ".join(texts["collection"].split()) or _guess_name(name, annotator, file.graph.query)
    if not file.sequence:
        return _LabelFile(name, _text(collection), file, None)
    if len(file.sequence) < SHORTEST:
        raise TopicScopeError(f"The sequence in {name} has only one topic. Finish it, or remove it.")
    label = Label(
        annotator=annotator,
        sequence=tuple(file.graph.topics[topic].title for topic in file.sequence),
        status="finished",
        length=len(file.sequence),
        note=texts["note"],
        absent=texts["absent"],
        suggestions=bool(extras.get("suggestions")),
        independent=_independent(extras.get("independent"), file, name),
    )
    return _LabelFile(name, _text(collection), file, label)


def _independent(given: object, file: GraphFile, name: str) -> tuple[str, ...]:
    if not given:
        return ()
    titles = {topic.title for topic in file.graph.topics}
    if not isinstance(given, list) or not SHORTEST <= len(given) == len(titles.intersection(map(str, given))):
        raise TopicScopeError(
            f'"independent" in {name} is not a list of its topics\' titles. Remove that key.'
        )
    return tuple(map(str, given))


def _guess_name(path: str, annotator: str, query: str) -> str:
    """For a file that names no collection. An export's file name has it, after a number and the annotator."""
    stem = PurePosixPath(path).stem
    exported = re.fullmatch(rf"\d+-{re.escape(file_name(annotator, ''))}-(.+)", stem)
    if exported and not file_name(query, "").startswith(exported[1]):
        return exported[1].replace("-", " ")
    return query or stem


def _text(value: object) -> str:
    """JSON and file names can hold halves of characters, which SQLite refuses."""
    return str(value or "").encode(errors="replace").decode()
