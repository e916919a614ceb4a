"""What the buttons beside a topic or a paper do."""

from collections.abc import Callable
from typing import Literal

import streamlit as st

from topicscope.core.analysis.edit import Edit
from topicscope.core.analysis.edit_checks import check_edit
from topicscope.core.analysis.editor import papers_phrase
from topicscope.core.graph.find_topic import find_topic
from topicscope.core.graph.topic_graph import Topic
from topicscope.core.library.opening import open_collection
from topicscope.core.library.stored_marks import load_marks, set_topic_note
from topicscope.core.summary.topic_map import TopicMap

from ..frame import failures_shown
from ..map_view import MapEvent
from . import own_topic_dialogs, topic_dialogs
from .paper import show_paper
from .state import Exploration
from .topic_dialogs import paper_ids, save_checked

_WIKIPEDIA = ("article", "category")
_BELOW_ROOT = (*_WIKIPEDIA, "phrase", "own")
_ANY = (*_BELOW_ROOT, "root")

TOPIC_ACTIONS = (
    ("doubtful", "Doubtful papers…", ("own",)),
    ("open", "Open as map", _ANY),
    ("search", "Search for it", _ANY),
    ("redefine", "Change how it finds papers…", ("own",)),
    ("pin", "Pin to the top", (*_WIKIPEDIA, "phrase")),
    ("hide", "Hide", _ANY),
    ("rename", "Rename…", _ANY),
    ("move", "Move under…", _BELOW_ROOT),
    ("merge", "Merge into…", _BELOW_ROOT),
    ("wrong_meaning", "Wrong meaning", (*_WIKIPEDIA, "root")),
    ("exclude_all", "Exclude its papers", _BELOW_ROOT),
)
"""The id, the label, and the kinds of topic that it is offered for. The first topic is of the kind "root"."""
PAPER_ACTIONS = (
    ("paper", "Its topics and missing topics…"),
    ("topic_from_paper", "Make a topic like this…"),
    ("exclude", "Exclude"),
)

_Body = Callable[[Exploration, TopicMap, str], None]
_DIALOGS: dict[str, tuple[str, Literal["small", "medium", "large"], _Body]] = {
    "paper": ("Paper", "large", show_paper),
    "rename": ("Rename a topic", "small", topic_dialogs.show_rename),
    "merge": ("Merge two topics", "small", topic_dialogs.show_merge),
    "move": ("Move a topic", "small", topic_dialogs.show_move),
    "exclude_all": ("Exclude a topic's papers", "small", topic_dialogs.show_exclusion),
    "new_topic": ("New topic", "large", own_topic_dialogs.show_new_topic),
    "topic_from_find": ("New topic", "large", own_topic_dialogs.show_topic_from_find),
    "topic_from_paper": ("New topic", "large", own_topic_dialogs.show_topic_from_paper),
    "redefine": ("Change a topic", "large", own_topic_dialogs.show_redefinition),
    "doubtful": ("Doubtful papers", "large", own_topic_dialogs.show_doubtful),
    "codebook": ("Import a codebook", "medium", own_topic_dialogs.show_codebook),
}


def handle(here: Exploration, topic_map: TopicMap, event: MapEvent) -> None:
    title = event.topic or ""
    if event.paper is not None:
        if event.action == "exclude":
            here.edit(Edit("exclude", papers=(event.paper,)))
        here.dialog = (event.action, event.paper)
    elif find_topic(topic_map.graph, title) is None:
        return
    elif event.action in ("pin", "hide"):
        save_checked(here, Edit("pin" if event.action == "pin" else "hide", title))
    elif event.action == "wrong_meaning":
        _correct_meaning(here, title)
    elif event.action == "exclude_all" and (
        (shown := paper_ids(topic_map, title)) == paper_ids(open_collection(here.id), title)
    ):
        if shown:
            here.edit(Edit("exclude", title, papers=shown))
    else:
        here.dialog = (event.action, title)


def _correct_meaning(here: Exploration, title: str) -> None:
    whole = open_collection(here.id)
    if (topic := find_topic(whole.graph, title)) is None:
        return
    phrase = papers_phrase(whole, topic)
    edit = Edit("wrong_meaning", title, phrase)
    check_edit(whole, edit)
    if note := load_marks(here.id).note_on_topic(whole.graph.topics[topic]):
        set_topic_note(here.id, Topic(phrase), note)  # a copy, so that Undo finds it too
    here.edit(edit, select=phrase)


def show_open_dialog(here: Exploration, topic_map: TopicMap) -> None:
    def close() -> None:
        here.dialog = None

    if here.dialog is None:
        return
    kind, subject = here.dialog
    title, width, body = _DIALOGS[kind]

    @st.dialog(title, width=width, on_dismiss=close)
    def dialog() -> None:
        with failures_shown():
            body(here, topic_map, subject)

    dialog()
