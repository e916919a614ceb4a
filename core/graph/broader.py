"""The fields that are broader than the main topic: the nearest go above it, and the remote ones leave."""

from dataclasses import replace

import numpy as np

from ..wikipedia.provider import Encyclopedia
from .draft import NO_PAGE, Changes, Draft, Node, ancestors
from .titles import title_key

LEVELS = 3
"""How far up Wikipedia's categories a topic can be a broader field. At the last level, few truly are."""
STAND_INS = 5
PROMINENT = 0.1
"""The share of the papers from which a broader field is present in the collection."""
UMBRELLA = 0.4
"""A topic that holds this share of the papers, though few of them mention it, is a broader field too."""
MOST_ABOVE = 2


def settle_broader_fields(draft: Draft, encyclopedia: Encyclopedia, papers: int) -> tuple[Draft, Changes]:
    """Put above the main topic the broader fields that are present, and drop those that few mention.

    Every ancestor holds all the papers, so a long chain of them tells nothing.
    """
    if draft.main is None:
        return draft, []
    main, parents, children = draft.nodes[draft.main], draft.parents(), draft.children()
    below = ancestors(main.name, children) | {main.name}
    held = {
        name: draft.papers_of({name} | (ancestors(name, children) - below)).bit_count()
        for name in draft.nodes.keys() - below
    }
    sure, likely = _broader_fields(draft, main, held, papers, encyclopedia)

    least = 0 if draft.is_small else PROMINENT * papers
    present = [name for name, level in sure.items() if held[name] >= least * level / 1.5]
    present += [name for name, level in sure.items() if level == 1 and draft.nodes[name].size > 1]
    present += [name for name in likely if least <= draft.nodes[name].size < held[name] / 1.5]
    ranked = sorted(set(present), key=lambda name: (-held[name] / sure.get(name, LEVELS), name))
    kept = set(ranked[:MOST_ABOVE] or parents[main.name])
    kept |= {name for name in sure if draft.is_small or draft.nodes[name].size >= least}
    remote = sorted(name for name in {*sure, *likely} - kept if _is_hollow(draft.nodes[name], held[name]))

    strangers = {(one, name) for name in (main.name, *kept) for one in parents[name] if one not in kept}
    draft = replace(draft, edges=draft.edges - strangers).without(remote)
    joined = {parent for parent, child in draft.edges if child == main.name or child in kept}
    edges = [(name, main.name) for name in sorted(kept - joined)]
    changes = [f"Placed {name} above the main topic." for name, _ in edges]
    changes += [f"Dropped {name}: it is broader than the field, and seldom mentioned." for name in remote]
    return replace(draft, edges=draft.edges.union(edges)).without_empty(), changes


def _broader_fields(
    draft: Draft, main: Node, held: dict[str, int], papers: int, encyclopedia: Encyclopedia
) -> tuple[dict[str, int], set[str]]:
    """Those that are surely broader, with how many levels, and those that are likely to be."""
    levels = _levels([main], draft, encyclopedia)
    sure = dict.fromkeys(ancestors(main.name, draft.parents()), 2)
    sure |= {name: level for name, level in levels.items() if level < LEVELS and name in held}
    likely = {name for name in held if held[name] >= max(UMBRELLA * papers, 4 * draft.nodes[name].size)}
    likely = {name for name in likely if draft.nodes[name].linked and not draft.is_small}
    if main.kind == "phrase":  # it has no categories, so the leading articles stand in
        smaller = [node for node in draft.of_kind("article") if node.size < main.size]
        leading = sorted(smaller, key=lambda node: -node.size)[:STAND_INS]
        likely |= _levels(leading, draft, encyclopedia).keys() & held.keys()
    elif draft.is_small:
        sure |= {name: level for name, level in levels.items() if name in held}
    return sure, likely - sure.keys()


def _is_hollow(node: Node, held: int) -> bool:
    """Whether it inherits most of its papers, and the user has not named it."""
    return 2 * node.size < held and (node.is_doubtful or not node.linked)


def _levels(starts: list[Node], draft: Draft, encyclopedia: Encyclopedia) -> dict[str, int]:
    """For the topics that are categories above some others, how many levels above."""
    pages = np.array([node.page for node in starts if node.page != NO_PAGE], np.int64)
    # An article is often filed only under its own category, which is no level up.
    filed, names = encyclopedia.categories(pages).indices, {title_key(node.title) for node in starts}
    is_own = np.array([title_key(title) in names for title in encyclopedia.titles(filed)], bool)
    pages = np.concatenate([pages, filed[is_own]])
    level_of: dict[str, int] = {}
    for level in range(1, LEVELS + 1):
        pages = np.unique(encyclopedia.categories(pages).indices)
        level_of = dict.fromkeys(map(title_key, encyclopedia.titles(pages)), level) | level_of
    own = {node.name for node in starts}
    return {
        name: level_of[key]
        for name, node in draft.nodes.items()
        for key in map(title_key, (*node.merged, node.title))
        if key in level_of and name not in own
    }
