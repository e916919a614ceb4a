"""The Explore page, and Streamlit's entry point."""

import streamlit as st

from topicscope.core.library.opening import open_collection
from topicscope.pages.widgets.explore.about import show_about
from topicscope.pages.widgets.explore.actions import PAPER_ACTIONS, TOPIC_ACTIONS, handle, show_open_dialog
from topicscope.pages.widgets.explore.downloads import export_menu
from topicscope.pages.widgets.explore.full_graph import show_full_graph
from topicscope.pages.widgets.explore.searching import search_box
from topicscope.pages.widgets.explore.start import show_start
from topicscope.pages.widgets.explore.state import Exploration
from topicscope.pages.widgets.explore.toolbar import edits_menu, find_menu, show_title, years_menu
from topicscope.pages.widgets.explore.trends import show_trends
from topicscope.pages.widgets.frame import page
from topicscope.pages.widgets.map_view import show_map
from topicscope.pages.widgets.text import notice


def show_collection(id: str) -> None:
    here = Exploration.of(id)
    topic_map = open_collection(id, here.view)
    with st.container(horizontal=True, gap="xsmall"):
        search_box(topic_map.provenance)
        st.button("Upload papers", icon=":material/upload:", on_click=st.query_params.clear)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        show_title(here, topic_map)
        find_menu(here, topic_map)
        years_menu(here)
        edits_menu(here)
        export_place = st.container(width="content")
    if not topic_map.summary.sequence:
        notice("Nothing is left to map. Widen the years, go back, or undo an edit.", "warning")
        return

    state = show_map(
        topic_map,
        key=here.map_key,
        select=here.take_selection(),
        reasons=here.reasons(topic_map),
        topic_actions=TOPIC_ACTIONS,
        paper_actions=PAPER_ACTIONS,
    )
    if state.event:
        handle(here, topic_map, state.event)
    show_open_dialog(here, topic_map)
    with export_place:
        export_menu(topic_map, state.size, state.selected)

    if (trends := st.expander("Trends", key="trends", on_change="rerun")).open:
        with trends:
            show_trends(topic_map, state.size)
    if (graph := st.expander("The full graph, and how it was built", key="graph", on_change="rerun")).open:
        with graph:
            show_full_graph(topic_map)
    if (about := st.expander("About this map", key="about", on_change="rerun")).open:
        with about:
            show_about(id, topic_map)


with page("Explore"):
    if collection := st.query_params.get("collection"):
        show_collection(collection)
    else:
        show_start()
