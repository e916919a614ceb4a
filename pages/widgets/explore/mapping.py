"""From papers to a saved map on the screen."""

import streamlit as st

from topicscope.core.library.collections import find_collection
from topicscope.core.library.completion import save_first_map
from topicscope.core.papers.intake import Intake
from topicscope.core.progress import Progress
from topicscope.core.wikipedia.provider import Provider


def map_and_open(intake: Intake, provider: Provider | None, progress: Progress) -> None:
    open_saved(save_first_map(intake, provider, progress))


def open_saved(id: str) -> None:
    """A search's words go into the address too, for a colleague whose library lacks the collection."""
    made = find_collection(id).provenance
    st.query_params.from_dict({"collection": id} | ({"q": made.query} if made.search else {}))
    st.rerun()
