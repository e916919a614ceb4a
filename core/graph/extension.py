"""Step 5: giving the main topic the children that Wikipedia's categories do not."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from .draft import Changes
from .subsumption import SUBSUMED
from .topic_graph import TopicGraph


def extend_main_topic(graph: TopicGraph, linked: Collection[int]) -> tuple[TopicGraph, Changes]:
    """Put under the main topic the topics that its article links to, except its own ancestors.

    Where it has no article, or that links to no topic, the topics whose papers it holds stand in.
    """
    main = graph.main_topic
    if main is None:
        return graph, []
    is_new = np.zeros(len(graph.topics), bool)
    is_new[list(linked) or _subsumed(graph, main)] = True
    above, below = graph.reach.nonzero()
    is_new[above[below == main]] = is_new[below[above == main]] = False
    is_new[below[is_new[above] & (above != below)]] = False  # they come with their ancestors
    children = np.flatnonzero(is_new).tolist()
    edges = frozenset((main, child) for child in children)
    title = graph.topics[main].title
    changes = [f"The main topic is {title}."]
    changes += [f"Added {graph.topics[child].title} under it." for child in children]
    return replace(graph, edges=tuple(sorted([*graph.edges, *edges])), extension_edges=edges), changes


def _subsumed(graph: TopicGraph, main: int) -> list[int]:
    """The mentioned topics that are smaller than the main one, and mostly among its papers."""
    inside = np.zeros(graph.paper_count, np.int32)
    inside[graph.papers_of(main)] = 1
    sizes = np.diff(graph.transitive.indptr)
    is_mentioned = np.diff(graph.direct.indptr) > 0
    holds = (graph.transitive @ inside >= SUBSUMED * sizes) & (sizes < sizes[main])
    return np.flatnonzero(is_mentioned & holds).tolist()
