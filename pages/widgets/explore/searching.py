"""The search box, and the search that it starts.

A search under way is no step in the browser's history, so Back leads from one map to the map before.
A link with `?q=` and no collection starts a search too.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal

import streamlit as st

from topicscope.core.errors import TopicScopeError
from topicscope.core.graph.find_topic import find_topic
from topicscope.core.graph.names import bare_title
from topicscope.core.library.collections import SavedCollection, list_collections, list_edits
from topicscope.core.papers.intake import from_search
from topicscope.core.papers.provenance import Provenance, SearchOptions
from topicscope.core.text.messages import counted
from topicscope.core.wikipedia.choice import provider_for

from ..frame import progress_bar
from ..privacy import ask_to_search
from ..text import notice
from .mapping import map_and_open, open_saved
from .search_options import choose_options, options_from
from .state import Exploration


def _place() -> tuple[str | None, str | None]:
    return st.query_params.get("collection"), st.query_params.get("q")


@dataclass
class _Search:
    """Kept in the session until it ends, since any click restarts the page."""

    query: str
    options: SearchOptions
    place: tuple[str | None, str | None] = field(default_factory=_place)
    """Where it was asked for. Leaving that map ends it."""
    is_repeat_wanted: bool = False
    failure: str = ""


def search_box(shown: Provenance | None = None) -> None:
    """Filled in with the search behind the map that is shown, or else with the one in the address."""
    query, options = st.query_params.get("q", ""), options_from(st.query_params)
    if shown and shown.search:
        # Years suit one query, and would narrow the next unseen.
        query, options = shown.query, replace(shown.search, first_year=None, last_year=None)
    # A form for each map, so that what was chosen for one search is not left over in the next.
    form = st.form(f"search_{st.query_params.get('collection')}", border=False)
    with form, st.container(horizontal=True, gap="xsmall"):
        typed = st.text_input(
            "Search for papers",
            query,
            placeholder="A field or a question, such as feature selection",
            label_visibility="collapsed",
            icon=":material/search:",
        )
        submitted = st.form_submit_button("Search", type="secondary" if shown else "primary")
        with st.popover("Options"):
            chosen = choose_options(options)
    if submitted and typed.strip():
        st.session_state.requested_search = _Search(typed.strip(), chosen)


def search_for_topic(here: Exploration, title: str) -> None:
    """A topic's name may come from unpublished papers, and then the user is asked first."""
    topic_map = here.topic_map
    if (topic := find_topic(topic_map.graph, title)) is None:
        return
    phrase = bare_title(topic_map.graph.topics[topic].name)
    if topic_map.provenance.consent(topic_map.papers).answer("search"):
        st.session_state.requested_search = _Search(phrase, SearchOptions())
    else:
        here.dialog = ("search", phrase)


def ask_then_search(here: Exploration, phrase: str) -> None:
    def close() -> None:
        here.dialog = None

    @st.dialog("Search for it", on_dismiss=close)
    def ask() -> None:
        if ask_to_search(phrase):
            close()
            st.session_state.requested_search = _Search(phrase, SearchOptions())
            st.rerun()

    ask()


def run_requested_search() -> None:
    """Search and open the map. A search that failed, or that has a saved map, waits for the user."""
    search = _requested_search()
    if search is None:
        return
    if search.failure:
        with _question(search.failure, "error"):
            st.button("Try again", on_click=setattr, args=(search, "failure", ""))
    elif not search.is_repeat_wanted and (saved := _saved_map_of(search)):
        _offer_saved(search, saved)
    else:
        try:
            with progress_bar() as progress:
                progress(f"Searching for {search.query}", None)
                intake = from_search(search.query, search.options, progress, fresh=search.is_repeat_wanted)
                map_and_open(intake, provider_for(intake.consent), progress)
        except TopicScopeError as error:
            search.failure = str(error)
            st.rerun()


def _requested_search() -> _Search | None:
    search: _Search | None = st.session_state.get("requested_search")
    if search is None or search.place != _place():
        collection, query = _place()
        is_linked = not collection and query and query.strip()
        search = _Search(query.strip(), options_from(st.query_params)) if query and is_linked else None
        st.session_state.requested_search = search
    return search


def _saved_map_of(search: _Search) -> SavedCollection | None:
    """The newest map of the same words and options."""
    words = search.query.casefold().split()
    for entry in list_collections():
        if entry.provenance.search == search.options and entry.provenance.query.casefold().split() == words:
            return entry
    return None


def _offer_saved(search: _Search, saved: SavedCollection) -> None:
    edits = len(list_edits(saved.id))
    contents = counted(saved.paper_count) + (f" and {counted(edits, 'edit')}" if edits else "")
    with _question(f"You mapped “{search.query}” on {saved.provenance.date}: {contents}.", "info"):
        if st.button("Open the saved map", type="primary"):
            st.session_state.requested_search = None
            open_saved(saved.id)
        st.button("Make a new map", on_click=setattr, args=(search, "is_repeat_wanted", True))


@contextmanager
def _question(text: str, kind: Literal["info", "error"]) -> Iterator[None]:
    """A notice, the block's buttons, and one that drops the search."""

    def cancel() -> None:
        st.session_state.requested_search = None
        if "collection" not in st.query_params:
            st.query_params.clear()

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        with st.container():
            notice(text, kind)
        yield
        st.button("Cancel", type="tertiary", on_click=cancel)
