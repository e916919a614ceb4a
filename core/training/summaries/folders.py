"""Labelled collections as they lie on disk."""

from pathlib import Path

from ...errors import TopicScopeError
from ...graph.graph_files import read_graph_file
from ...summary.labelled import Labelled


def read_labelled(folder: Path) -> list[Labelled]:
    """The graph files in a folder that have a sequence. Files of the same papers are one collection."""
    if not folder.is_dir():
        raise TopicScopeError(f"There is no folder {folder}. Give a folder of labelled topic graph files.")
    names: dict[frozenset[str], str] = {}
    labels = []
    for path in sorted(folder.glob("*.json")):
        file = read_graph_file(path)
        if file.sequence is not None:
            content = frozenset(paper.text for paper in file.papers) | {
                topic.title for topic in file.graph.topics
            }
            labels.append(Labelled(names.setdefault(content, path.stem), file.graph, file.sequence))
    if not labels:
        raise TopicScopeError(f'No JSON file in {folder} has a "sequence". Give a folder of labelled graphs.')
    return labels
