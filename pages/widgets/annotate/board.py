"""The table of topics beside the sequence. It runs in the browser, so that keys and sorting cost no round trip."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import streamlit as st

from core.graph.files import GraphFile
from core.labelling.label import Label
from core.render.facts import own_papers

_SAMPLE_PAPERS = 3
_HTML, _CSS, _JS = (Path(__file__).with_suffix(kind).read_text("utf-8") for kind in (".html", ".css", ".js"))

Action = dict[str, Any]


def show_board(
    key: str, file: GraphFile, label: Label, suggested: list[str], on_action: Callable[[Action], None]
) -> None:
    """Each action reaches `on_action` once and in order, before the page is drawn again.

    The browser numbers its actions and repeats them until they are acknowledged, since Streamlit drops
    all but the last of several quick messages.
    """

    def receive() -> None:
        for action in st.session_state[key].get("actions") or ():
            if action["number"] > st.session_state.get(f"{key}_done", 0):
                st.session_state[f"{key}_done"] = action["number"]
                on_action(action)

    rows, positions = _rows(file)
    graph, chosen = file.graph, [positions[title] for title in label.sequence]
    covered = graph.transitive[chosen[1:]].sum(axis=0) > 0
    has_rows = st.session_state.get(key, {}).get("has_rows")
    data = {
        "rows": None if has_rows else rows,
        "paperCount": graph.paper_count,
        "newPapers": (graph.transitive @ (~covered).astype(int)).tolist(),
        "covered": int(covered.sum()),
        "sequence": chosen,
        "suggested": [positions[title] for title in suggested],
        "length": label.length,
        "finished": label.status == "finished",
        "canUndo": bool(label.earlier),
        "done": st.session_state.get(f"{key}_done", 0),
    }
    board = st.components.v2.component("annotate_board", html=_HTML, css=_CSS, js=_JS)
    board(key=key, data=data, on_actions_change=receive, on_has_rows_change=lambda: None)


@lru_cache(maxsize=8)
def _rows(file: GraphFile) -> tuple[list[dict[str, Any]], dict[str, int]]:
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
    return rows, {topic.title: position for position, topic in enumerate(graph.topics)}
