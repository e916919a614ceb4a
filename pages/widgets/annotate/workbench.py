"""Labelling one graph: the board, the growing map, and the notes."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np
import streamlit as st

from topicscope.core.errors import TopicScopeError
from topicscope.core.graph.files import GraphFile
from topicscope.core.library.label import Label
from topicscope.core.library.labels import Task, change_label, list_tasks, task_graph
from topicscope.core.library.models import chosen_model
from topicscope.core.summary.graph_maps import map_of_graph
from topicscope.core.summary.model import shipped_model
from topicscope.core.summary.state import GraphFacts, State
from topicscope.core.summary.summary import connect
from topicscope.core.summary.topic_map import TopicMap

from ..map_view import show_map
from ..text import caption, notice
from .board import Action, show_board

_SUGGESTIONS = 3


def show_workbench(task: Task, annotator: str, wants_suggestions: bool) -> None:
    file, label, key = task_graph(task.id), task.label_by(annotator), f"{task.id}_{abs(hash(annotator))}"
    change = partial(_change, task.id, annotator)
    suggesting = wants_suggestions and label.status != "finished"
    if suggesting and not label.suggestions:
        change(lambda label: replace(label, suggestions=True))
    board, side = st.columns([13, 8])
    with board:
        suggested = _suggested(file, label) if suggesting else []
        show_board(f"board_{key}", file, label, suggested, partial(_act, task.id, annotator))
    with side:
        with st.container():
            if failure := st.session_state.pop("label_failure", None):
                notice(failure, "error")
            if label.status == "finished":
                _offer_reopening(task, change)
        _note_field("absent", "A topic that you need is absent? Name it.", f"absent_{key}", label, change)
        _note_field("note", "Note", f"note_{key}", label, change)
        if label.sequence:
            show_map(_map_of(file, label.sequence), f"growing_{key}", size=len(label.sequence), compact=True)
        else:
            caption("The map grows here. Start with the topic that names the whole field.")


def next_task(tasks: list[Task], annotator: str, after: str | None = None) -> Task | None:
    """The first unfinished one, going round from `after`. Skipped ones wait until nothing else is left."""
    start = next((position + 1 for position, task in enumerate(tasks) if task.id == after), 0)
    waiting = [
        task for task in tasks[start:] + tasks[:start] if task.label_by(annotator).status != "finished"
    ]
    return min(waiting, key=lambda task: task.label_by(annotator).status == "skipped", default=None)


def _act(id: str, annotator: str, action: Action) -> None:
    title, steps = str(action.get("title")), int(action.get("steps", 0))
    changes: dict[str, Callable[[Label], Label]] = {
        "add": lambda label: label.added(title),
        "remove": lambda label: label.removed(title),
        "move": lambda label: label.moved(title, steps),
        "resize": lambda label: label.resized(label.length + steps),
        "undo": Label.undone,
        "skip": Label.skipped,
        "finish": Label.finished,
    }
    saved = _change(id, annotator, changes[action["do"]])
    if saved and action["do"] in ("skip", "finish") and (task := next_task(list_tasks(), annotator, id)):
        st.query_params["task"] = task.id


def _change(id: str, annotator: str, change: Callable[[Label], Label]) -> bool:
    """Changes are made before the page is drawn, so a failure is kept for the page to show."""
    try:
        change_label(id, annotator, change)
    except TopicScopeError as error:
        st.session_state.label_failure = str(error)
        return False
    return True


def _note_field(field: str, prompt: str, key: str, label: Label, change: Callable[..., bool]) -> None:
    def save() -> None:
        change(lambda label: replace(label, **{field: st.session_state[key]}))

    shown = getattr(label, field)
    st.text_input(prompt, shown, key=key, on_change=save, placeholder=prompt, label_visibility="collapsed")


def _offer_reopening(task: Task, change: Callable[..., bool]) -> None:
    if len(task.finished) > 1:
        notice("Finished. The others' sequences are now open to you below, so yours is final.", "success")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        notice("Finished and saved.", "success")
        if st.button("Reopen"):
            change(lambda label: replace(label, status="open"))
            st.rerun()


def _positions(file: GraphFile, titles: tuple[str, ...]) -> tuple[int, ...]:
    known = [topic.title for topic in file.graph.topics]
    return tuple(map(known.index, titles))


def _suggested(file: GraphFile, label: Label) -> list[str]:
    chosen = _positions(file, label.sequence)
    scores = (chosen_model() or shipped_model())(State(GraphFacts(file.graph), chosen))
    best = [topic for topic in np.argsort(-scores, kind="stable").tolist() if topic not in chosen]
    return [file.graph.topics[topic].title for topic in best[:_SUGGESTIONS]]


@lru_cache(maxsize=16)
def _map_of(file: GraphFile, titles: tuple[str, ...]) -> TopicMap:
    return map_of_graph(file, connect(file.graph, _positions(file, titles)))
