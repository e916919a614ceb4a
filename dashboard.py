"""The Explore page, and Streamlit's entry point."""

from functools import partial

import streamlit as st

from topicscope.core.errors import TopicScopeError
from topicscope.core.library.models import chosen_model
from topicscope.core.library.stored_marks import load_marks
from topicscope.core.summary.topic_map import TopicMap
from topicscope.pages.widgets.address import in_address
from topicscope.pages.widgets.explore.about import show_about
from topicscope.pages.widgets.explore.downloads import export_menu
from topicscope.pages.widgets.explore.edits_menu import edits_menu
from topicscope.pages.widgets.explore.fate import ask_about_a_topic
from topicscope.pages.widgets.explore.find_menu import find_menu
from topicscope.pages.widgets.explore.full_graph import show_full_graph
from topicscope.pages.widgets.explore.map_area import receive_map_messages, show_dialog, show_map_area
from topicscope.pages.widgets.explore.outdated import offer_to_map_again
from topicscope.pages.widgets.explore.overlap import show_overlap
from topicscope.pages.widgets.explore.searching import run_requested_search, search_box
from topicscope.pages.widgets.explore.start import show_start
from topicscope.pages.widgets.explore.state import Exploration
from topicscope.pages.widgets.explore.toolbar import show_title, years_menu
from topicscope.pages.widgets.explore.trends import show_trends
from topicscope.pages.widgets.explore.waiting import show_waiting
from topicscope.pages.widgets.frame import failures_shown, page, scroll_to
from topicscope.pages.widgets.text import notice

TABS = {
    "trends": "Trends",
    "overlap": "Overlap",
    "graph": "The full graph, and how it was built",
    "about": "About this map",
}


def show_collection(id: str) -> None:
    try:
        here = Exploration.from_address(id)
        topic_map = here.topic_map
    except TopicScopeError as error:
        show_start(failure=str(error))
        return
    with st.container(horizontal=True, gap="xsmall"):
        search_box(topic_map.provenance)
        st.button("Upload papers", icon=":material/upload:", on_click=st.query_params.clear)
    search_place = st.container(key="optional_search")
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        show_title(here, topic_map)
        find_menu(here, topic_map)
        years_menu(here)
        edits_menu(here, topic_map)
        export_place = st.container(width="content")
    with st.container(key="optional_notices"):
        chosen_model(warn=partial(notice, kind="warning"))
        offer_to_map_again(id)
    show_waiting(id, topic_map)
    if topic_map.summary.sequence:
        marks = load_marks(id)
        size, selected = show_map_area(here, topic_map, marks)
        with export_place:
            export_menu(topic_map, size, selected, marks)
        show_tab(here, topic_map, size)
    else:
        notice("Nothing is left to map. Widen the years, go back, or undo an edit.", "warning")
    show_dialog(here, topic_map)
    with search_place:  # last, so that the map stays usable while a search runs
        run_requested_search()


def show_tab(here: Exploration, topic_map: TopicMap, size: int) -> None:
    tab = st.segmented_control(
        "More about the map",
        TABS,
        format_func=TABS.__getitem__,
        label_visibility="collapsed",
        **in_address("tab", [None, *TABS]),
    )
    with st.container(key="optional_tab"), failures_shown():
        if tab == "trends":
            show_trends(topic_map, size)
        elif tab == "overlap":
            show_overlap(here, topic_map, size)
        elif tab == "graph":
            ask_about_a_topic(here)
            show_full_graph(topic_map)
        elif tab == "about":
            show_about(here.id, topic_map)
    was_open, st.session_state.open_tab = st.session_state.get("open_tab", tab), tab
    if tab and not was_open:
        scroll_to("address_tab")


with page("Explore"):
    receive_map_messages()
    if collection := st.query_params.get("collection"):
        show_collection(collection)
    else:
        show_start()
