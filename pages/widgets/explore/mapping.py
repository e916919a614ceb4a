"""From papers to a saved map on the screen."""

from collections.abc import Sequence

import streamlit as st

from topicscope.core.analysis.edit import Edit
from topicscope.core.library.collections import find_collection, save_collection
from topicscope.core.papers.intake import Intake
from topicscope.core.pipeline import build_map
from topicscope.core.progress import Progress
from topicscope.core.wikipedia.provider import Provider


def map_and_open(
    intake: Intake, provider: Provider | None, progress: Progress, edits: Sequence[Edit] = ()
) -> None:
    origin = intake.origin
    topic_map = build_map(intake.papers, provider, origin.query, origin=origin, progress=progress)
    progress("Saving to the library", 0.98)
    open_saved(save_collection(topic_map, edits))


def open_saved(id: str) -> None:
    """A search's words go into the address too, for a colleague whose library lacks the collection."""
    made = find_collection(id).provenance
    st.query_params.from_dict({"collection": id} | ({"q": made.query} if made.search else {}))
    st.rerun()
