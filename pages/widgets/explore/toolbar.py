"""The line above the map: its name, and the menus that find, filter and undo."""

from textwrap import shorten

import streamlit as st

from topicscope.core.analysis.edit import Edit
from topicscope.core.analysis.find import find_papers, find_topics
from topicscope.core.library.collections import list_edits, undo_edit
from topicscope.core.library.opening import unedited_collection
from topicscope.core.papers.provenance import NO_WIKIPEDIA, SearchOptions
from topicscope.core.summary.model import shipped_model
from topicscope.core.summary.topic_map import TopicMap
from topicscope.core.text.messages import counted

from ..text import as_label, caption, heading, paragraph
from .state import Exploration

_FOUND_SHOWN = 8
_NOTES_SHOWN = 170
"""In characters. More would push the map down the page."""


def show_title(here: Exploration, topic_map: TopicMap) -> None:
    provenance = topic_map.provenance
    if here.view.path:
        st.button("Back", icon=":material/arrow_back:", on_click=here.go_to, args=(here.view.path[:-1],))
    whole = provenance.report[0] if provenance.report else f"{counted(len(topic_map.papers))}."
    facts = [topic_map.revision.statement(len(topic_map.papers)) or whole]
    if provenance.search and (years := _years_searched(provenance.search)):
        facts.append(years)
    if provenance.wikipedia == NO_WIKIPEDIA and not provenance.look_ups_allowed:
        facts.append("Made without Wikipedia.")
    if provenance.model != shipped_model().name:
        facts.append(f"Grown by the model “{provenance.model}”.")
    facts.append(
        shorten(" ".join(provenance.notes), _NOTES_SHOWN, placeholder="… More under About this map.")
    )
    with st.container(gap=None):
        heading(provenance.name)
        caption(" ".join(facts))


def _years_searched(options: SearchOptions) -> str:
    limits = [
        f"{word} {year}" for word, year in (("from", options.first_year), ("to", options.last_year)) if year
    ]
    return f"Searched {' '.join(limits)}." if limits else ""


def find_menu(here: Exploration, topic_map: TopicMap) -> None:
    def choose(topic: str | None, paper: str | None) -> None:
        here.dialog = ("paper", paper) if paper else None
        if topic:
            here.select(topic)
        st.session_state.find = False

    menu = st.popover("Find", icon=":material/search:", key="find", on_change="rerun")
    with menu, st.container(width=420, gap="xxsmall"):
        typed = st.text_input("A topic, or words from a paper", live=True, key=f"find_{here.id}")
        if not (menu.open and typed.strip()):
            return
        topics, papers = find_topics(topic_map, typed), find_papers(topic_map, typed)
        caption(counted(len(topics), "topic"))
        for position in topics[:_FOUND_SHOWN]:
            topic, size = topic_map.graph.topics[position], len(topic_map.graph.papers_of(position))
            label = f"{as_label(topic.name)} · {size:,}"
            st.button(
                label, f"found_topic_{position}", type="tertiary", on_click=choose, args=(topic.title, None)
            )
        caption(counted(len(papers)) + (f", the first {_FOUND_SHOWN}" if len(papers) > _FOUND_SHOWN else ""))
        for position in papers[:_FOUND_SHOWN]:
            paper = topic_map.papers[position]
            label = as_label((paper.title or paper.abstract or paper.id)[:110])
            st.button(
                label, f"found_paper_{position}", type="tertiary", on_click=choose, args=(None, paper.id)
            )


def years_menu(here: Exploration) -> None:
    dates = [paper.year for paper in unedited_collection(here.id).papers]
    years = sorted({year for year in dates if year is not None})
    if len(years) < 2:
        return
    span, key = (years[0], years[-1]), f"years_{here.id}"
    first, last = (min(years, key=lambda year: abs(year - end)) for end in here.view.years or span)
    if st.session_state.get(key, span) != (first, last):
        st.session_state[key] = (first, last)

    def narrow() -> None:
        here.keep_years(None if st.session_state[key] == span else st.session_state[key])

    label = "{}–{}".format(*here.view.years) if here.view.years else "Years"
    with st.popover(label, icon=":material/date_range:", key="years_menu"), st.container(width=340):
        st.select_slider("Map only the papers from", years, span, key=key, on_change=narrow)
        if here.view.years:
            st.button("All years", on_click=here.keep_years, args=(None,))
        if undated := dates.count(None):
            caption(f"A narrower range leaves out {counted(undated)} with no year.")


def edits_menu(here: Exploration) -> None:
    edits = list_edits(here.id)
    label = f"Edits ({len(edits)})" if edits else "Edits"
    with st.popover(label, icon=":material/history:", key="edits_menu"), st.container(width=420):
        if not edits:
            paragraph("Click a topic to pin, hide, rename or merge it, or open a paper to correct its links.")
            caption("Edits are saved with the collection, and each can be undone here.")
            return
        titles = _titles_of_edited(here.id, list(edits.values()))
        for number, edit in reversed(edits.items()):
            with st.container(horizontal=True, vertical_alignment="center"):
                paragraph(edit.describe(titles))
                st.button("Undo", f"undo_{number}", on_click=undo_edit, args=(here.id, number))


def _titles_of_edited(id: str, edits: list[Edit]) -> dict[str, str]:
    wanted = {edit.papers[0] for edit in edits if edit.papers}
    return {paper.id: paper.title for paper in unedited_collection(id).papers if paper.id in wanted}
