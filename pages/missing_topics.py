"""The Missing topics page: what each paper, the whole collection or a draft leaves out."""

from dataclasses import replace
from functools import partial

import streamlit as st

from topicscope.core.library.collections import list_collections
from topicscope.core.library.opening import open_collection
from topicscope.core.missing.advice import TABLE_HEADER, table_rows
from topicscope.core.missing.advisor import COLLECTION, METHODS, WIKIPEDIA
from topicscope.core.render.escaping import spreadsheet_csv
from topicscope.core.text.messages import counted, file_name
from topicscope.pages.widgets.address import in_address
from topicscope.pages.widgets.current import Current, current_collection
from topicscope.pages.widgets.frame import failures_shown, page
from topicscope.pages.widgets.missing.cards import add_style
from topicscope.pages.widgets.missing.draft import show_draft
from topicscope.pages.widgets.missing.gaps import show_gaps
from topicscope.pages.widgets.missing.heat_map import show_heat_map
from topicscope.pages.widgets.missing.papers import show_papers
from topicscope.pages.widgets.missing.rating import receive_ratings, show_rating
from topicscope.pages.widgets.missing.study import Study
from topicscope.pages.widgets.text import caption, heading, notice


def choose_background(current: Current) -> str:
    names = {COLLECTION: "The collection itself", WIKIPEDIA: "Wikipedia"} | {
        saved.id: f"{number}. {saved.name} · {counted(saved.paper_count)}"
        for number, saved in enumerate(list_collections(), 1)
        if saved.id != current.id
    }
    tied = in_address("background", names)
    return str(st.selectbox("Compare with", names, format_func=names.__getitem__, width=250, **tied))


def choose_study(current: Current, background: str, method: str) -> Study | None:
    study = replace(Study.offline(current.topic_map), method=method)
    if background == WIKIPEDIA:
        return study.against_wikipedia()
    return study if background == COLLECTION else replace(study, background=open_collection(background))


def offer_download(study: Study) -> None:
    st.download_button(
        "Download CSV",
        lambda: spreadsheet_csv([TABLE_HEADER, *table_rows(study.advisor.advise())]),
        file_name(study.topic_map.provenance.name, "-missing-topics.csv"),
        "text/csv",
        on_click="ignore",
        icon=":material/download:",
    )


def show_tabs(study: Study, saved_clicks: list[str]) -> None:
    views = {
        "Paper by paper": partial(show_papers, study),
        "Heat map": partial(show_heat_map, study),
        "Mentioned by none": partial(show_gaps, study),
        "Check my draft": partial(show_draft, study),
        "Rate suggestions": partial(show_rating, study, saved_clicks),
    }
    for tab, show in zip(st.tabs(list(views), **in_address("tab", views)), views.values(), strict=True):
        if tab.open:
            with tab, failures_shown():
                show()


def show_collection(current: Current, saved_clicks: list[str]) -> None:
    topic_map = current.topic_map
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        with st.container(gap=None):
            heading(f"Missing topics: {topic_map.provenance.name}")
            caption(f"What each of {counted(len(topic_map.papers))} leaves out, and texts like it discuss.")
        background = choose_background(current)
        tied = in_address("method", METHODS)
        method = st.selectbox("Method", METHODS, format_func=METHODS.__getitem__, width=210, **tied)
        download = st.container(width="content")
    if not topic_map.papers:
        notice("Every paper of this collection is excluded. Undo that on the Explore page.", "warning")
    elif study := choose_study(current, background, method):
        with download:
            offer_download(study)
        show_tabs(study, saved_clicks)


with page("Missing topics"):
    add_style()
    clicks = receive_ratings()
    show_collection(current_collection(), clicks)
