"""Labels in and out of the library, as topic graph files with a few more keys."""

import io
import json
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath

from ..errors import TopicScopeError
from ..graph.files import GraphFile, graph_to_json, parse_graph_file
from ..papers.unpack import Source, Unpacker
from ..text.messages import counted, file_name
from .label import SHORTEST, Label
from .labels import Task, add_graph, change_label, task_graph

UNNAMED = "Unnamed annotator"


def export_labels(tasks: Iterable[Task]) -> bytes:
    """A zip with one file for each finished label."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        labels = ((task, label) for task in tasks for label in task.finished)
        for number, (task, label) in enumerate(labels, 1):
            name = file_name(f"{number} {label.annotator} {task.name}", ".json")
            archive.writestr(name, json.dumps(_to_json(task_graph(task.id), label)))
    return packed.getvalue()


def import_labels(sources: Sequence[Source]) -> list[str]:
    """Store graph files, and their sequences as finished labels. Returns what to tell the user.

    Every file is checked before any is stored, and a label that is already there is never replaced.
    """
    unpacker = Unpacker()
    files = [_parse(name, content) for source in sources for name, content in unpacker.files(source)]
    clashes: list[str] = []
    for name, file, label in files:
        id = add_graph(file, file.graph.query or PurePosixPath(name).stem)
        if label:
            change_label(id, label.annotator, partial(_unless_labelled, name, label, clashes))
    labels = sum(label is not None for _, _, label in files) - len(clashes)
    return [f"Imported {counted(len(files), 'graph')} and {counted(labels, 'label')}.", *clashes]


def _unless_labelled(name: str, new: Label, clashes: list[str], stored: Label) -> Label:
    if not (stored.sequence or stored.note or stored.absent):
        return new
    if stored.sequence != new.sequence:
        clashes.append(
            f"The label in {name} was left out: {new.annotator} already has another for that graph. "
            'Give the file a different "annotator" to keep both.'
        )
    return stored


def _to_json(file: GraphFile, label: Label) -> dict[str, object]:
    positions = {topic.title: position for position, topic in enumerate(file.graph.topics)}
    labelled = replace(file, sequence=tuple(positions[title] for title in label.sequence))
    extras = {name: getattr(label, name) for name in ("annotator", "suggestions", "note", "absent")}
    return graph_to_json(labelled) | extras


def _parse(name: str, content: bytes | TopicScopeError) -> tuple[str, GraphFile, Label | None]:
    if isinstance(content, TopicScopeError):
        raise TopicScopeError(f"Cannot read {name}: {content}")
    file = parse_graph_file(content, name)
    if not file.sequence:
        return name, file, None
    if len(file.sequence) < SHORTEST:
        raise TopicScopeError(f"The sequence in {name} has only one topic. Finish it, or remove it.")
    extras = json.loads(content)
    label = Label(
        annotator=str(extras.get("annotator") or "").strip() or UNNAMED,
        sequence=tuple(file.graph.topics[topic].title for topic in file.sequence),
        status="finished",
        length=len(file.sequence),
        note=str(extras.get("note") or ""),
        absent=str(extras.get("absent") or ""),
        suggestions=bool(extras.get("suggestions")),
    )
    return name, file, label
