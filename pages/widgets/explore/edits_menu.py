"""The Edits menu: the user's own topics, and every edit with its Undo."""

import streamlit as st

from topicscope.core.analysis.history import describe_edits
from topicscope.core.analysis.own_topics import outside_scheme
from topicscope.core.library.collections import list_edits, undo_edit
from topicscope.core.library.opening import open_collection, unedited_collection
from topicscope.core.summary.topic_map import TopicMap
from topicscope.core.text.messages import counted

from ..text import caption, paragraph
from .paper_results import show_paged
from .state import Exploration

_EDITS_PER_PAGE = 8


def edits_menu(here: Exploration, topic_map: TopicMap) -> None:
    def open_dialog(kind: str) -> None:
        st.session_state.edits_menu, here.dialog = False, (kind, "")

    edits = list_edits(here.id)
    label = f"Edits ({len(edits)})" if edits else "Edits"
    menu = st.popover(label, icon=":material/history:", key="edits_menu", on_change="rerun")
    with menu, st.container(width=460, gap="xsmall"):
        with st.container(horizontal=True, gap="xsmall"):
            st.button("New topic…", icon=":material/add:", on_click=open_dialog, args=("new_topic",))
            st.button(
                "Import a codebook…", icon=":material/upload:", on_click=open_dialog, args=("codebook",)
            )
        if topic_map.revision.scheme:
            _offer_papers_outside(here, topic_map)
        if not edits:
            caption(
                "Click a topic to pin, hide, rename, move or merge it, or open a paper to correct its topics. "
                "Edits are saved with the collection, and each can be undone here."
            )
        elif menu.open:
            _show_history(here)


def _offer_papers_outside(here: Exploration, topic_map: TopicMap) -> None:
    outside = outside_scheme(topic_map)

    def list_them() -> None:
        st.session_state.edits_menu = False
        ids = (topic_map.papers[position].id for position in outside)
        here.list_papers("Outside my topics", ids, "Move the slider on for the themes that your topics miss.")

    label = f"{counted(len(outside))} outside my topics"
    st.button(label, type="tertiary", icon=":material/list:", on_click=list_them, disabled=not len(outside))


def _show_history(here: Exploration) -> None:
    edits, unapplied = list_edits(here.id), open_collection(here.id).revision.unapplied
    numbers, sentences = list(edits), describe_edits(list(edits.values()), unedited_collection(here.id))

    def show(position: int) -> None:
        with st.container(horizontal=True, vertical_alignment="center"):
            with st.container(gap=None):
                paragraph(sentences[position])
                if position in unapplied:
                    caption("No effect now: the map has changed since.")
            st.button(
                "Undo", f"undo_{numbers[position]}", on_click=undo_edit, args=(here.id, numbers[position])
            )

    show_paged(range(len(numbers))[::-1], _EDITS_PER_PAGE, "edits", show)
