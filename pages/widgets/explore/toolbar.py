"""The line above the map: its name, which part of the collection it shows, and the choice of years."""

import re

import streamlit as st

from topicscope.core.library.opening import unedited_collection
from topicscope.core.papers.provenance import NO_WIKIPEDIA, SearchOptions
from topicscope.core.summary.model import shipped_model
from topicscope.core.summary.topic_map import TopicMap
from topicscope.core.text.messages import counted

from ..text import caption, heading
from .state import Exploration

_NOTES_SHOWN = 200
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
    with st.container(gap=None):
        heading(provenance.name)
        caption(" ".join([*facts, _in_brief(provenance.notes)]))


def _in_brief(notes: tuple[str, ...]) -> str:
    if len(whole := " ".join(notes)) <= _NOTES_SHOWN:
        return whole
    first_clauses = (re.split(r"[:.](?: |$)", note)[0] for note in notes[:2])
    return ". ".join([*first_clauses, "See About this map."])


def _years_searched(options: SearchOptions) -> str:
    limits = [
        f"{word} {year}" for word, year in (("from", options.first_year), ("to", options.last_year)) if year
    ]
    return f"Searched {' '.join(limits)}." if limits else ""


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
