"""Placing a topic under the one that its name narrows: "Primordial black hole" under "Black hole"."""

from collections.abc import Iterator
from dataclasses import replace

from .draft import Changes, Draft, Node, ancestors
from .titles import bare_title, stems

SHARED = 1 / 3
"""A single word has many senses, so it must hold this share of the papers of a name that it is part of."""
SHORTEST_ENDING = 7
"""A word of this many letters is no chance ending: "photocatalysis" is catalysis."""

Words = tuple[str, ...]


def place_by_name(draft: Draft) -> tuple[Draft, Changes]:
    """Give each topic the parent that takes up most of its name, unless Wikipedia orders the two."""
    by_name = {_words(node): node for node in sorted(draft.nodes.values(), key=lambda node: node.size)}
    parents, edges = draft.parents(), []
    for name, node in draft.nodes.items():
        if name == draft.main or not node.linked:
            continue
        for part, is_head in _parts(_words(node)):
            parent = by_name.get(part)
            if parent and _narrows(node, parent, is_head, draft.main):
                if name not in ancestors(parent.name, parents) and parent.name not in ancestors(
                    name, parents
                ):
                    parents[name].append(parent.name)
                    edges.append((parent.name, name))
                break
    changes = [f"Placed {child} under {parent}, which is part of its name." for parent, child in edges]
    return replace(draft, edges=draft.edges.union(edges)), changes


def _words(node: Node) -> Words:
    return stems(bare_title(node.title))


def _parts(words: Words) -> Iterator[tuple[Words, bool]]:
    """The longest first, each with whether it ends the name and so says what kind of thing that is."""
    for length in range(len(words) - 1, 0, -1):
        for start in range(len(words) - length, -1, -1):
            yield words[start : start + length], start + length == len(words)
    if len(words) == 1:
        for start in range(3, len(words[0]) - SHORTEST_ENDING + 1):
            yield (words[0][start:],), True


def _narrows(node: Node, parent: Node, is_head: bool, main: str | None) -> bool:
    if parent.name == main or (is_head and len(_words(parent)) > 1):
        return True
    return parent.size > node.size and (parent.papers & node.papers).bit_count() >= SHARED * node.size
