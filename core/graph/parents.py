"""Keeping a large topic from handing its papers to parents of other fields."""

from functools import reduce
from graphlib import TopologicalSorter
from operator import or_

from .draft import Changes, Draft, Node
from .ties import Ties
from .title_words import PaperSet
from .titles import roots

LARGE = 0.15
"""The share of the collection from which a topic swamps the parents that it does not belong to."""
FEWEST_IN_LARGE = 5
PRESENT = 0.1
"""How many papers a parent must have without a large topic, as a share of that topic's."""


def trim_parents(draft: Draft, ties: Ties, paper_count: int) -> tuple[Draft, Changes]:
    """Leave each large topic under its best parent alone, or under none if nothing speaks for any.

    Wikipedia files "Neural network" under econometrics too, which would then hold every paper on them.
    """
    if draft.is_small:
        return draft, []
    parents, children = draft.parents(), draft.children()
    under: dict[str, PaperSet] = {name: node.papers for name, node in draft.nodes.items()}
    removed = []
    for name in TopologicalSorter(children).static_order():
        node, size = draft.nodes[name], under[name].bit_count()
        kept = [draft.nodes[parent] for parent in parents[name]]
        if size >= max(FEWEST_IN_LARGE, LARGE * paper_count):
            present = [
                parent for parent in kept if _papers_apart(parent, name, children, draft) >= PRESENT * size
            ]
            kept = sorted(
                _founded(present, node, ties),
                key=lambda parent: (-_kinship(parent, node, ties), -parent.size),
            )[:1]
        elif not node.linked:
            kept = _founded(kept, node, ties)
        for parent in kept:
            under[parent.name] |= under[name]
        removed += [(parent, name) for parent in set(parents[name]) - {parent.name for parent in kept}]
    changes = [f"Removed {parent} → {child}: it belongs elsewhere." for parent, child in sorted(removed)]
    return Draft(draft.nodes, draft.edges.difference(removed)), changes


def _papers_apart(parent: Node, child: str, children: dict[str, list[str]], draft: Draft) -> int:
    """How many papers mention a parent or its other children."""
    others = (draft.nodes[other].papers for other in children[parent.name] if other != child)
    return reduce(or_, others, parent.papers).bit_count()


def _founded(parents: list[Node], child: Node, ties: Ties) -> list[Node]:
    """The parents that have more in common with a topic than Wikipedia's filing."""
    return [
        parent
        for parent in parents
        if _kinship(parent, child, ties) or (parent.papers & child.papers).bit_count() > 1
    ]


def _kinship(parent: Node, child: Node, ties: Ties) -> int:
    return ties.joins(parent.article, child.article) + (
        not roots(parent.title).isdisjoint(roots(child.title))
    )
