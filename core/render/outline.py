"""A summary as an indented list."""

from typing import NamedTuple

from ..analysis.own_topics import outside_scheme
from ..summary.summary import Summary, SummaryEdge
from ..summary.topic_map import TopicMap
from ..text.messages import counted
from .addresses import is_wikipedia
from .coverage import coverage, own_papers
from .credits import small_print
from .escaping import one_line

KIND_REMARKS = {"phrase": "phrase, not from Wikipedia", "own": "user-defined topic"}
OUTSIDE_SCHEME = "Outside my topics"
_OUTSIDE_LISTED = 20


class OutlineRow(NamedTuple):
    position: int
    depth: int
    edge: SummaryEdge | None
    """From the parent that it is listed under."""
    other_parents: tuple[int, ...]


def outline(summary: Summary, size: int) -> list[OutlineRow]:
    """Each topic once, depth first, under its oldest parent, with siblings in the order grown."""
    incoming: list[list[SummaryEdge]] = [[] for _ in range(size)]
    for edge in summary.edges_at(size):
        incoming[edge.child].append(edge)
    children: dict[int | None, list[int]] = {}
    for position, edges in enumerate(incoming):
        edges.sort(key=lambda edge: edge.parent)
        children.setdefault(edges[0].parent if edges else None, []).append(position)

    rows = []
    waiting = [(root, 0) for root in reversed(children.get(None, []))]
    while waiting:
        position, depth = waiting.pop()
        edges = incoming[position]
        others = tuple(edge.parent for edge in edges[1:])
        rows.append(OutlineRow(position, depth, edges[0] if edges else None, others))
        waiting += [(child, depth + 1) for child in reversed(children.get(position, []))]
    return rows


def marked_kind(topic_map: TopicMap, number: int) -> str:
    """The topic's kind if that is worth a mark, or "". Without Wikipedia, being a phrase is nothing special."""
    topic = topic_map.graph.topics[number]
    if topic.kind == "phrase":
        return topic.kind if is_wikipedia(topic_map.provenance.wikipedia) else ""
    return topic.kind if topic.kind == "own" and number != topic_map.graph.main_topic else ""


def paper_counts(topic_map: TopicMap, topic: int) -> str:
    total, own = len(topic_map.graph.papers_of(topic)), len(own_papers(topic_map.graph, topic))
    return counted(total) + (f": {own:,} own, {total - own:,} inherited" if own < total else "")


def remarks(topic_map: TopicMap, row: OutlineRow) -> list[str]:
    """What the map shows by drawing, in words."""
    topics, sequence = topic_map.graph.topics, topic_map.summary.sequence
    kind = marked_kind(topic_map, sequence[row.position])
    said = [KIND_REMARKS[kind]] if kind else []
    if row.edge and row.edge.is_extension:
        said.append("related")
    if row.other_parents:
        said.append("also under " + ", ".join(topics[sequence[at]].name for at in row.other_parents))
    return said


def to_text(topic_map: TopicMap, size: int) -> bytes:
    lines = []
    for row in outline(topic_map.summary, size):
        topic = topic_map.summary.sequence[row.position]
        said = "; ".join([paper_counts(topic_map, topic), *remarks(topic_map, row)])
        lines.append("  " * row.depth + one_line(f"{topic_map.graph.topics[topic].name} ({said})"))
    if topic_map.revision.scheme and len(outside := outside_scheme(topic_map)):
        lines += ["", f"{OUTSIDE_SCHEME} ({counted(len(outside))})"]
        papers = [topic_map.papers[paper] for paper in outside[:_OUTSIDE_LISTED]]
        lines += ["  " + one_line(paper.title or f"Paper {paper.id}") for paper in papers]
        lines += [f"  … and {more:,} more"] if (more := len(outside) - len(papers)) else []
    return "\n".join([*lines, "", coverage(topic_map, size), *small_print(topic_map), ""]).encode()
