"""Keeping a large topic from handing its papers to parents of other fields."""

from functools import reduce
from graphlib import TopologicalSorter
from operator import or_

from .draft import Changes, Draft, Node
from .evidence import Evidence
from .title_words import PaperSet
from .titles import roots

LARGE_SHARE = 0.15
LARGE_LIMITS = (5, 60)
"""A topic with that share of the collection, kept within these counts, swamps a parent."""
PRESENT = 0.15
"""How many papers a parent must have without a large topic, as a share of that topic's."""
LIFT = 1.5
"""How many times more often than by chance two related topics meet in a paper."""


def trim_parents(draft: Draft, evidence: Evidence) -> tuple[Draft, Changes]:
    """Leave each large topic under its best parent alone, or under none if nothing speaks for any.

    Wikipedia files "Neural network" under econometrics too, which would then hold every paper on them.
    """
    if draft.is_small:
        return draft, []
    large = min(max(LARGE_SHARE * evidence.paper_count, LARGE_LIMITS[0]), LARGE_LIMITS[1])
    parents, children = draft.parents(), draft.children()
    under = {name: node.papers for name, node in draft.nodes.items()}
    removed = []
    for name in TopologicalSorter(children).static_order():  # children first
        node, size = draft.nodes[name], under[name].bit_count()
        kept = parents[name]
        if size > node.size:  # a category was judged by its articles, not by what they inherit
            inherited = size - node.size
            kept = [
                one
                for one in kept
                if draft.nodes[one].linked or _apart(one, name, children, draft) >= inherited
            ]
        if size >= large or not node.linked:
            merit = {one: _merit(draft.nodes[one], node, under[name], evidence) for one in kept}
            kept = [one for one in kept if merit[one][0]]
        if size >= large:
            present = [one for one in kept if _apart(one, name, children, draft) >= PRESENT * size]
            kept = [max(present, key=merit.__getitem__)] if present else []
        for parent in kept:
            under[parent] |= under[name]
        removed += [(parent, name) for parent in parents[name] if parent not in kept]
    changes = [f"Removed {parent} → {child}: it belongs elsewhere." for parent, child in sorted(removed)]
    emptied = [name for name, papers in under.items() if not papers]
    return Draft(draft.nodes, draft.edges.difference(removed)).without(emptied), changes


def _merit(parent: Node, child: Node, under: PaperSet, evidence: Evidence) -> tuple[int, float]:
    """How many signs speak for an edge, and then how much of the parent lies with the child."""
    together = (parent.papers & under).bit_count()
    by_chance = parent.size * under.bit_count() / evidence.paper_count
    if 2 * together + 3 < by_chance:  # the papers keep them apart, whatever Wikipedia does
        return 0, 0
    signs = (
        evidence.are_tied(parent, child),
        not roots(parent.title).isdisjoint(roots(child.title)),
        together >= max(2, LIFT * by_chance),
    )
    return sum(signs), together**2 / max(parent.size, 1)


def _apart(parent: str, child: str, children: dict[str, list[str]], draft: Draft) -> int:
    """How many papers mention a parent or its other children."""
    others = (draft.nodes[other].papers for other in children[parent] if other != child)
    return reduce(or_, others, draft.nodes[parent].papers).bit_count()
