"""The Find menu: topics and papers by a few words or a Boolean search."""

import streamlit as st

from topicscope.core.analysis.find import as_query, find_papers, find_topics
from topicscope.core.summary.topic_map import TopicMap
from topicscope.core.text.messages import counted

from ..text import as_label, caption
from .fate import show_fate
from .paper_results import paper_label, show_paged
from .state import Dialog, Exploration

_TOPICS_PER_PAGE, _PAPERS_PER_PAGE = 4, 6


def find_menu(here: Exploration, topic_map: TopicMap) -> None:
    menu = st.popover("Find", icon=":material/search:", key="find", on_change="rerun")
    with menu, st.container(width=480, gap="xsmall"):
        typed = st.text_input("A topic, or words from a paper", live=True, key=f"find_{here.id}").strip()
        if not typed:
            caption('Also searches such as cost* AND (child OR "young people") NOT mice.')
        elif menu.open:
            _show_topics(here, topic_map, typed)
            _show_papers(here, topic_map, typed)


def _show_topics(here: Exploration, topic_map: TopicMap, typed: str) -> None:
    def select(title: str) -> None:
        st.session_state.find = False
        here.select(title)

    def show(position: int) -> None:
        topic, size = topic_map.graph.topics[position], len(topic_map.graph.papers_of(position))
        label = f"{as_label(topic.name)} :gray[{counted(size)}]"
        st.button(label, f"found_topic_{position}", type="tertiary", on_click=select, args=(topic.title,))

    topics = find_topics(topic_map, typed)
    if topics:
        caption(counted(len(topics), "topic"))
        show_paged(topics, _TOPICS_PER_PAGE, f"found_topics_{typed}", show)
    elif as_query(typed) != typed:
        show_fate(here, typed)


def _show_papers(here: Exploration, topic_map: TopicMap, typed: str) -> None:
    papers = [topic_map.papers[position] for position in find_papers(topic_map, typed)]

    def open_dialog(dialog: Dialog) -> None:
        st.session_state.find, here.dialog = False, dialog

    def list_all() -> None:
        st.session_state.find = False
        here.list_papers(f"Papers that match {typed}", (paper.id for paper in papers))

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        caption(counted(len(papers)))
        if papers:
            st.button("List them", on_click=list_all, help="Beside the map, with abstracts and stars")
            st.button("Make a topic…", on_click=open_dialog, args=(("topic_from_find", typed),))
    show_paged(
        papers,
        _PAPERS_PER_PAGE,
        f"found_papers_{typed}",
        lambda paper: st.button(
            paper_label(paper),
            f"found_{paper.id}",
            type="tertiary",
            on_click=open_dialog,
            args=(("paper", paper.id),),
        ),
    )
