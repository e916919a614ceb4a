"""One paper: its text, the topics that it has, and those that it lacks."""

from html import escape

import streamlit as st

from topicscope.core.analysis.edit import Edit
from topicscope.core.linking.links import Mention
from topicscope.core.papers.paper import Paper
from topicscope.core.render.facts import paper_address
from topicscope.core.summary.topic_map import TopicMap

from ..missing.beside import show_missing_beside
from ..text import as_label, caption, heading, notice
from .state import Exploration


def show_paper(here: Exploration, topic_map: TopicMap, id: str) -> None:
    position = next((row for row, paper in enumerate(topic_map.papers) if id in paper.ids), None)
    if position is None:
        notice("This paper is no longer in this map.")
        return
    paper, graph = topic_map.papers[position], topic_map.graph
    own = [graph.topics[topic] for topic in graph.direct[:, [position]].nonzero()[0]]
    titles = {title for topic in own for title in topic.titles}
    text, side = st.columns([3, 2], gap="medium")
    with text:
        _show_text(
            paper, [mention for mention in topic_map.links.mentions(position) if mention.title in titles]
        )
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
                if st.button(label, key, "Reject this link", icon=":material/close:", icon_position="right"):
                    here.edit(Edit("reject", topic.title, papers=(paper.id,)), keep_dialog=True)
        names = {topic.title: topic.name for topic in graph.topics if topic not in own}
        missed = st.selectbox(
            "Add a missed topic",
            names,
            index=None,
            format_func=names.__getitem__,
            placeholder="Add a missed topic",
            label_visibility="collapsed",
        )
        if missed:
            here.edit(Edit("add", missed, papers=(paper.id,)), keep_dialog=True)
        show_missing_beside(topic_map, paper.id)


def _show_text(paper: Paper, mentions: list[Mention]) -> None:
    heading(paper.title or "Untitled", 3)
    authors = ", ".join(paper.authors[:6]) + (" and others" if len(paper.authors) > 6 else "")
    if details := " · ".join(str(detail) for detail in (authors, paper.venue, paper.year) if detail):
        caption(details)
    if paper.retracted:
        notice("This paper has been retracted.", "error")
    text, pieces, done = paper.text, [], len(paper.title) + 1
    for title, _, start, end in mentions:
        if done <= start < end:
            pieces += [
                escape(text[done:start]),
                f'<mark title="{escape(title)}">{escape(text[start:end])}</mark>',
            ]
            done = end
    st.html(f'<p class="ts-text">{"".join(pieces) + escape(text[done:]) or "No abstract."}</p>')
