"""A summary as an indented list."""

from typing import NamedTuple

from ..summary.summary import Summary, SummaryEdge
from ..summary.topic_map import TopicMap
from ..text.messages import counted
from .facts import own_papers


class Entry(NamedTuple):
    position: int
    depth: int
    edge: SummaryEdge | None
    """From the parent that it is listed under."""
    other_parents: tuple[int, ...]


def outline(summary: Summary, size: int) -> list[Entry]:
    """Each topic once, depth first, under its oldest parent, with siblings in the order grown."""
    incoming: list[list[SummaryEdge]] = [[] for _ in range(size)]
    for edge in summary.edges_at(size):
        incoming[edge.child].append(edge)
    children: dict[int | None, list[int]] = {}
    for position, edges in enumerate(incoming):
        edges.sort(key=lambda edge: edge.parent)
        children.setdefault(edges[0].parent if edges else None, []).append(position)

    entries = []
    waiting = [(root, 0) for root in reversed(children.get(None, []))]
    while waiting:
        position, depth = waiting.pop()
        edges = incoming[position]
        others = tuple(edge.parent for edge in edges[1:])
        entries.append(Entry(position, depth, edges[0] if edges else None, others))
        waiting += [(child, depth + 1) for child in reversed(children.get(position, []))]
    return entries


def remarks(topic_map: TopicMap, entry: Entry) -> str:
    """What the map shows by drawing, in words."""
    graph, sequence = topic_map.graph, topic_map.summary.sequence
    topic = sequence[entry.position]
    total, own = len(graph.papers_of(topic)), len(own_papers(graph, topic))
    said = [counted(total) + (f": {own:,} own, {total - own:,} inherited" if own < total else "")]
    if graph.topics[topic].kind == "phrase":
        said.append("phrase, not from Wikipedia")
    if entry.edge and entry.edge.is_extension:
        said.append("related")
    if entry.other_parents:
        said.append("also under " + ", ".join(graph.topics[sequence[at]].name for at in entry.other_parents))
    return "; ".join(said)
