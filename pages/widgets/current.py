"""The collection that every page works on. It is named in the URL, so that it outlives the tab."""

from typing import NamedTuple

import streamlit as st

from topicscope.core.library.collections import list_collections
from topicscope.core.library.opening import open_collection
from topicscope.core.summary.topic_map import TopicMap

from .text import notice


class Current(NamedTuple):
    id: str
    topic_map: TopicMap
    """With its edits. It stays the same object while nothing changes, so it can be the key of a cache."""


def current_collection() -> Current:
    """The collection in the URL, or else the newest. With an empty library the page ends here."""
    id = st.query_params.get("collection") or next((entry.id for entry in list_collections()), None)
    if id is None:
        notice("This page works on a collection of papers. Search, upload or open the example first.")
        st.page_link("dashboard.py", label="Go to Explore", icon=":material/arrow_forward:")
        st.stop()
    if "collection" not in st.query_params:
        st.query_params["collection"] = id
    return Current(id, open_collection(id))


def explore(id: str) -> None:
    """Open a collection on the Explore page."""
    st.switch_page("dashboard.py", query_params={"collection": id})
