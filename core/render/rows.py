"""How high in its column each topic stands, and where edges pass between topics."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import NamedTuple

from .layers import ROW_GAP, Hierarchy

_CLEARANCE = 8
"""Keeps a lane off the card above it, or its edges would seem to start there."""
_AIR = 8
"""Between siblings, on top of ROW_GAP, while there is room. Cousins have twice as much."""
SMALLEST_SCALE = 0.85
"""The viewer shrinks a map so far, to 11 px text, and then scrolls."""


@dataclass(slots=True, eq=False)
class Slot:
    """A topic's card, or a lane in which edges of one parent cross a column."""

    column: int
    height: int
    y: float = 0
    next: list[Slot] = field(default_factory=list)


class Stroke(NamedTuple):
    """A stretch of the edges from `parent` to `children`, from one column to the next."""

    start: Slot
    end: Slot
    parent: int
    children: list[int]
    are_extensions: list[bool]


def arrange(
    hierarchy: Hierarchy, columns: Sequence[int], heights: Sequence[int], order: Sequence[int], room: int
) -> tuple[list[Slot], list[Stroke]]:
    """The cards, by position in the summary, and the strokes that join them."""
    cards = [Slot(column, height) for column, height in zip(columns, heights, strict=True)]
    stacks, strokes = _thread(hierarchy, cards, order)
    _centre_lanes(hierarchy, cards, stacks, strokes)
    roots = [
        cards[at] for at in sorted(range(len(cards)), key=order.__getitem__) if not hierarchy.parents[at]
    ]
    tight, airy = _tidy(roots, stacks, 0), _tidy(roots, stacks, _AIR)
    needed = max(sum(slot.height + ROW_GAP for slot in stack) for stack in stacks) - ROW_GAP
    if needed <= room / SMALLEST_SCALE:
        wanted = _tidy(roots, stacks, _AIR * min(max((room - tight) / max(airy - tight, 1), 0), 1))
        height = max(needed, min(wanted, room / SMALLEST_SCALE))
    else:  # it scrolls in any case, so squeezing would gain nothing
        wanted = _tidy(roots, stacks, _AIR / 8)
        height = max(needed, wanted)
    for stack in reversed(stacks):
        for slot in stack:
            slot.y *= height / wanted
            if slot.next:
                ends = [end.y for end in slot.next]
                slot.y = (min(ends) + max(ends)) / 2
        _separate(stack, height)
    return cards, strokes


def _tidy(roots: list[Slot], stacks: list[list[Slot]], air: float) -> float:
    """Put each parent level with the middle of its children (Wetherell and Shannon), and give the height.

    A slot with several parents goes with the first.
    """
    row = {slot: number for stack in stacks for number, slot in enumerate(stack)}
    bottom: dict[int, float] = {}
    last_parent: dict[int, Slot | None] = {}
    placed: dict[Slot, None] = {}

    def place(slot: Slot, parent: Slot | None) -> None:
        first = len(placed)
        children = sorted((child for child in slot.next if child not in placed), key=row.__getitem__)
        for child in children:
            place(child, slot)
        gap = ROW_GAP + air * (1 if last_parent.get(slot.column) is parent else 2)
        highest = bottom.get(slot.column, -gap) + gap + slot.height / 2
        level = (children[0].y + children[-1].y) / 2 if children else highest
        slot.y = max(level, highest)
        if level < highest:
            for below in islice(placed, first, None):
                below.y += highest - level
                bottom[below.column] = below.y + below.height / 2
        placed[slot] = None
        bottom[slot.column], last_parent[slot.column] = slot.y + slot.height / 2, parent

    for root in roots:
        place(root, None)
    return max(bottom.values())


def _thread(
    hierarchy: Hierarchy, cards: list[Slot], order: Sequence[int]
) -> tuple[list[list[Slot]], list[Stroke]]:
    """Stack each column, with lanes for the edges that cross it: one for each parent between two cards."""
    stacks: list[list[Slot]] = [[] for _ in range(max(card.column for card in cards) + 1)]
    incoming: list[list[tuple[int, int, bool]]] = [[] for _ in cards]
    for edge in hierarchy.edges:
        incoming[edge.child].append((order[edge.parent], edge.parent, edge.is_extension))
    open_lanes: list[dict[int, Slot]] = [{} for _ in stacks]  # by parent, below each column's last card
    strokes: dict[tuple[Slot, Slot], Stroke] = {}
    for child in sorted(range(len(cards)), key=order.__getitem__):
        card = cards[child]
        for _, parent, is_extension in sorted(incoming[child]):
            path = [cards[parent]]
            for column in range(path[0].column + 1, card.column):
                if parent not in open_lanes[column]:
                    open_lanes[column][parent] = Slot(column, 0 if open_lanes[column] else _CLEARANCE)
                    stacks[column].append(open_lanes[column][parent])
                path.append(open_lanes[column][parent])
            for start, end in pairwise([*path, card]):
                if (start, end) not in strokes:
                    strokes[start, end] = Stroke(start, end, parent, [], [])
                    start.next.append(end)
                strokes[start, end].children.append(child)
                strokes[start, end].are_extensions.append(is_extension)
        stacks[card.column].append(card)
        open_lanes[card.column].clear()
    return stacks, list(strokes.values())


def _centre_lanes(
    hierarchy: Hierarchy, cards: list[Slot], stacks: list[list[Slot]], strokes: list[Stroke]
) -> None:
    """Move each lane towards the middle of its column, past its parent's own leaves: that crosses no edge."""
    leaves = {card: parents for card, parents in zip(cards, hierarchy.parents, strict=True) if not card.next}
    for _, lane, parent, children, _ in strokes:
        if lane is cards[children[0]]:
            continue
        stack = stacks[lane.column]
        at, middle = stack.index(lane), len(stack) // 2
        step = 1 if at < middle else -1
        while at != middle and leaves.get(stack[at + step]) == [parent]:
            stack[at], stack[at + step] = stack[at + step], lane
            at += step


def _separate(stack: list[Slot], height: float) -> None:
    """Move slots as little as keeps them in order, apart and within the height (isotonic regression)."""
    packed, top = [], 0.0
    for slot in stack:
        packed.append(top + slot.height / 2)
        top += slot.height + ROW_GAP
    slack = height - (top - ROW_GAP)
    blocks: list[tuple[float, int]] = []
    for slot, tight in zip(stack, packed, strict=True):
        shift, count = slot.y - tight, 1
        while blocks and blocks[-1][0] > shift:
            other, others = blocks.pop()
            shift, count = (shift * count + other * others) / (count + others), count + others
        blocks.append((shift, count))
    shifts = [min(max(shift, 0), slack) for shift, count in blocks for _ in range(count)]
    for slot, tight, shift in zip(stack, packed, shifts, strict=True):
        slot.y = tight + shift
