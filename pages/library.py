"""The Library page: every saved search and upload."""

from functools import partial

import streamlit as st

from topicscope.core.library.archive import SUFFIX
from topicscope.core.library.collections import Entry, delete_collection, list_collections, rename_collection
from topicscope.core.library.opening import export_collection, import_collection
from topicscope.core.papers.provenance import NO_WIKIPEDIA
from topicscope.core.text.messages import counted, file_name
from topicscope.pages.widgets.current import explore
from topicscope.pages.widgets.frame import failures_shown, page
from topicscope.pages.widgets.team import is_team_server
from topicscope.pages.widgets.text import caption, heading, notice, paragraph

PAGE_SIZE = 20


@st.dialog("Rename a collection")
def rename(entry: Entry) -> None:
    with st.form("rename", border=False), failures_shown():
        name = st.text_input("Name", entry.name, max_chars=200)
        if st.form_submit_button("Rename", type="primary"):
            rename_collection(entry.id, name)
            st.rerun()


@st.dialog("Delete a collection")
def delete(entry: Entry) -> None:
    paragraph(f"Delete “{entry.name}” with its {counted(entry.paper_count)} and your edits?")
    caption("This cannot be undone. Labels made on it are kept, with their own copy of the papers.")
    with failures_shown():
        if st.button("Delete for good", type="primary"):
            delete_collection(entry.id)
            if st.query_params.get("collection") == entry.id:
                del st.query_params["collection"]
            st.rerun()


def show_entry(entry: Entry) -> None:
    made = entry.provenance
    with st.container(border=True, horizontal=True, vertical_alignment="center", gap="xsmall"):
        with st.container(gap=None):
            heading(entry.name, 3)
            wikipedia = "without Wikipedia" if made.wikipedia == NO_WIKIPEDIA else made.wikipedia
            facts = (counted(entry.paper_count), made.source, made.date, wikipedia)
            caption(" · ".join(filter(None, facts)))
        if st.button("Open", f"open_{entry.id}", type="primary"):
            explore(entry.id)
        if st.button("Rename", f"rename_{entry.id}"):
            rename(entry)
        content, name = partial(export_collection, entry.id), file_name(entry.name, SUFFIX)
        st.download_button("Export", content, name, key=f"export_{entry.id}", on_click="ignore")
        if not is_team_server() and st.button("Delete", f"delete_{entry.id}"):
            delete(entry)


def import_box() -> None:
    with st.popover("Import", icon=":material/upload:"), failures_shown():
        if upload := st.file_uploader(f"A {SUFFIX} file exported from a library"):
            explore(import_collection(upload.getvalue(), upload.name))


with page("Library"):
    with st.container(horizontal=True, vertical_alignment="center"):
        heading("Library")
        typed = st.text_input("Filter", placeholder="Filter by name", label_visibility="collapsed", width=280)
        import_box()
    entries = [entry for entry in list_collections() if typed.casefold() in entry.name.casefold()]
    if not entries:
        notice("No collection has that name." if typed else "Every search and upload is saved here.")
    pages = -(-len(entries) // PAGE_SIZE)
    first = (st.pagination(pages) - 1) * PAGE_SIZE if pages > 1 else 0
    for entry in entries[first : first + PAGE_SIZE]:
        show_entry(entry)
