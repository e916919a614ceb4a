"""Telling a user what became of a topic that they look for."""

import streamlit as st

from topicscope.core.analysis.whereabouts import whereabouts
from topicscope.core.library.collections import list_edits
from topicscope.core.library.opening import unedited_collection

from ..text import paragraph
from .state import Exploration


def ask_about_a_topic(here: Exploration) -> None:
    name = st.text_input(
        "Missing a topic? Type its name to learn what became of it", key="gone_topic", width=480
    )
    if name.strip() and (title := show_fate(here, name)):
        st.button("Show its papers", on_click=here.select, args=(title,))


def show_fate(here: Exploration, name: str) -> str | None:
    """Gives the title of the topic that now holds the name, if there is one."""
    edits = list(list_edits(here.id).values())
    answer, title = whereabouts(name, unedited_collection(here.id), edits, here.topic_map, here.size)
    paragraph(answer)
    return title
