"""Placing the topics that have no parent, by the papers that they share with other topics."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from .draft import Changes
from .topic_graph import TopicGraph

SUBSUMED = 0.75
"""The share of a topic's papers that its parent must hold."""
CHANCE = 0.001
"""How likely it may be that a parent holds them by luck."""
EVERYWHERE = 0.5
"""A topic in more of the papers than this holds every other, like the main topic."""


def place_orphans(graph: TopicGraph) -> tuple[TopicGraph, Changes]:
    """Put each topic without a parent under the narrowest larger topic that holds most of its papers.

    Sharing papers does not make a subtopic, so these edges are marked as related.
    """
    if graph.main_topic is None:
        return graph, []
    upper, lower = graph.reach.nonzero()
    is_above_main = np.isin(np.arange(len(graph.topics)), upper[lower == graph.main_topic])
    is_phrase = np.array([topic.kind == "phrase" for topic in graph.topics])
    orphans = np.flatnonzero((np.bincount(lower) == 1) & ~is_above_main)
    sizes = np.diff(graph.transitive.indptr)
    shared = (graph.transitive[orphans].astype(np.int32) @ graph.direct.T).tocoo()
    child, parent, together = orphans[shared.row], shared.col, shared.data
    # No edge leads to a larger topic, and these lead to smaller ones, so no cycle can form.
    holds = (sizes[parent] > sizes[child]) & (together >= SUBSUMED * sizes[child])
    child, parent, together = child[holds], parent[holds], together[holds]

    usual = np.diff(graph.direct.indptr)[parent] / graph.paper_count
    is_telling = (_luck(together / sizes[child], usual, sizes[child]) <= CHANCE) & (usual <= EVERYWHERE)
    fits = np.where(parent == graph.main_topic, is_phrase[child], is_telling & ~is_above_main[parent])
    child, parent = child[fits], parent[fits]

    order = np.lexsort((parent, sizes[parent], child))
    best = order[np.unique(child[order], return_index=True)[1]]
    edges = list(zip(parent[best].tolist(), child[best].tolist(), strict=True))
    changes = [
        f"Placed {graph.topics[below].title} under {graph.topics[above].title}." for above, below in edges
    ]
    related = frozenset(edges)
    return replace(graph, edges=tuple(sorted([*graph.edges, *edges])), extension_edges=related), changes


def _luck(
    seen: NDArray[np.float64], usual: NDArray[np.float64], draws: NDArray[np.integer]
) -> NDArray[np.float64]:
    """Chernoff's bound on the chance of drawing at least the share seen, where another is usual."""
    seen, usual = np.maximum(seen, usual).clip(max=1 - 1e-9), usual.clip(max=1 - 1e-9)
    divergence = seen * np.log(seen / usual) + (1 - seen) * np.log((1 - seen) / (1 - usual))
    return np.exp(-draws * divergence)
