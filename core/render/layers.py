"""Which column a topic stands in, and in what order from the top."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import networkx as nx

from ..summary.summary import Summary, SummaryEdge
from .card_text import CardText
from .outline import outline

ROW_GAP = 4
GUTTER = 34


class Columns(NamedTuple):
    of_topic: list[int]
    widths: list[int]
    heights: list[int]

    @property
    def width(self) -> int:
        return sum(self.widths) + GUTTER * (len(self.widths) - 1)


class Hierarchy:
    """The summary of one size."""

    def __init__(self, size: int, edges: Sequence[SummaryEdge]) -> None:
        self.edges = edges
        self.graph = nx.DiGraph()
        self.graph.add_nodes_from(range(size))
        self.graph.add_edges_from((edge.parent, edge.child) for edge in edges)
        self.parents: list[list[int]] = [list(parents) for parents in self.graph.pred.values()]
        self.children: list[list[int]] = [list(children) for children in self.graph.succ.values()]
        # Parents first, and then leaves from the oldest, so that only newcomers run on into a further column.
        self.placing_order: list[int] = list(
            nx.lexicographical_topological_sort(
                self.graph, lambda topic: (not self.children[topic], not self.parents[topic], topic)
            )
        )


def fill_columns(hierarchy: Hierarchy, names: Sequence[CardText], room: float) -> Columns:
    """Put each topic right of its parents. Siblings that are too many for `room` run on into further columns."""
    column = [0] * len(hierarchy.parents)
    filled: Counter[tuple[int | None, int]] = Counter()
    for topic in hierarchy.placing_order:
        parents, height = hierarchy.parents[topic], names[topic].height
        family, chosen = min(parents, default=None), max((column[at] for at in parents), default=-1) + 1
        while filled[family, chosen] + height > room:
            chosen += 1
        column[topic] = chosen
        filled[family, chosen] += height + ROW_GAP
    for topic in reversed(hierarchy.placing_order):  # a second root stands beside its children
        if hierarchy.children[topic] and not hierarchy.parents[topic]:
            column[topic] = min(column[child] for child in hierarchy.children[topic]) - 1
    widths, heights = [0] * (max(column) + 1), [0] * (max(column) + 1)
    for topic, chosen in enumerate(column):
        widths[chosen] = max(widths[chosen], names[topic].width)
        heights[chosen] += names[topic].height + ROW_GAP
    return Columns(column, widths, heights)


def vertical_order(summary: Summary) -> list[int]:
    """Each topic's place from the top, the same at every size.

    The largest summary is walked depth first, so topics that will share a parent are neighbours before
    it arrives. To keep edges from crossing, branches that share relatives follow one another, those with
    parents elsewhere come last, and a parent then moves to the middle of its children.
    """
    size = len(summary.sequence)
    hierarchy = Hierarchy(size, summary.edges_at(size))
    below = [{topic} | nx.descendants(hierarchy.graph, topic) for topic in range(size)]
    branches: dict[int | None, list[int]] = {}
    for row in outline(summary, size):
        branches.setdefault(row.edge.parent if row.edge else None, []).append(row.position)

    ties = [below[topic].union(*(hierarchy.parents[at] for at in below[topic])) for topic in range(size)]
    place: dict[int, float] = {}

    def walk(parent: int | None) -> None:
        def precedence(topic: int) -> tuple[bool, int]:
            is_tied_outside = parent is not None and not ties[topic] <= below[parent]
            return is_tied_outside, min(below[topic])

        waiting = sorted(branches.get(parent, []), key=precedence)
        last: set[int] = set()
        while waiting:
            topic = max(waiting, key=lambda topic: len(ties[topic] & last))
            waiting.remove(topic)
            place[topic], last = len(place), ties[topic]
            walk(topic)

    walk(None)
    for topic in reversed(hierarchy.placing_order):
        if hierarchy.children[topic]:
            place[topic] = fmean(place[child] for child in hierarchy.children[topic])
    ordered = sorted(place, key=place.__getitem__)
    return [ordered.index(topic) for topic in range(size)]
