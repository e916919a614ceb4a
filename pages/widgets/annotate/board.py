"""The table of topics beside the sequence. It runs in the browser, so that keys and sorting cost no round trip."""

import json
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import streamlit as st

from topicscope.core.graph.files import GraphFile
from topicscope.core.library.label import Label
from topicscope.core.render.coverage import own_papers

_SAMPLE_PAPERS = 3
_HTML, _CSS, _JS = (Path(__file__).with_suffix(kind).read_text("utf-8") for kind in (".html", ".css", ".js"))


class _Table(NamedTuple):
    rows: list[dict[str, Any]]
    version: str
    """Changes with the rows, as when topics are merged before the graph is frozen."""
    positions: dict[str, int]


def show_board(task_id: str, file: GraphFile, label: Label, suggested: list[int], handled: list[str]) -> None:
    """`handled` are the ids of the browser's actions that `label` already reflects."""
    key, table, graph = f"board_{task_id}", _table(file), file.graph
    chosen = [table.positions[title] for title in label.sequence]
    covered = graph.transitive[chosen[1:]].sum(axis=0) > 0
    browser_has_rows = st.session_state.get(key, {}).get("version") == table.version
    data = {
        "task": task_id,
        "annotator": label.annotator,
        "version": table.version,
        "rows": None if browser_has_rows else table.rows,
        "paperCount": graph.paper_count,
        "newPapers": (graph.transitive @ (~covered).astype(int)).tolist(),
        "covered": int(covered.sum()),
        "sequence": chosen,
        "suggested": suggested,
        "length": label.length,
        "finished": label.status == "finished",
        "canUndo": bool(label.earlier),
        "notes": {"note": label.note, "absent": label.absent},
        "handled": handled,
    }
    board = st.components.v2.component("annotate_board", html=_HTML, css=_CSS, js=_JS)
    board(key=key, data=data, on_version_change=lambda: None)


@lru_cache(maxsize=8)
def _table(file: GraphFile) -> _Table:
    graph = file.graph
    parents: list[list[str]] = [[] for _ in graph.topics]
    for parent, child in sorted(set(graph.edges) - graph.extension_edges):
        parents[child].append(graph.topics[parent].name)
    rows = []
    for position, topic in enumerate(graph.topics):
        own, under = own_papers(graph, position), graph.papers_of(position)
        candidates = np.concatenate([own[:_SAMPLE_PAPERS], under[:_SAMPLE_PAPERS]]).tolist()
        samples = [file.papers[paper] for paper in dict.fromkeys(candidates)][:_SAMPLE_PAPERS]
        rows.append(
            {
                "title": topic.title,
                "name": topic.name,
                "aliases": " ".join(topic.merged),
                "kind": topic.kind,
                "own": len(own),
                "papers": len(under),
                "parents": ", ".join(parents[position]),
                "definition": topic.definition,
                "samples": [paper.title or paper.abstract[:120] for paper in samples],
            }
        )
    positions = {topic.title: position for position, topic in enumerate(graph.topics)}
    return _Table(rows, sha256(json.dumps(rows).encode()).hexdigest(), positions)
