"""The list of missing topics beside a paper opened in Explore."""

import streamlit as st

from topicscope.core.summary.topic_map import TopicMap

from .cards import add_style, show_missing
from .study import Study

_MOST_SHOWN = 5


def show_missing_beside(topic_map: TopicMap, paper_id: str) -> None:
    """Against the other papers of the map. It uses no network."""
    positions = [position for position, paper in enumerate(topic_map.papers) if paper_id in paper.ids]
    if not positions:
        return
    study = Study.offline(topic_map)
    add_style()
    with st.spinner("Comparing with the other papers"):
        (advice,) = study.advisor.advise(_MOST_SHOWN, positions[:1])
    show_missing(advice, study.topics((topic.title for topic in advice.missing), study.provider), study.wiki)
