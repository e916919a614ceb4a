"""Placing the phrases that Wikipedia lacks, by the papers that they share with other topics."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from .draft import Changes
from .titles import bare_title, stems
from .topic_graph import TopicGraph

SUBSUMED = 0.75
"""The share of a topic's papers that its parent must hold."""
CHANCE = 0.001
"""How likely it may be that a parent holds them by luck."""


def place_phrases(graph: TopicGraph) -> tuple[TopicGraph, Changes]:
    """Put each phrase under the narrowest larger topic that holds most of its papers.

    A topic whose name is part of the phrase comes first: "sparse attention" goes under "Attention".
    """
    phrases = np.array([at for at, topic in enumerate(graph.topics) if topic.kind == "phrase"], np.intp)
    if not len(phrases):
        return graph, []
    sizes = np.diff(graph.transitive.indptr)
    shared = (graph.direct[phrases].astype(np.int32) @ graph.transitive.T).tocoo()
    child, parent = phrases[shared.row], shared.col
    # Parents are strictly larger, and phrases have no other children, so no cycle can form.
    holds = (sizes[parent] > sizes[child]) & (shared.data >= 0.5 * sizes[child])
    child, parent, together = child[holds], parent[holds], shared.data[holds]

    words = [frozenset(stems(bare_title(topic.title))) for topic in graph.topics]
    is_named = np.array(
        [words[above] < words[below] for above, below in zip(parent, child, strict=True)], bool
    )
    luck = _luck(together / sizes[child], sizes[parent] / graph.paper_count, sizes[child])
    fits = is_named | (
        (together >= SUBSUMED * sizes[child]) & ((luck <= CHANCE) | (parent == graph.main_topic))
    )
    child, parent, is_named = child[fits], parent[fits], is_named[fits]

    order = np.lexsort((parent, sizes[parent], ~is_named, child))
    best = order[np.unique(child[order], return_index=True)[1]]
    edges = list(zip(parent[best].tolist(), child[best].tolist(), strict=True))
    changes = [
        f"Placed {graph.topics[below].title} under {graph.topics[above].title}." for above, below in edges
    ]
    return replace(graph, edges=tuple(sorted([*graph.edges, *edges]))), changes


def _luck(
    seen: NDArray[np.float64], usual: NDArray[np.float64], draws: NDArray[np.integer]
) -> NDArray[np.float64]:
    """Chernoff's bound on the chance of drawing at least the share seen, where another is usual."""
    seen, usual = np.maximum(seen, usual).clip(max=1 - 1e-9), usual.clip(max=1 - 1e-9)
    divergence = seen * np.log(seen / usual) + (1 - seen) * np.log((1 - seen) / (1 - usual))
    return np.exp(-draws * divergence)
