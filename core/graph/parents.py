"""Keeping a topic from handing its papers to parents that they are not about."""

from graphlib import TopologicalSorter

from .draft import Changes, Draft, Node
from .evidence import Evidence
from .relevance import LIFT, MINOR, MOST_FROM_ONE_MEMBER, SCANT, WORD_USE
from .title_words import PaperSet
from .titles import bare_title, is_asked_for, roots

LARGE_SHARE = 0.15
LARGE_LIMITS = (5, 60)
"""A topic with that share of the collection, kept within these counts, swamps a parent."""
PRESENT = 0.15
"""How many papers a parent must have without a large topic, as a share of that topic's."""
BETTER_KNOWN = 1.25
"""An article with this many times another's incoming links is no subtopic of it."""


def trim_parents(draft: Draft, evidence: Evidence, query: str) -> tuple[Draft, Changes]:
    """From the leaves up, keep the edges that something speaks for, and only a large topic's best.

    Wikipedia files "Neural network" under econometrics too, which would then hold every paper on them.
    """
    if draft.is_small:
        return draft, []
    large = min(max(LARGE_SHARE * evidence.paper_count, LARGE_LIMITS[0]), LARGE_LIMITS[1])
    parents, children = draft.parents(), draft.children()
    under = {name: node.papers for name, node in draft.nodes.items()}
    largest_child = dict.fromkeys(draft.nodes, 0)
    removed, hollow = [], []
    for name in TopologicalSorter(children).static_order():  # children first
        node, size = draft.nodes[name], under[name].bit_count()
        repeats = largest_child[name] >= MOST_FROM_ONE_MEMBER * size and size > SCANT
        if not node.linked and (not size or (repeats and not is_asked_for(node.title, query))):
            hollow.append(name)
            continue
        merit = {one: _merit(draft.nodes[one], node, under[name], evidence) for one in parents[name]}
        kept = [one for one in merit if merit[one][0]]
        if size >= large:
            present = [one for one in kept if _apart(one, name, children, draft) >= PRESENT * size]
            kept = [max(present, key=merit.__getitem__)] if present else []
        for parent in kept:
            under[parent] |= under[name]
            largest_child[parent] = max(largest_child[parent], size)
        removed += [(parent, name) for parent in parents[name] if parent not in kept]
    changes = [f"Removed {parent} → {child}: it belongs elsewhere." for parent, child in sorted(removed)]
    changes += [f"Dropped {name}: too little is left under it." for name in sorted(hollow)]
    return Draft(draft.nodes, draft.edges.difference(removed)).without(hollow), changes


def _merit(parent: Node, child: Node, under: PaperSet, evidence: Evidence) -> tuple[int, float]:
    """How many signs speak for an edge, and then how much of the parent lies with the child."""
    size, together = under.bit_count(), (parent.papers & under).bit_count()
    by_chance = parent.size * size / evidence.paper_count
    name = roots(bare_title(parent.title))
    is_named = not name.isdisjoint(roots(child.title)) or evidence.defines_by(child, parent)
    # Papers that say "deep learning" need not add "machine learning", so a name outweighs both of these.
    is_apart = 2 * together + 3 < by_chance
    is_better_known = parent.linked and evidence.fame(child) > BETTER_KNOWN * evidence.fame(parent) + 5
    is_part = parent.size >= 2 * size and evidence.are_tied(parent, child)
    if not is_named and (is_apart or (is_better_known and not is_part)):
        return 0, 0
    uses = evidence.word_use(bare_title(parent.title), under) or [0]
    signs = [is_named, together >= max(2, WORD_USE * size) or min(uses) >= WORD_USE]
    # Each level loosens the meaning, so weaker signs do not carry papers that are already inherited.
    if 2 * child.size > size:
        signs += [
            evidence.are_tied(parent, child),
            together >= max(2, LIFT * by_chance),
            size <= MINOR or (not parent.linked and max(uses) >= WORD_USE),
        ]
    return sum(signs), together**2 / max(parent.size, 1)


def _apart(parent: str, child: str, children: dict[str, list[str]], draft: Draft) -> int:
    """How many papers mention a parent or its other children."""
    return draft.papers_of({parent, *children[parent]} - {child}).bit_count()
