"""Choosing a paper, and what it has and lacks."""

from collections.abc import Sequence
from html import escape
from math import ceil

import streamlit as st

from topicscope.core.analysis.find import find_papers
from topicscope.core.papers.paper import Paper

from ..address import in_address, number_in_address
from ..text import as_label, caption, heading
from .cards import short_title, show_covered, show_missing
from .study import Study

_PAPERS_LISTED = 50


def show_papers(study: Study) -> None:
    listed, chosen = st.columns([2, 5], gap="medium")
    with listed:
        position = choose_paper(study)
    if position is not None:
        with chosen:
            show_one(study, position)


def show_one(study: Study, position: int) -> None:
    with st.spinner("Comparing with the background"):
        (advice,) = study.advisor.advise(papers=[position])
    with st.container(key="missing_list", gap="xsmall"):
        show_text(advice.paper)
        show_missing(
            advice, study.topics((topic.title for topic in advice.missing), study.provider), study.wiki
        )
        show_covered(study, advice)


def show_text(paper: Paper, unfolded: bool = False) -> None:
    heading(paper.title or short_title(paper), 3)
    if paper.abstract:
        st.html(
            f'<details class="ts-abstract"{" open" * unfolded}><summary>{escape(paper.abstract)}</summary></details>'
        )


def choose_paper(study: Study) -> int | None:
    """The position of the paper that is picked from a list, or None where the search finds none."""
    papers = study.topic_map.papers
    typed = st.text_input(
        "Find a paper",
        key=f"find_{study.key}",
        placeholder="Find a paper",
        label_visibility="collapsed",
        icon=":material/search:",
        persist_state="page",
    )
    found = find_papers(study.topic_map, typed) if typed.strip() else range(len(papers))
    if not found:
        caption("No paper holds all of these words.")
        return None
    place = st.container(key="missing_papers", height=470, border=False)
    opened = (number_in_address("paper", 1, len(papers)) or 1) - 1
    shown = one_page(found, _PAPERS_LISTED, f"papers_{study.key}_{typed}", opened)
    numbers = [position + 1 for position in shown]
    number: int = place.radio(
        "Paper",
        numbers,
        # A radio button is known by its label, so two papers of one title need their numbers.
        format_func=lambda number: as_label(f"{number}. {short_title(papers[number - 1])}"),
        label_visibility="collapsed",
        width="stretch",
        **in_address("paper", numbers),
    )
    return number - 1


def one_page(positions: Sequence[int], most: int, key: str, opened: int = 0) -> Sequence[int]:
    """The positions on the page that the user has turned to, at first the one that holds `opened`."""
    pages = ceil(len(positions) / most)
    if pages <= 1:
        return positions
    size = ceil(len(positions) / pages)  # so that the last page is not nearly empty
    pages = ceil(len(positions) / size)
    first = positions.index(opened) // size + 1 if opened in positions else 1
    page = st.pagination(
        pages, default=first, max_visible_pages=5, key=f"page_{key}_{pages}", persist_state="page"
    )
    return positions[(page - 1) * size : page * size]
