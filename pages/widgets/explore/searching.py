"""The search box. It only writes the URL, and the URL starts the search, so that a search can be shared."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from topicscope.core.errors import TopicScopeError
from topicscope.core.net.errors import NoConnection
from topicscope.core.papers.intake import Intake, from_search
from topicscope.core.papers.provenance import Provenance, SearchOptions
from topicscope.core.papers.search import SOURCES
from topicscope.core.wikipedia.choice import NONE, choose_provider, default_choice

from ..frame import progress_bar
from ..privacy import ask_contact
from ..text import notice
from .mapping import map_and_open


class _Failure(NamedTuple):
    query: str
    options: SearchOptions
    error: TopicScopeError
    found: str
    """What the search found, if it was Wikipedia that failed."""


def search_box(shown: Provenance | None = None) -> None:
    """Filled in with the search in the URL, or with the one behind the map that is shown."""
    options = shown.search or SearchOptions() if shown else _options(st.query_params)
    query = (shown.query if shown.search else "") if shown else st.query_params.get("q", "")
    with st.form("search", border=False), st.container(horizontal=True, gap="xsmall"):
        typed = st.text_input(
            "Search for papers",
            query,
            placeholder="A field or a question, such as feature selection",
            label_visibility="collapsed",
            icon=":material/search:",
        )
        submitted = st.form_submit_button("Search", type="secondary" if shown else "primary")
        with st.popover("Options"):
            chosen = _choose_options(options)
    if submitted and typed.strip():
        changed = {
            name: value for name, value in asdict(chosen).items() if value != getattr(SearchOptions, name)
        }
        st.session_state.pop("failed_search", None)
        st.query_params.from_dict({"q": typed.strip(), **changed})
        st.rerun()


def run_requested_search() -> None:
    """Search for the query in the URL and open its map. After a failure, wait to be asked again."""
    query, options = st.query_params.get("q", "").strip(), _options(st.query_params)
    if not query:
        return
    failure: _Failure | None = st.session_state.get("failed_search")
    if failure and (failure.query, failure.options) != (query, options):
        failure = None
    place, question = st.empty(), st.container()
    if not (failure and isinstance(failure.error, NoConnection)):
        with question:
            ask_contact()  # an answer restarts the work, which goes on from the cache
    wikipedia = _offer_ways_on(place, failure) if failure else default_choice()
    if wikipedia is None:
        return
    st.session_state.pop("failed_search", None)
    intake: Intake | None = None
    try:
        with place.container(), progress_bar() as progress:
            progress("Searching for papers", None)
            intake = from_search(query, options, progress)
            map_and_open(intake, choose_provider(wikipedia), progress)
    except TopicScopeError as error:
        found = intake.origin.report[0] if intake and wikipedia != NONE else ""
        st.session_state.failed_search = _Failure(query, options, error, found)
        st.rerun()


def _offer_ways_on(place: DeltaGenerator, failure: _Failure) -> str | None:
    """The Wikipedia to try again with, or None until the user asks for that."""
    with place.container():
        notice(f"Found {failure.found} {failure.error}" if failure.found else str(failure.error), "error")
        with st.container(horizontal=True):
            again = st.button("Try again")
            without = bool(failure.found) and st.button("Map these papers without Wikipedia")
    if again or without:
        place.empty()
    return NONE if without else default_choice() if again else None


def _choose_options(options: SearchOptions) -> SearchOptions:
    services = ["", *SOURCES]
    service = st.radio(
        "Source",
        services,
        services.index(options.service or ""),
        format_func=lambda name: SOURCES[name].label if name else "OpenAlex, or another if it is down",
    )
    limit = st.number_input("Papers", 20, 2000, options.limit, step=20)
    with st.container(horizontal=True):
        first = st.number_input("From year", 1000, 2999, options.first_year, placeholder="any")
        last = st.number_input("To year", 1000, 2999, options.last_year, placeholder="any")
    return SearchOptions(service or None, limit, first, last)


def _options(parameters: Mapping[str, str]) -> SearchOptions:
    def number(name: str, lowest: int, highest: int) -> int | None:
        typed = parameters.get(name, "")[:9]
        return min(max(int(typed), lowest), highest) if typed.isdecimal() else None

    service = parameters.get("service")
    return SearchOptions(
        service if service in SOURCES else None,
        number("limit", 20, 2000) or SearchOptions.limit,
        number("first_year", 1000, 2999),
        number("last_year", 1000, 2999),
    )
