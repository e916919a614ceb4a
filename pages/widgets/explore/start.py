"""The Explore page before there is a map."""

import streamlit as st

from topicscope.core.example import EXAMPLE_SOURCE, example_provider, from_example
from topicscope.core.library.collections import SavedCollection, list_collections
from topicscope.core.text.messages import counted

from ..address import in_address
from ..frame import progress_bar
from ..text import as_label, caption, heading, notice, paragraph
from .mapping import map_and_open, open_saved
from .searching import run_requested_search, search_box
from .uploading import paste_box, upload_box

_RECENT = 5
_TABS = ("Upload papers", "Paste abstracts")


def show_start(failure: str = "") -> None:
    """`failure` says why the collection in the address could not be opened."""
    saved = list_collections()
    with st.container(horizontal_alignment="center"), st.container(width=780):
        st.space("small")
        if failure:
            notice(failure, "error")
        heading("See the shape of a research field", 1)
        paragraph(
            "TopicScope turns papers into a small map of named topics that grows as you slide, with the papers "
            "behind each topic and the topics that each paper leaves out."
        )
        search_box()
        search_place = st.container()
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            wants_example = st.button("Open the example", icon=":material/play_arrow:")
            caption("Model-written abstracts and a small wiki. It needs no network.")
        if wants_example:
            _open_example(saved)
        upload, paste = st.tabs(_TABS, **in_address("tab", _TABS))
        with upload:
            upload_box()
        with paste:
            paste_box()
        if saved:
            _show_recent(saved[:_RECENT])
        with search_place:  # last, so that nothing stale is left on the page while it runs
            run_requested_search()


def _open_example(saved: list[SavedCollection]) -> None:
    for entry in saved:
        if entry.provenance.source == EXAMPLE_SOURCE:
            open_saved(entry.id)
    with progress_bar() as progress:
        map_and_open(from_example(), example_provider(), progress)


def _show_recent(entries: list[SavedCollection]) -> None:
    heading("Recent maps", 3)
    with st.container(gap=None):
        for entry in entries:
            label = f"**{as_label(entry.name)}** · {counted(entry.paper_count)} · {as_label(entry.provenance.date)}"
            if st.button(label, f"recent_{entry.id}", type="tertiary", icon=":material/account_tree:"):
                open_saved(entry.id)
