"""A sequence of topics, and the edges that each of its prefixes shows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..graph.topic_graph import TopicGraph

MAX_SIZE = 50
DEFAULT_SIZE = 8


@dataclass(frozen=True, slots=True)
class SummaryEdge:
    """An edge between two positions in the sequence, shown while `since <= T < until`."""

    parent: int
    child: int
    since: int
    until: int
    is_extension: bool
    """Whether every path from the parent to the child has an edge that only means "related"."""


@dataclass(frozen=True)
class Summary:
    """Nested summaries: the one of size T is the first T topics of `sequence`."""

    sequence: tuple[int, ...]
    edges: tuple[SummaryEdge, ...]

    def edges_at(self, size: int) -> list[SummaryEdge]:
        size = min(size, len(self.sequence))
        return [edge for edge in self.edges if edge.since <= size < edge.until]


def connect(graph: TopicGraph, sequence: Sequence[int]) -> Summary:
    """Join the topics with the fewest edges that keep their ancestry, for every T at once.

    The edge from an ancestor to a descendant shows from when both are in the summary until the first
    topic between them arrives.
    """
    chosen = np.array(sequence, np.intp)
    above = graph.reach[chosen][:, chosen].toarray() & ~np.eye(len(chosen), dtype=bool)
    truly_above = graph.subtopic_reach[chosen][:, chosen].toarray()
    if graph.is_scored:  # whatever its parent, a topic of these papers is part of their field
        truly_above[chosen == graph.main_topic] = True
    edges = []
    for parent, child in np.argwhere(above).tolist():
        between = np.flatnonzero(above[parent] & above[:, child])
        since, until = max(parent, child) + 1, int(between.min(initial=len(chosen))) + 1
        if since < until:
            edges.append(SummaryEdge(parent, child, since, until, not truly_above[parent, child]))
    return Summary(tuple(chosen.tolist()), tuple(edges))
