"""Keeping a large topic from handing its papers to parents of other fields."""

from collections import defaultdict
from graphlib import TopologicalSorter

from .draft import Changes, Draft, Node
from .ties import Ties
from .title_words import PaperSet
from .titles import roots

LARGE = 0.15
"""The share of the collection from which a topic swamps the parents that it does not belong to."""


def trim_parents(draft: Draft, ties: Ties, paper_count: int) -> tuple[Draft, Changes]:
    """Leave each large topic under its best parent alone, or under none if nothing speaks for any.

    Wikipedia files "Neural network" under econometrics too, which would then hold every paper on them.
    """
    if draft.is_small:
        return draft, []
    parents = defaultdict(list)
    for parent, child in sorted(draft.edges):
        parents[child].append(parent)
    under: dict[str, PaperSet] = {name: node.papers for name, node in draft.nodes.items()}
    removed = []
    for name in TopologicalSorter(draft.children()).static_order():
        kept = parents[name]
        if under[name].bit_count() >= max(5, LARGE * paper_count):
            kept = _best_parent(draft.nodes[name], [draft.nodes[parent] for parent in kept], ties)
            removed += [(parent, name) for parent in parents[name] if parent not in kept]
        for parent in kept:
            under[parent] |= under[name]
    changes = [f"Removed {parent} → {child}: it belongs elsewhere." for parent, child in sorted(removed)]
    return Draft(draft.nodes, draft.edges.difference(removed)), changes


def _best_parent(child: Node, parents: list[Node], ties: Ties) -> list[str]:
    def merit(parent: Node) -> tuple[int, int]:
        shares_word = not roots(parent.title).isdisjoint(roots(child.title))
        return ties.joins(parent.article, child.article) + shares_word, parent.size

    founded = [
        parent for parent in parents if merit(parent)[0] or (parent.papers & child.papers).bit_count() > 1
    ]
    return [max(founded, key=merit).name] if founded else []
