"""The Library page: every saved search and upload."""

import math
from functools import partial

import streamlit as st

from topicscope.core.library.archive import SUFFIX
from topicscope.core.library.collections import (
    SavedCollection,
    delete_collection,
    find_collection,
    list_collections,
    rename_collection,
)
from topicscope.core.library.opening import export_collection, import_collection
from topicscope.core.library.stored_marks import load_marks
from topicscope.core.papers.provenance import NO_WIKIPEDIA
from topicscope.core.settings import is_team_server
from topicscope.core.text.messages import counted, file_name
from topicscope.pages.widgets.address import change_address, number_in_address
from topicscope.pages.widgets.current import explore
from topicscope.pages.widgets.frame import failures_shown, page
from topicscope.pages.widgets.results import keep_result, show_result
from topicscope.pages.widgets.text import caption, heading, notice, paragraph

PAGE_SIZE = 20


@st.dialog("Rename a collection")
def rename(collection: SavedCollection) -> None:
    with st.form("rename", border=False), failures_shown():
        name = st.text_input("Name", collection.name, max_chars=200)
        if st.form_submit_button("Rename", type="primary"):
            rename_collection(collection.id, name)
            st.rerun()


@st.dialog("Delete a collection")
def delete(collection: SavedCollection) -> None:
    paragraph(
        f"Delete “{collection.name}” with its {counted(collection.paper_count)} and your edits and notes?"
    )
    caption("This cannot be undone. Labels made on it are kept, with their own copy of the papers.")
    with failures_shown():
        if st.button("Delete for good", type="primary"):
            delete_collection(collection.id)
            if st.query_params.get("collection") == collection.id:
                change_address(collection=None)
            st.rerun()


def offer_export(collection: SavedCollection) -> None:
    def download(label: str, with_notes: bool) -> None:
        content = partial(export_collection, collection.id, with_notes=with_notes)
        name, key = file_name(collection.name, SUFFIX), f"export_{collection.id}_{with_notes}"
        st.download_button(label, content, name, key=key, on_click="ignore")

    if not load_marks(collection.id).has_notes:
        download("Export", with_notes=False)
        return
    with st.popover("Export", key=f"export_{collection.id}"):
        download("With my notes", with_notes=True)
        download("Without notes, for a colleague", with_notes=False)


def show_collection(collection: SavedCollection) -> None:
    made = collection.provenance
    with st.container(border=True, horizontal=True, vertical_alignment="center", gap="xsmall"):
        with st.container(gap=None):
            heading(collection.name, 3)
            wikipedia = "without Wikipedia" if made.wikipedia == NO_WIKIPEDIA else made.wikipedia
            if made.awaits_wikipedia:
                wikipedia = "waiting for Wikipedia"
            excluded = f", {collection.excluded_count:,} more excluded" if collection.excluded_count else ""
            facts = (counted(collection.paper_count) + excluded, made.source, made.date, wikipedia)
            caption(" · ".join(filter(None, facts)))
        if st.button("Open", f"open_{collection.id}", type="primary"):
            explore(collection.id)
        if st.button("Rename", f"rename_{collection.id}"):
            rename(collection)
        offer_export(collection)
        if not is_team_server() and st.button("Delete", f"delete_{collection.id}"):
            delete(collection)


def import_upload() -> None:
    """A callback, which runs once for each upload however often the page is drawn."""
    if upload := st.session_state.collection_file:
        with keep_result("library_import") as lines:
            name = find_collection(import_collection(upload.getvalue(), upload.name)).name
            lines.append(f"Imported “{name}”.")
        st.session_state.import_menu = False
        change_address(name=None, page=None)


def import_menu() -> None:
    with st.popover("Import", icon=":material/upload:", key="import_menu", on_change="rerun"):
        prompt = f"A {SUFFIX} file exported from a library"
        st.file_uploader(prompt, key="collection_file", on_change=import_upload)


def name_filter() -> str:
    def follow() -> None:
        change_address(name=st.session_state.name_filter, page=None)

    st.session_state.name_filter = st.query_params.get("name", "")
    return st.text_input(
        "Filter",
        placeholder="Filter by name",
        key="name_filter",
        on_change=follow,
        label_visibility="collapsed",
        width=280,
    )


def choose_page(count: int) -> int:
    if count < 2:
        return 1
    current = number_in_address("page", 1, count) or 1
    key = f"library_page_{current}"
    st.pagination(
        count, default=current, key=key, on_change=lambda: change_address(page=st.session_state[key])
    )
    return current


with page("Library"):
    with st.container(horizontal=True, vertical_alignment="center"):
        heading("Library")
        typed = name_filter()
        import_menu()
    show_result("library_import")
    collections = [
        collection for collection in list_collections() if typed.casefold() in collection.name.casefold()
    ]
    if not collections:
        notice("No collection has that name." if typed else "Every search and upload is saved here.")
    first = (choose_page(math.ceil(len(collections) / PAGE_SIZE)) - 1) * PAGE_SIZE
    for collection in collections[first : first + PAGE_SIZE]:
        show_collection(collection)
