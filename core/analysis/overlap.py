"""How many papers each pair of topics shares, and which pairs are far rarer than chance."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
lazy from scipy.special import bdtr

from ..graph.topic_graph import TopicGraph
from ..summary.topic_map import TopicMap
from .significance import FALSE_ALARM_RATE, significant

RARE_SHARE = 0.5
"""A rare pair has at most this share of the papers that chance would give it."""


@dataclass(frozen=True, eq=False)
class Overlap:
    """Topics are positions in the graph. The arrays have shape (rows, columns)."""

    rows: tuple[int, ...]
    columns: tuple[int, ...]
    counts: NDArray[np.integer]
    expected: NDArray[np.float64]
    """The count if being about one topic said nothing of being about the other."""
    is_nested: NDArray[np.bool_]
    """Whether one topic is the other or is under it, so that they share papers by definition."""
    is_rare: NDArray[np.bool_]

    def first(self, count: int) -> Overlap:
        """The table's upper left corner."""
        arrays: tuple[NDArray[Any], ...] = (self.counts, self.expected, self.is_nested, self.is_rare)
        return Overlap(self.rows[:count], self.columns[:count], *(array[:count, :count] for array in arrays))


def overlap(graph: TopicGraph, rows: Sequence[int], columns: Sequence[int]) -> Overlap:
    ours, theirs = np.array(rows, np.intp), np.array(columns, np.intp)
    counts = (graph.transitive[ours].astype(np.int32) @ graph.transitive[theirs].T.astype(np.int32)).toarray()
    sizes, total = np.diff(graph.transitive.indptr).astype(np.int64), max(graph.paper_count, 1)
    smaller, larger = (pick.outer(sizes[ours], sizes[theirs]) for pick in (np.minimum, np.maximum))
    is_nested = graph.reach[ours][:, theirs].toarray() | graph.reach[theirs][:, ours].toarray().T
    # The binomial tail is a cautious stand-in for Fisher's exact test. Pairs too small ever to pass it,
    # and the mirror image of a pair, do not count as tests.
    p_values = bdtr(counts, smaller, larger / total)
    is_tested = ~is_nested & (bdtr(0, smaller, larger / total) <= FALSE_ALARM_RATE)
    pairs = np.minimum.outer(ours, theirs) * len(sizes) + np.maximum.outer(ours, theirs)
    _, first, pair_of = np.unique(pairs[is_tested], return_index=True, return_inverse=True)
    is_unlikely = np.zeros(counts.shape, bool)
    is_unlikely[is_tested] = significant(p_values[is_tested][first])[pair_of]
    expected = smaller * larger / total
    is_rare = is_unlikely & (counts <= RARE_SHARE * expected)
    return Overlap(tuple(rows), tuple(columns), counts, expected, is_nested, is_rare)


def shared_papers(graph: TopicGraph, topic: int, other: int) -> NDArray[np.int32]:
    return np.intersect1d(graph.papers_of(topic), graph.papers_of(other), assume_unique=True)


def branches(topic_map: TopicMap, size: int) -> dict[int, list[int]]:
    """Each shown topic that has several shown topics under it, with those. The user's own always show."""
    graph, sequence = topic_map.graph, topic_map.summary.sequence
    shown = list(sequence[: max(size, 1 + len(topic_map.revision.scheme))])
    above = graph.reach[shown][:, shown].toarray() & ~np.eye(len(shown), dtype=bool)
    above[:1, 1:] = True  # a map of the first release can have topics beside its main one
    return {
        topic: [shown[at] for at in np.flatnonzero(row)]
        for topic, row in zip(shown, above, strict=True)
        if row.sum() > 1
    }


def default_axes(topic_map: TopicMap, size: int) -> tuple[int, int] | None:
    """The branches for rows and columns: a scheme's first two, as an evidence-gap map, or else the whole map."""
    graph, found = topic_map.graph, branches(topic_map, size)
    own = [topic for topic in found if graph.topics[topic].title in topic_map.revision.scheme]
    own = [topic for topic in own if topic != topic_map.summary.sequence[0]]
    tops = [topic for topic in own if not any(topic in found[other] for other in own)]
    if len(tops) > 1:
        return tops[0], tops[1]
    return (whole, whole) if (whole := next(iter(found), None)) is not None else None
