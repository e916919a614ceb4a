"""The table of topics beside the sequence. It runs in the browser, so that keys and sorting cost no round trip."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from secrets import token_hex
from threading import Lock
from typing import Any

import numpy as np
import streamlit as st

from topicscope.core.graph.files import GraphFile
from topicscope.core.library.label import Label
from topicscope.core.render.facts import own_papers

_SAMPLE_PAPERS = 3
_HTML, _CSS, _JS = (Path(__file__).with_suffix(kind).read_text("utf-8") for kind in (".html", ".css", ".js"))

Action = dict[str, Any]


@dataclass
class _Inbox:
    """The browser numbers its actions and repeats them until they are acknowledged here.

    Streamlit drops all but the last of several quick messages, and may stop a run or overlap it with the
    next. The token keeps a restarted server from applying a tab's last actions again.
    """

    key: str
    on_action: Callable[[Action], None]
    done: int = 0
    token: str = field(default_factory=token_hex)
    lock: Lock = field(default_factory=Lock)


def receive_actions() -> None:
    """Hand on what was done on the board, each action once and in order. Call it before reading labels."""
    inbox: _Inbox | None = st.session_state.get("board_inbox")
    if inbox is None:
        return
    actions = st.session_state.get(inbox.key, {}).get("actions") or ()
    with inbox.lock:
        for action in actions:
            if action["token"] == inbox.token and action["number"] > inbox.done:
                inbox.done = action["number"]
                inbox.on_action(action)


def show_board(
    key: str, file: GraphFile, label: Label, suggested: list[str], on_action: Callable[[Action], None]
) -> None:
    inbox = st.session_state.get("board_inbox")
    if inbox is None or inbox.key != key:
        inbox = st.session_state.board_inbox = _Inbox(key, on_action)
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
        "done": inbox.done,
        "token": inbox.token,
    }
    board = st.components.v2.component("annotate_board", html=_HTML, css=_CSS, js=_JS)
    board(key=key, data=data, on_actions_change=lambda: None, on_has_rows_change=lambda: None)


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
