"""The table of topics beside the sequence. It runs in the browser, so that keys and sorting cost no round trip."""

import json
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import streamlit as st

from topicscope.core.graph.graph_files import GraphFile
from topicscope.core.graph.names import bare_title
from topicscope.core.graph.topic_graph import Topic
from topicscope.core.library.label import Label
from topicscope.core.papers.paper import Paper
from topicscope.core.render.coverage import own_papers

_SAMPLE_PAPERS, _SAMPLE_POOL = 3, 100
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
        samples = _samples(
            topic, [file.papers[paper] for paper in (own if len(own) else under)[:_SAMPLE_POOL]]
        )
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
                "samples": samples,
            }
        )
    positions = {topic.title: position for position, topic in enumerate(graph.topics)}
    return _Table(rows, sha256(json.dumps(rows).encode()).hexdigest(), positions)


def _samples(topic: Topic, papers: list[Paper]) -> list[str]:
    """A few papers' titles. Those that name the topic come first, as they show what it means here."""
    name = bare_title(topic.title).casefold()
    papers = sorted(
        papers, key=lambda paper: (name not in paper.title.casefold(), name not in paper.abstract.casefold())
    )
    return [paper.title or paper.abstract[:120] for paper in papers[:_SAMPLE_PAPERS]]
