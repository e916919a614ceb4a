"""A saved map with its edits applied, narrowed as asked, and its summary grown again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from ..graph.lookup import find_topic
from ..summary.grow import grow
from ..summary.model import Model
from ..summary.topic_map import TopicMap
from . import graph_changes, link_changes
from .edit import Edit


@dataclass(frozen=True)
class View:
    """The part of a collection that is looked at. Unlike an edit, it is not saved."""

    path: tuple[str, ...] = ()
    """Topics opened as their own map, each inside the one before."""
    years: tuple[int, int] | None = None


WHOLE = View()


def revise(
    topic_map: TopicMap, edits: Sequence[Edit] = (), view: View = WHOLE, model: Model | None = None
) -> TopicMap:
    """With nothing to change, the map itself. Edits of topics or papers that are gone do nothing."""
    if not edits and view == WHOLE and model is None:
        return topic_map
    positions = {id: position for position, paper in enumerate(topic_map.papers) for id in paper.ids}
    kept = _in_years(topic_map, view.years)
    for edit in edits:
        papers = [positions[id] for id in edit.papers if id in positions]
        if edit.action == "exclude":
            kept[papers] = False
        else:
            topic_map = _edited(topic_map, edit, papers)
    topic_map = _of_papers(topic_map, kept)
    for title in view.path:
        topic_map = _opened(topic_map, title)
    return _regrown(topic_map, edits, model or topic_map.model)


def _edited(topic_map: TopicMap, edit: Edit, papers: list[int]) -> TopicMap:
    graph, links = topic_map.graph, topic_map.links
    topic = find_topic(graph, edit.topic)
    if topic is None:
        return topic_map
    if edit.action == "rename":
        graph = graph_changes.renamed(graph, topic, edit.to)
    elif edit.action == "merge" and (into := find_topic(graph, edit.to)) is not None and into != topic:
        graph = graph_changes.merged(graph, topic, into)
    elif edit.action in ("add", "reject"):
        change = link_changes.with_mentions if edit.action == "add" else link_changes.without_mentions
        links = change(links, graph.topics[topic], papers)
        graph = graph_changes.relinked(graph, topic, papers, linked=edit.action == "add")
    return replace(topic_map, graph=graph, links=links)


def _in_years(topic_map: TopicMap, years: tuple[int, int] | None) -> NDArray[np.bool_]:
    if years is None:
        return np.ones(len(topic_map.papers), bool)
    first, last = years
    return np.array([paper.year is not None and first <= paper.year <= last for paper in topic_map.papers])


def _of_papers(topic_map: TopicMap, kept: NDArray[np.bool_]) -> TopicMap:
    return replace(
        topic_map,
        papers=tuple(compress(topic_map.papers, kept.tolist())),
        links=link_changes.of_papers(topic_map.links, kept),
        graph=graph_changes.with_papers(topic_map.graph, kept),
    )


def _opened(topic_map: TopicMap, title: str) -> TopicMap:
    graph = topic_map.graph
    topic = find_topic(graph, title)
    kept = np.zeros(graph.paper_count, bool)
    if topic is None:
        return _of_papers(topic_map, kept)
    kept[graph.papers_of(topic)] = True
    name = f"{topic_map.provenance.name}: {graph.topics[topic].name}"
    rooted = replace(
        topic_map,
        graph=graph_changes.rooted_at(graph, topic),
        provenance=replace(topic_map.provenance, name=name),
    )
    return _of_papers(rooted, kept)


def _regrown(topic_map: TopicMap, edits: Sequence[Edit], model: Model | None) -> TopicMap:
    graph = topic_map.graph
    # Hiding goes by a topic's own title, so that it does not hide what the topic was later merged into.
    own = {topic.title: position for position, topic in enumerate(graph.topics)}
    last_word: dict[int | None, str] = {}
    for edit in edits:
        if edit.action in ("pin", "hide"):
            topic = find_topic(graph, edit.topic) if edit.action == "pin" else own.get(edit.topic)
            last_word[topic] = edit.action
    pinned, hidden = (
        [topic for topic, action in last_word.items() if action == wanted and topic is not None]
        for wanted in ("pin", "hide")
    )
    provenance = replace(topic_map.provenance, model=model.name) if model else topic_map.provenance
    summary = grow(graph, policy=model, pinned=pinned, hidden=hidden)
    return replace(topic_map, summary=summary, provenance=provenance, model=model)
