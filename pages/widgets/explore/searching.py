"""The search box. It only writes the URL, and the URL starts the search, so that a search can be shared."""

from collections.abc import Mapping
from dataclasses import asdict

import streamlit as st

from core.errors import TopicScopeError
from core.intake import Intake, from_search
from core.papers.search import SOURCES
from core.topic_map import Provenance, SearchOptions
from core.wikipedia.choice import NONE, choose_provider

from ..frame import progress_bar
from ..text import notice
from .mapping import map_and_open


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
    request, message, papers_found = st.session_state.get("failed_search", (None, "", False))
    place, wikipedia = st.empty(), None
    if request == (query, options):
        with place.container():
            notice(message, "error")
            with st.container(horizontal=True):
                again = st.button("Try again")
                if papers_found and st.button("Map these papers without Wikipedia"):
                    again, wikipedia = True, NONE
        if not again:
            return
        place.empty()
    intake: Intake | None = None
    try:
        with progress_bar() as progress:
            progress("Searching for papers", None)
            intake = from_search(query, options, progress)
            st.session_state.pop("failed_search", None)
            map_and_open(intake, choose_provider(wikipedia), progress)
    except TopicScopeError as error:
        st.session_state.failed_search = ((query, options), str(error), bool(intake and intake.papers))
        st.rerun()


def _choose_options(options: SearchOptions) -> SearchOptions:
    services = [None, *SOURCES]
    service = st.radio(
        "Source",
        services,
        services.index(options.service),
        format_func=lambda name: SOURCES[name].label if name else "OpenAlex, or another if it is down",
    )
    limit = st.number_input("Papers", 20, 2000, options.limit, step=20)
    with st.container(horizontal=True):
        first = st.number_input("From year", 1000, 2999, options.first_year, placeholder="any")
        last = st.number_input("To year", 1000, 2999, options.last_year, placeholder="any")
    return SearchOptions(service, limit, first, last)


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
