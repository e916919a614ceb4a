"""Labelling one graph: the board, and the map that grows beside it."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
import streamlit as st

from topicscope.core.graph.graph_files import GraphFile
from topicscope.core.library.collections import find_collection
from topicscope.core.library.label import Label
from topicscope.core.library.labels import Task, change_label, task_graph
from topicscope.core.library.models import chosen_model
from topicscope.core.summary.graph_maps import map_of_graph
from topicscope.core.summary.growing_state import GraphFacts, State
from topicscope.core.summary.model import shipped_model
from topicscope.core.summary.summary import connect
from topicscope.core.summary.topic_map import TopicMap

from ..map_view import show_map
from ..text import caption, notice
from .board import show_board

_SUGGESTIONS = 3
_AWAITED = (
    "This collection is still waiting for Wikipedia's topics. If you start now, everyone labels these "
    "provisional ones. Open it on Explore to finish its map first."
)
# In a narrow window the map goes below the board, so that the table keeps room for topics' names.
_STYLE = """<style>
.st-key-workbench [data-testid="stColumn"]:first-child { min-width: min(100%, 720px); }
.st-key-workbench [data-testid="stColumn"]:last-child { min-width: min(100%, 380px); }
</style>"""


def show_workbench(task: Task, annotator: str, wants_suggestions: bool, handled: list[str]) -> None:
    file, label = task_graph(task.id), task.label_by(annotator)
    suggesting = wants_suggestions and label.status != "finished"
    if suggesting and not label.suggestions:
        change_label(task.id, annotator, lambda label: replace(label, suggestions=True))
    st.html(_STYLE)
    with st.container(key="optional_awaited_map"):
        if not task.is_frozen and find_collection(task.id).provenance.awaits_wikipedia:
            notice(_AWAITED, "warning")
    board, side = st.container(key="workbench").columns([13, 8])
    with board:
        show_board(task.id, file, label, _suggested(file, label) if suggesting else [], handled)
    with side:
        if label.sequence:
            show_map(
                _map_of(file, label.sequence), f"growing_{task.id}", size=len(label.sequence), compact=True
            )
        else:
            caption("The map grows here. Start with the topic that names the whole field.")


def _positions(file: GraphFile, titles: tuple[str, ...]) -> tuple[int, ...]:
    known = [topic.title for topic in file.graph.topics]
    return tuple(map(known.index, titles))


def _suggested(file: GraphFile, label: Label) -> list[int]:
    chosen = _positions(file, label.sequence)
    scores = (chosen_model() or shipped_model())(State(_facts(file), chosen))
    return [topic for topic in np.argsort(-scores, kind="stable").tolist() if topic not in chosen][
        :_SUGGESTIONS
    ]


@lru_cache(maxsize=4)
def _facts(file: GraphFile) -> GraphFacts:
    return GraphFacts(file.graph)


@lru_cache(maxsize=16)
def _map_of(file: GraphFile, titles: tuple[str, ...]) -> TopicMap:
    return map_of_graph(file, connect(file.graph, _positions(file, titles)))
