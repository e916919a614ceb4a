"""The Missing topics page: what each paper, the whole collection or a draft leaves out."""

from dataclasses import replace

import streamlit as st

from topicscope.core.library.collections import list_collections
from topicscope.core.library.opening import open_collection
from topicscope.core.missing.api import COLLECTION, WIKIPEDIA
from topicscope.core.missing.methods import METHODS
from topicscope.core.missing.table import advice_csv
from topicscope.core.text.messages import counted, file_name
from topicscope.pages.widgets.current import Current, current_collection
from topicscope.pages.widgets.frame import failures_shown, page
from topicscope.pages.widgets.missing.cards import add_style
from topicscope.pages.widgets.missing.draft import show_draft
from topicscope.pages.widgets.missing.gaps import show_gaps
from topicscope.pages.widgets.missing.heat_map import show_heat_map
from topicscope.pages.widgets.missing.papers import show_papers
from topicscope.pages.widgets.missing.rating import show_rating
from topicscope.pages.widgets.missing.study import Study
from topicscope.pages.widgets.text import caption, heading, notice

VIEWS = {
    "Paper by paper": show_papers,
    "Heat map": show_heat_map,
    "Mentioned by none": show_gaps,
    "Check my draft": show_draft,
    "Rate suggestions": show_rating,
}


def choose_background(current: Current) -> str:
    names = {COLLECTION: "The collection itself", WIKIPEDIA: "Wikipedia"} | {
        entry.id: f"{number}. {entry.name} · {counted(entry.paper_count)}"
        for number, entry in enumerate(list_collections(), 1)
        if entry.id != current.id
    }
    key = f"background_{current.id}"
    return st.selectbox("Compare with", names, format_func=names.__getitem__, key=key, width=250)


def choose_study(current: Current, background: str, method: str) -> Study | None:
    study = replace(Study.offline(current.topic_map), method=method)
    if background == WIKIPEDIA:
        return study.against_wikipedia()
    return study if background == COLLECTION else replace(study, background=open_collection(background))


def offer_download(study: Study) -> None:
    st.download_button(
        "Download CSV",
        lambda: advice_csv(study.advisor.advise(explained=True)),
        file_name(study.topic_map.provenance.name, "-missing-topics.csv"),
        "text/csv",
        on_click="ignore",
        icon=":material/download:",
    )


def show_collection(current: Current) -> None:
    topic_map = current.topic_map
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        with st.container(gap=None):
            heading(f"Missing topics: {topic_map.provenance.name}")
            caption(f"What each of {counted(len(topic_map.papers))} leaves out, and texts like it discuss.")
        background = choose_background(current)
        method = st.selectbox("Method", METHODS, format_func=lambda name: METHODS[name].label, width=200)
        download = st.container(width="content")
    if not topic_map.papers:
        notice("Every paper of this collection is excluded. Undo that on the Explore page.", "warning")
    elif study := choose_study(current, background, method):
        for tab, show in zip(
            st.tabs(list(VIEWS), key="view", on_change="rerun"), VIEWS.values(), strict=True
        ):
            if tab.open:
                with tab, failures_shown():
                    show(study)
        with download:
            offer_download(study)


with page("Missing topics"):
    add_style()
    show_collection(current_collection())
