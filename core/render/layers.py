"""Which column a topic stands in, and in what order from the top."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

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
        self.parents: list[list[int]] = [[] for _ in range(size)]
        self.children: list[list[int]] = [[] for _ in range(size)]
        for edge in edges:
            self.parents[edge.child].append(edge.parent)
            self.children[edge.parent].append(edge.child)
        self.placing_order = self._placing_order()

    def _placing_order(self) -> list[int]:
        """Parents before their children; then leaves, oldest first, so that newcomers move and not they."""
        order: dict[int, None] = {}

        def place(topic: int) -> None:
            for parent in self.parents[topic]:
                if parent not in order:
                    place(parent)
            order[topic] = None

        topics = range(len(self.parents))
        for topic in sorted(topics, key=lambda topic: (not self.children[topic], not self.parents[topic])):
            place(topic)
        return list(order)


def fill_columns(hierarchy: Hierarchy, names: Sequence[CardText], room: float) -> Columns:
    """Put each topic in the first column that is right of its parents and has room for it."""
    column = [0] * len(hierarchy.parents)
    heights = [0] * (len(column) + 1)
    for topic in hierarchy.placing_order:
        chosen = max([column[parent] for parent in hierarchy.parents[topic]], default=-1) + 1
        while heights[chosen] + names[topic].height > room:
            chosen += 1
        column[topic] = chosen
        heights[chosen] += names[topic].height + ROW_GAP
    for topic in reversed(hierarchy.placing_order):  # parents that pull more than they are pulled close up
        if len(hierarchy.children[topic]) > len(hierarchy.parents[topic]):
            closest = min([column[child] for child in hierarchy.children[topic]]) - 1
            if closest > column[topic] and heights[closest] + names[topic].height <= room:
                heights[column[topic]] -= names[topic].height + ROW_GAP
                heights[closest] += names[topic].height + ROW_GAP
                column[topic] = closest
    count = max(column) + 1
    widths = [0] * count
    for topic, chosen in enumerate(column):
        widths[chosen] = max(widths[chosen], names[topic].width)
    return Columns(column, widths, heights[:count])


def vertical_order(summary: Summary) -> list[int]:
    """Each topic's place from the top, the same at every size.

    The largest summary is walked depth first, so topics that will share a parent are neighbours before
    it arrives. To keep edges from crossing, branches that share relatives follow one another, those with
    parents elsewhere come last, and a parent then moves to the middle of its children.
    """
    size = len(summary.sequence)
    hierarchy = Hierarchy(size, summary.edges_at(size))
    below: list[set[int]] = [{topic} for topic in range(size)]
    for topic in reversed(hierarchy.placing_order):
        below[topic].update(*(below[child] for child in hierarchy.children[topic]))
    branches: dict[int | None, list[int]] = {}
    for row in outline(summary, size):
        branches.setdefault(row.edge.parent if row.edge else None, []).append(row.position)

    ties = [below[topic].union(*(hierarchy.parents[at] for at in below[topic])) for topic in range(size)]
    place: dict[int, float] = {}

    def walk(parent: int | None) -> None:
        def precedence(topic: int) -> tuple[bool, bool, int]:
            is_tied_outside = parent is not None and not ties[topic] <= below[parent]
            return is_tied_outside, len(below[topic]) == 1, min(below[topic])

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
