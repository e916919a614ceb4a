"""The list of missing topics beside a paper opened in Explore."""

import streamlit as st

from topicscope.core.summary.topic_map import TopicMap

from .cards import add_style, show_missing
from .study import Study


def show_missing_beside(topic_map: TopicMap, paper_id: str) -> None:
    """Against the other papers of the map. It uses no network."""
    positions = [position for position, paper in enumerate(topic_map.papers) if paper_id in paper.ids]
    study = Study.offline(topic_map)
    add_style()
    with st.spinner("Comparing with the other papers"):
        found = study.advisor.advise(papers=positions[:1], explained=True)
    for advice in found:
        show_missing(study, advice)
