"""Step 5: giving the main topic the children that Wikipedia's categories do not."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..wikipedia.provider import Encyclopedia
from .draft import NO_PAGE, Changes, Draft, Node
from .subsumption import SUBSUMED
from .titles import title_key
from .topic_graph import TopicGraph

Flags = NDArray[np.bool_]

BROADER_LEVELS = 3
"""How far up Wikipedia's categories a topic counts as a broader field."""
STAND_INS = 5


def extend_main_topic(
    graph: TopicGraph, draft: Draft, encyclopedia: Encyclopedia | None
) -> tuple[TopicGraph, Changes]:
    """Put under the main topic what its article links to, and then the topics whose papers it holds.

    Its ancestors and broader fields stay out. `draft` has the graph's topics, in the same order.
    """
    main, nodes = graph.main_topic, list(draft.nodes.values())
    if main is None:
        return graph, []
    upper, lower = graph.reach.nonzero()
    is_linked, is_above, is_below = np.zeros((3, len(nodes)), bool)
    is_above[upper[lower == main]] = is_below[lower[upper == main]] = True
    if encyclopedia:
        is_linked = _linked_from(nodes[main], nodes, encyclopedia)
        is_above |= _broader(_filed_with(main, is_above, nodes), nodes, encyclopedia) & ~is_below
        is_above[upper[is_above[lower]]] = True
    is_free = ~is_above & ~is_below
    is_new = is_free & is_linked
    # Among few topics, sharing papers is chance, and only stands in for an article with no links.
    if not draft.is_small or not is_linked.any():
        is_new |= is_free & _held_by(is_below | is_new, graph)
    is_new[lower[is_new[upper] & (upper != lower)]] = False  # they come with their ancestors

    children = np.flatnonzero(is_new).tolist()
    edges = frozenset((main, child) for child in children)
    reasons = ("it shares its papers", "its article links there")
    changes = [f"The main topic is {nodes[main].title}."]
    changes += [
        f"Added {nodes[child].title} under it: {reasons[int(is_linked[child])]}." for child in children
    ]
    return replace(graph, edges=tuple(sorted([*graph.edges, *edges])), extension_edges=edges), changes


def _linked_from(main: Node, nodes: list[Node], encyclopedia: Encyclopedia) -> Flags:
    pages = np.array([] if main.article == NO_PAGE else [main.article], np.int64)
    return np.isin([node.article for node in nodes], encyclopedia.links_out(pages).indices)


def _filed_with(main: int, is_above: Flags, nodes: list[Node]) -> list[Node]:
    """The main topic and its ancestors. A phrase has no categories, so the leading articles stand in."""
    lineage = [nodes[at] for at in np.flatnonzero(is_above)]
    if nodes[main].page != NO_PAGE:
        return lineage
    articles = sorted((node for node in nodes if node.kind == "article"), key=lambda node: -node.size)
    return lineage + articles[:STAND_INS]


def _broader(lineage: list[Node], nodes: list[Node], encyclopedia: Encyclopedia) -> Flags:
    """Which topics are categories some levels above a lineage, though the graph does not join them."""
    level = np.array([node.page for node in lineage if node.page != NO_PAGE], np.int64)
    keys: set[str] = set()
    for _ in range(BROADER_LEVELS):
        level = np.unique(encyclopedia.categories(level).indices)
        keys.update(map(title_key, encyclopedia.titles(level)))
    keys -= {title_key(title) for node in lineage for title in (node.title, *node.merged)}
    return np.array([not keys.isdisjoint(map(title_key, (node.title, *node.merged))) for node in nodes])


def _held_by(holders: Flags, graph: TopicGraph) -> Flags:
    """Which topics have fewer papers than some holders have together, and most of theirs among those."""
    is_held = (holders.astype(np.int32) @ graph.transitive > 0).astype(np.int32)
    sizes = np.diff(graph.transitive.indptr)
    return (graph.transitive @ is_held >= SUBSUMED * sizes) & (sizes < is_held.sum())
