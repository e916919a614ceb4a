"""Step 5: giving the main topic the children that Wikipedia's categories do not."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..wikipedia.provider import Encyclopedia
from .draft import NO_PAGE, Changes, Draft, Node
from .subsumption import SUBSUMED
from .titles import is_asked_for
from .topic_graph import TopicGraph

Flags = NDArray[np.bool_]

ONE_FIELD = 0.4
"""A collection is on one field if this share of its papers are under the main topic or use its words."""


def extend_main_topic(
    graph: TopicGraph, draft: Draft, encyclopedia: Encyclopedia | None
) -> tuple[TopicGraph, Changes]:
    """Put under the main topic what its article links to, and then the topics whose papers it holds.

    Its ancestors stay out. `draft` has the graph's topics, in the same order.
    """
    main, nodes = graph.main_topic, list(draft.nodes.values())
    if main is None:
        return graph, []
    upper, lower = graph.reach.nonzero()
    is_linked, is_above, is_below = np.zeros((3, len(nodes)), bool)
    is_above[upper[lower == main]] = is_below[lower[upper == main]] = True
    if encyclopedia:
        is_linked = _linked_from(nodes[main], nodes, encyclopedia)
    is_free = ~is_above & ~is_below
    is_new = is_free & is_linked
    # Among few topics, sharing papers is chance, and only stands in for an article with no links.
    if not draft.is_small or not is_linked.any():
        is_root = np.bincount(lower, ~is_above[upper]) == 1
        is_new |= is_free & _held_by(is_below | is_new, graph, is_root & _is_one_field(graph, main, draft))
    is_new[lower[is_new[upper] & (upper != lower)]] = False  # they come with their ancestors

    children = np.flatnonzero(is_new).tolist()
    edges = frozenset((main, child) for child in children)
    reasons = ("it shares its papers", "its article links there")
    changes = [
        f"Added {nodes[child].title} under {nodes[main].title}: {reasons[int(is_linked[child])]}."
        for child in children
    ]
    related = graph.extension_edges | edges
    return replace(graph, edges=tuple(sorted([*graph.edges, *edges])), extension_edges=related), changes


def _linked_from(main: Node, nodes: list[Node], encyclopedia: Encyclopedia) -> Flags:
    pages = np.array([] if main.article == NO_PAGE else [main.article], np.int64)
    return np.isin([node.article for node in nodes], encyclopedia.links_out(pages).indices)


def _is_one_field(graph: TopicGraph, main: int, draft: Draft) -> bool:
    named = 0 if graph.title_share is None else graph.title_share[main]
    share = max(len(graph.papers_of(main)) / graph.paper_count, named)
    is_asked = any(is_asked_for(title, graph.query) for title in graph.topics[main].titles)
    return not draft.is_small and (share >= ONE_FIELD or is_asked)


def _held_by(holders: Flags, graph: TopicGraph, is_presumed: Flags) -> Flags:
    """Which topics have most of their papers among those of some holders, and fewer than these.

    One that is presumed to belong with them does so unless its papers plainly lie elsewhere.
    """
    is_held = (holders.astype(np.int32) @ graph.transitive > 0).astype(np.int32)
    sizes, held = np.diff(graph.transitive.indptr), graph.transitive @ is_held
    is_apart = 4 * held + 3 < sizes * is_held.mean()
    return ((held >= SUBSUMED * sizes) & (sizes < is_held.sum())) | (is_presumed & ~is_apart)
