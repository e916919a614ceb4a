"""Where everything stands at every size: layered from left to right, parents before children.

A column that is full hands its newest leaves to the next one. Edges bend only in the gutters between
columns, and cross a column in a lane of their own, so they never run through a card.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from ..graph.topic_graph import TopicGraph
from ..summary.summary import Summary
from .labels import Label, card_label
from .layers import GUTTER, Columns, Hierarchy, fill_columns, vertical_order
from .rows import Slot, arrange

PANE = (820, 500)
"""What the layout aims to fit at full size: the map's share of a small laptop's screen."""
HUES = ("#5b7083", "#1f6f8b", "#c2660f", "#3b8a4a", "#8a56b8", "#c2456b", "#3a6fd0", "#8f7d0c", "#12897f")
"""Topics outside any branch, the main topic with those above it, and then the branches in turn."""
_WRAPS = (190, 150, 120, 96, 76)
_ROOMS = (490, 530, 570, 640, 720, 820, 960)


class Card(NamedTuple):
    column: int
    y: float
    """Of its middle."""
    hue: int


class Line(NamedTuple):
    """A curve across the gutter after `column`. It runs on through the next column if that is a lane."""

    column: int
    start_y: float
    end_y: float
    is_lane: bool
    is_extension: bool
    parent: int
    children: list[int]


class Frame(NamedTuple):
    """The summary of one size, in pixels from the top left."""

    width: float
    height: float
    lefts: list[int]
    widths: list[int]
    """Of the columns. A card is as wide as its column."""
    wrap: int
    """Which of each topic's labels is used."""
    cards: list[Card]
    lines: list[Line]


class Layout(NamedTuple):
    labels: list[list[Label]]
    """For each way of wrapping, every topic's label."""
    frames: list[Frame]
    """For T = 1, 2, …"""


def lay_out(graph: TopicGraph, summary: Summary) -> Layout:
    named = [(graph.topics[topic].name, len(graph.papers_of(topic))) for topic in summary.sequence]
    labels = [[card_label(name, count, wrap) for name, count in named] for wrap in _WRAPS]
    hierarchies = [Hierarchy(size, summary.edges_at(size)) for size in range(1, len(named) + 1)]
    order = vertical_order(summary)
    frames, wrap, room = [], 0, 0
    for hierarchy, hues in zip(hierarchies, _hues(hierarchies, _trunk(graph, summary)), strict=True):
        wrap, room, columns = _best_fit(hierarchy, labels, wrap, room)
        frames.append(_frame(hierarchy, columns, labels[wrap], order, wrap, _ROOMS[room], hues))
    return Layout(labels, frames)


def _best_fit(
    hierarchy: Hierarchy, labels: list[list[Label]], wrap: int, room: int
) -> tuple[int, int, Columns]:
    """Narrow the labels or lengthen the columns while that shrinks the map less.

    Neither is ever undone as T grows, so that labels do not flicker between two shapes.
    """

    def attempt(wrap: int, room: int) -> tuple[float, int, int, Columns]:
        columns = fill_columns(hierarchy, labels[wrap], _ROOMS[room])
        return min(1, PANE[0] / columns.width, PANE[1] / max(columns.heights)), wrap, room, columns

    best = attempt(wrap, room)
    while best[0] < 0.97:
        _, wrap, room, _ = best
        steps = ((wrap + 1, room), (wrap, room + 1), (wrap + 1, room + 1), (wrap, room + 2))
        others = [attempt(w, r) for w, r in steps if w < len(_WRAPS) and r < len(_ROOMS)]
        other = max(others, key=lambda other: other[0], default=best)
        if other[0] < 1.02 * best[0]:
            break
        best = other
    return best[1:]


def _frame(
    hierarchy: Hierarchy,
    columns: Columns,
    labels: list[Label],
    order: list[int],
    wrap: int,
    room: int,
    hues: list[int],
) -> Frame:
    slots, strokes = arrange(hierarchy, columns, labels, order, min(room, max(PANE[1], *columns.heights)))
    everything = [*slots, *(stroke.end for stroke in strokes)]
    top = min(slot.y - slot.height / 2 for slot in everything)
    height = max(slot.y + slot.height / 2 for slot in everything) - top

    def y(slot: Slot) -> float:
        return round(slot.y - top, 1)

    cards = [Card(slot.column, y(slot), hue) for slot, hue in zip(slots, hues, strict=True)]
    lines = [
        Line(
            s.start.column,
            y(s.start),
            y(s.end),
            s.end is not slots[s.children[0]],
            s.is_extension,
            s.parent,
            s.children,
        )
        for s in strokes
    ]
    lefts = list(accumulate((width + GUTTER for width in columns.widths[:-1]), initial=0))
    return Frame(columns.width, round(height, 1), lefts, columns.widths, wrap, cards, lines)


def _trunk(graph: TopicGraph, summary: Summary) -> set[int]:
    """The positions of the main topic and of those above it."""
    if graph.main_topic is None:
        return set()
    above = set(graph.reach[:, [graph.main_topic]].nonzero()[0].tolist())
    return {position for position, topic in enumerate(summary.sequence) if topic in above}


def _hues(hierarchies: Sequence[Hierarchy], trunk: set[int]) -> Iterator[list[int]]:
    """At each size, a colour for each branch off the trunk. A branch keeps its colour as it grows."""
    given: dict[int, int] = {}
    for hierarchy in hierarchies:
        hues = [0] * len(hierarchy.parents)
        for topic in hierarchy.placing_order:
            inherited = [hues[parent] for parent in sorted(hierarchy.parents[topic]) if hues[parent] > 1]
            if topic in trunk:
                hues[topic] = 1
            elif inherited:
                hues[topic] = inherited[0]
            elif hierarchy.children[topic]:
                hues[topic] = given.setdefault(topic, 2 + len(given) % (len(HUES) - 2))
        yield hues
