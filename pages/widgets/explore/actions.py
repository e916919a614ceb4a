"""What the buttons beside a topic or a paper do."""

import streamlit as st

from topicscope.core.analysis.edit import Edit
from topicscope.core.errors import TopicScopeError
from topicscope.core.graph.lookup import find_topic
from topicscope.core.graph.title_words import bare_title
from topicscope.core.summary.topic_map import TopicMap

from ..frame import failures_shown
from ..map_view import MapEvent
from ..text import caption, paragraph
from .paper import show_paper
from .state import Exploration

TOPIC_ACTIONS = (
    ("open", "Open as map"),
    ("search", "Search for it"),
    ("pin", "Pin to the top"),
    ("hide", "Hide"),
    ("rename", "Rename…"),
    ("merge", "Merge into…"),
    ("exclude_all", "Exclude its papers"),
)
PAPER_ACTIONS = (("paper", "Its topics and missing topics"), ("exclude", "Exclude"))


def handle(here: Exploration, topic_map: TopicMap, event: MapEvent) -> None:
    graph, title = topic_map.graph, event.topic or ""
    if event.paper is not None:
        if event.action == "exclude":
            here.edit(Edit("exclude", papers=(event.paper,)))
        here.dialog = ("paper", event.paper)
    elif (topic := find_topic(graph, title)) is None:
        return
    elif event.action == "open":
        here.go_to((*here.view.path, title))
        st.rerun()
    elif event.action == "search":
        st.query_params.from_dict({"q": bare_title(graph.topics[topic].name)})
        st.rerun()
    elif event.action == "exclude_all":
        here.edit(
            Edit("exclude", title, papers=tuple(topic_map.papers[row].id for row in graph.papers_of(topic)))
        )
    elif event.action in ("pin", "hide"):
        here.edit(Edit("pin" if event.action == "pin" else "hide", title))
    else:
        here.dialog = (event.action, title)


def show_open_dialog(here: Exploration, topic_map: TopicMap) -> None:
    def close() -> None:
        here.dialog = None

    if here.dialog is None:
        return
    kind, subject = here.dialog
    title, body = {
        "paper": ("Paper", show_paper),
        "rename": ("Rename a topic", _rename),
        "merge": ("Merge two topics", _merge),
    }[kind]

    @st.dialog(title, width="large" if kind == "paper" else "small", on_dismiss=close)
    def dialog() -> None:
        with failures_shown():
            body(here, topic_map, subject)

    dialog()


def _rename(here: Exploration, topic_map: TopicMap, title: str) -> None:
    with st.form("rename", border=False):
        paragraph(f"A new name for {title}, in this collection and its exports.")
        name = " ".join(st.text_input("New name", max_chars=120).split())
        if st.form_submit_button("Rename", type="primary") and name:
            if any(topic.name == name and topic.title != title for topic in topic_map.graph.topics):
                raise TopicScopeError(
                    f"Another topic is named {name}. Merge the two, or choose another name."
                )
            here.dialog = None
            here.edit(Edit("rename", title, name))


def _merge(here: Exploration, topic_map: TopicMap, title: str) -> None:
    topics, shown = topic_map.graph.topics, topic_map.summary.sequence
    names = {topics[position].title: topics[position].name for position in (*shown, *range(len(topics)))}
    paragraph(f"Merge {names.pop(title, title)} into:")
    into = st.selectbox(
        "Topic", names, index=None, format_func=names.__getitem__, label_visibility="collapsed"
    )
    caption("The topic that you choose keeps its name and gains the other's papers and subtopics.")
    if st.button("Merge", type="primary", disabled=into is None) and into:
        here.dialog, here.wanted_topic = None, into
        here.edit(Edit("merge", title, into))
