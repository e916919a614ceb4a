"""How high in its column each topic stands, and where edges pass between topics."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from .layers import ROW_GAP, Hierarchy

_CLEARANCE = 8
"""Keeps a lane off the card above it, or its edges would seem to start there."""
_AIR = 8
"""Between topics, on top of ROW_GAP, while there is room."""


@dataclass(slots=True, eq=False)
class Slot:
    """A topic's card, or a lane in which edges of one parent cross a column."""

    column: int
    height: int
    y: float = 0
    next: list["Slot"] = field(default_factory=list)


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
    from_top = sorted(range(len(cards)), key=order.__getitem__)
    leaves = [cards[topic] for topic in from_top if not hierarchy.children[topic]]
    needed = max(sum(slot.height + ROW_GAP for slot in stack) for stack in stacks) - ROW_GAP
    wanted = sum(leaf.height + ROW_GAP + _AIR for leaf in leaves)
    height = max(needed, min(max(wanted, needed + _AIR * max(map(len, stacks))), room))

    top = 0.0
    for leaf in leaves:  # a row for each leaf, as in a tidy tree, squeezed into the height
        share = (leaf.height + ROW_GAP + _AIR) * height / wanted
        leaf.y, top = top + share / 2, top + share
    for stack in reversed(stacks):
        for slot in stack:
            if slot.next:
                ends = [end.y for end in slot.next]
                slot.y = (min(ends) + max(ends)) / 2
        _separate(stack, height)
    return cards, strokes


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
    spare = height - sum([slot.height + ROW_GAP for slot in stack])
    gap = ROW_GAP + min(max(spare / (len(stack) + 1), 0), _AIR)
    packed, top = [], 0.0
    for slot in stack:
        packed.append(top + slot.height / 2)
        top += slot.height + gap
    slack = height - (top - gap)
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
