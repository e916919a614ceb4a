"""Where everything stands at every size: layered from left to right, parents before children.

A tree is drawn tidily, with a column for each level. Where one topic has more children than the pane holds,
the newest run on into the next column. Edges bend only in the gutters between columns, and cross a column
in a lane of their own, so they never run through a card.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from ..graph.topic_graph import TopicGraph
from ..summary.summary import Summary
from .card_shapes import HUES
from .card_text import CardText, card_text
from .layers import GUTTER, Columns, Hierarchy, fill_columns, vertical_order
from .rows import SMALLEST_SCALE, arrange

PANE = (860, 475)
"""What the layout aims to fit at full size: the map's share of a small laptop's screen."""
_WRAPS = (190, 150, 120, 96, 76)
_ROOMS = (1 / SMALLEST_SCALE, 1.3, 1.5, 1.7, 2)
"""How long a column of siblings may be, in heights of the pane."""


class Card(NamedTuple):
    column: int
    y: float
    """Of its middle."""
    shape: int
    """Which of the topic's names it shows."""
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
    cards: list[Card]
    lines: list[Line]


class Layout(NamedTuple):
    names: list[list[CardText]]
    """Each topic's name in every shape, widest first."""
    frames: list[Frame]
    """For T = 1, 2, …"""


def lay_out(graph: TopicGraph, summary: Summary, pane: tuple[int, int] = PANE) -> Layout:
    named = [(graph.topics[topic].name, len(graph.papers_of(topic))) for topic in summary.sequence]
    names = [[card_text(name, count, wrap) for wrap in _WRAPS] for name, count in named]
    by_wrap = list(zip(*names, strict=True))
    hierarchies = [Hierarchy(size, summary.edges_at(size)) for size in range(1, len(named) + 1)]
    order = vertical_order(summary)
    frames, wrap, room = [], 0, 0
    for hierarchy, hues in zip(hierarchies, _hues(hierarchies, _trunk(graph, summary), order), strict=True):
        wrap, room, columns = _best_fit(hierarchy, by_wrap, pane, wrap, room)
        frames.append(_frame(hierarchy, columns, names, order, pane[1], hues))
    return Layout(names, frames)


def _best_fit(
    hierarchy: Hierarchy, names: Sequence[Sequence[CardText]], pane: tuple[int, int], wrap: int, room: int
) -> tuple[int, int, Columns]:
    """Narrow the names or lengthen the columns while that shrinks the map less.

    Neither is ever undone as T grows, so that names do not flicker between two shapes.
    """

    def attempt(wrap: int, room: int) -> tuple[float, int, int, Columns]:
        columns = fill_columns(hierarchy, names[wrap], pane[1] * _ROOMS[room])
        down = max(pane[1] / max(columns.heights), SMALLEST_SCALE)
        return min(1, pane[0] / columns.width, down), wrap, room, columns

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
    names: list[list[CardText]],
    order: list[int],
    room: int,
    hues: list[int],
) -> Frame:
    shapes = [_fullest(names[topic], columns.widths[column]) for topic, column in enumerate(columns.of_topic)]
    heights = [names[topic][shape].height for topic, shape in enumerate(shapes)]
    slots, strokes = arrange(hierarchy, columns.of_topic, heights, order, room)
    everything = [*slots, *(stroke.end for stroke in strokes)]
    top = min([slot.y - slot.height / 2 for slot in everything])
    height = max([slot.y + slot.height / 2 for slot in everything]) - top
    y = {slot: round(slot.y - top, 1) for slot in everything}

    cards = [
        Card(slot.column, y[slot], shape, hue) for slot, shape, hue in zip(slots, shapes, hues, strict=True)
    ]
    lines = [
        Line(start.column, y[start], y[end], end is not slots[children[0]], all(dotted), parent, children)
        for start, end, parent, children, dotted in strokes
    ]
    lefts = list(accumulate((width + GUTTER for width in columns.widths[:-1]), initial=0))
    return Frame(columns.width, round(height, 1), lefts, columns.widths, cards, lines)


def _fullest(shapes: list[CardText], width: int) -> int:
    """A name may take up all the width that its neighbours gave the column."""
    return next(shape for shape, name in enumerate(shapes) if name.width <= width)


def _trunk(graph: TopicGraph, summary: Summary) -> set[int]:
    """The positions of the main topic and of those above it."""
    if graph.main_topic is None:
        return set()
    above = set(graph.reach[:, [graph.main_topic]].nonzero()[0].tolist())
    return {position for position, topic in enumerate(summary.sequence) if topic in above}


def _hues(hierarchies: Sequence[Hierarchy], trunk: set[int], order: list[int]) -> Iterator[list[int]]:
    """At each size, a colour for each branch off the trunk. A branch keeps its colour as it grows."""
    given: dict[int, int] = {}

    def fresh(topic: int) -> int:
        """The colour whose nearest other branch is farthest away."""

        def distance(hue: int) -> int:
            return min(
                (abs(order[head] - order[topic]) for head in given if given[head] == hue), default=len(order)
            )

        return max(range(2, len(HUES)), key=distance)

    for hierarchy in hierarchies:
        hues = [0] * len(hierarchy.parents)
        for topic in hierarchy.placing_order:
            inherited = [hues[parent] for parent in sorted(hierarchy.parents[topic]) if hues[parent] > 1]
            if topic in trunk:
                hues[topic] = 1
            elif inherited:
                hues[topic] = inherited[0]
            elif hierarchy.children[topic]:
                if topic not in given:  # a new head takes the colour of the branch that it adopts
                    adopted = [given[child] for child in sorted(hierarchy.children[topic]) if child in given]
                    given[topic] = adopted[0] if adopted else fresh(topic)
                hues[topic] = given[topic]
            elif hierarchy.parents[topic]:
                hues[topic] = 1
        yield hues
