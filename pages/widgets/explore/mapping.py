"""From papers to a saved map on the screen."""

from collections.abc import Sequence

import streamlit as st

from topicscope.core.analysis.edit import Edit
from topicscope.core.library.collections import save_collection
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
    id = save_collection(topic_map, edits)
    st.query_params.from_dict({"collection": id} | ({"q": origin.query} if origin.search else {}))
    st.rerun()
