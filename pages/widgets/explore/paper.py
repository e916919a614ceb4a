"""One paper: its text, the topics that it has, and those that it lacks."""

import streamlit as st

from topicscope.core.analysis.edit import Edit
from topicscope.core.papers.work_types import is_review
from topicscope.core.render.addresses import paper_address
from topicscope.core.render.citations import byline
from topicscope.core.render.mentions import marked_html
from topicscope.core.summary.topic_map import TopicMap

from ..missing.beside import show_missing_beside
from ..text import as_label, caption, heading, notice
from .state import Exploration
from .topic_dialogs import choose_topic


def show_paper(here: Exploration, topic_map: TopicMap, id: str) -> None:
    position = next((row for row, paper in enumerate(topic_map.papers) if id in paper.ids), None)
    if position is None:
        notice("This paper is no longer in this map.")
        return
    paper, graph = topic_map.papers[position], topic_map.graph
    own = [graph.topics[topic] for topic in graph.direct[:, [position]].nonzero()[0]]
    text, side = st.columns([3, 2], gap="medium")
    with text:
        _show_text(topic_map, position)
        with st.container(horizontal=True):
            if address := paper_address(paper):
                st.link_button("Read it", address, icon=":material/open_in_new:")
            if st.button("Exclude from the collection"):
                here.edit(Edit("exclude", papers=(paper.id,)))
    with side:
        heading("Its topics", 3)
        with st.container(horizontal=True, gap="xxsmall"):
            for topic in own:
                label, key = as_label(topic.name), f"reject_{topic.title}"
                if st.button(
                    label,
                    key,
                    "Take the paper out of this topic",
                    icon=":material/close:",
                    icon_position="right",
                ):
                    here.edit(Edit("reject", topic.title, papers=(paper.id,)), keep_dialog=True)
        if missed := choose_topic(topic_map, "Add it to a topic", {topic.title for topic in own}):
            here.edit(Edit("add", missed, papers=(paper.id,)), keep_dialog=True)
        show_missing_beside(topic_map, paper.id)


def _show_text(topic_map: TopicMap, position: int) -> None:
    paper, (title, abstract) = topic_map.papers[position], marked_html(topic_map, position)
    st.html(f'<h3 class="ts-heading ts-text">{title or "Untitled"}</h3>')
    if details := " · ".join(filter(None, ("Review" if is_review(paper) else "", byline(paper)))):
        caption(details)
    if paper.retracted:
        notice("This paper has been retracted.", "error")
    st.html(f'<p class="ts-text">{abstract or "No abstract."}</p>')
