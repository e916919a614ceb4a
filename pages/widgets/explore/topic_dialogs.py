"""The dialogs that rename, merge or move a topic, or exclude its papers."""

from collections.abc import Collection

import streamlit as st

from topicscope.core.analysis.edit import MAX_NAME_LENGTH, Edit
from topicscope.core.analysis.edit_checks import check_edit
from topicscope.core.analysis.revise import View
from topicscope.core.graph.find_topic import find_topic
from topicscope.core.library.opening import open_collection
from topicscope.core.summary.topic_map import TopicMap
from topicscope.core.text.messages import counted

from ..text import caption, paragraph
from .state import Exploration


def save_checked(here: Exploration, edit: Edit, select: str | None = None, size: int = 0) -> None:
    """An edit holds for the whole collection, whatever part of it is in view."""
    check_edit(open_collection(here.id), edit)
    here.edit(edit, select, size)


def choose_topic(
    topic_map: TopicMap, label: str, unfit: Collection[str] = (), default: str | None = None
) -> str | None:
    """The title of any topic that is neither hidden nor unfit. Those of the slider come first."""
    topics, barred = topic_map.graph.topics, topic_map.revision.hidden.union(unfit)
    order = (topics[position] for position in (*topic_map.summary.sequence, *range(len(topics))))
    names = {topic.title: topic.name for topic in order if topic.title not in barred}
    index = list(names).index(default) if default in names else None
    return st.selectbox(label, names, index, names.__getitem__, placeholder="Choose or type a topic")


def titles_under(topic_map: TopicMap, title: str) -> set[str]:
    """A topic's title and those of its descendants."""
    graph = topic_map.graph
    topic = find_topic(graph, title)
    return set() if topic is None else {graph.topics[below].title for below in graph.reach[[topic]].indices}


def name_of(topic_map: TopicMap, title: str) -> str:
    topic = find_topic(topic_map.graph, title)
    return title if topic is None else topic_map.graph.topics[topic].name


def paper_ids(topic_map: TopicMap, title: str) -> tuple[str, ...]:
    topic = find_topic(topic_map.graph, title)
    return (
        () if topic is None else tuple(topic_map.papers[row].id for row in topic_map.graph.papers_of(topic))
    )


def show_rename(here: Exploration, topic_map: TopicMap, title: str) -> None:
    old = name_of(topic_map, title)
    with st.form("rename", border=False):
        paragraph(f"A new name for {old}, in this collection and its exports.")
        name = " ".join(st.text_input("New name", old, max_chars=MAX_NAME_LENGTH).split())
        if st.form_submit_button("Rename", type="primary"):
            if name == old:
                here.dialog = None
                st.rerun()
            save_checked(here, Edit("rename", title, name))


def show_merge(here: Exploration, topic_map: TopicMap, title: str) -> None:
    paragraph(
        f"The topic that you choose keeps its name, and gains the papers and subtopics of {name_of(topic_map, title)}."
    )
    into = choose_topic(topic_map, "Merge into", {title})
    if st.button("Merge", type="primary", disabled=into is None) and into:
        save_checked(here, Edit("merge", title, into), select=into)


def show_move(here: Exploration, topic_map: TopicMap, title: str) -> None:
    paragraph(
        f"{name_of(topic_map, title)} takes its subtopics along, and its papers count for its new parent."
    )
    parent = choose_topic(topic_map, "Move under", titles_under(open_collection(here.id), title))
    if st.button("Move", type="primary", disabled=parent is None) and parent:
        # The new parent may have to come onto the map.
        is_shown = find_topic(topic_map.graph, parent) in topic_map.summary.sequence[: here.size]
        save_checked(here, Edit("move", title, parent), select=title, size=here.size + (not is_shown))


def show_exclusion(here: Exploration, topic_map: TopicMap, title: str) -> None:
    """Asks which papers are meant, where the view shows only some of a topic's."""
    shown, every = paper_ids(topic_map, title), paper_ids(open_collection(here.id), title)
    part = _part_in_view(here.view, topic_map)
    paragraph(f"{name_of(topic_map, title)} has {counted(len(shown))} {part}, and {len(every):,} in all.")
    caption("Excluded papers leave every topic, count and export of this collection, until you undo it.")
    with st.container(horizontal=True):
        if st.button(f"Exclude the {len(shown):,} shown", type="primary", disabled=not shown):
            here.edit(Edit("exclude", title, f"only those {part}", shown))
        if st.button(f"Exclude all {len(every):,}", disabled=not every):
            here.edit(Edit("exclude", title, papers=every))


def _part_in_view(view: View, topic_map: TopicMap) -> str:
    parts = [f"in {name}" for name in topic_map.revision.opened]
    return " ".join([*parts, "from {} to {}".format(*view.years)] if view.years else parts)
