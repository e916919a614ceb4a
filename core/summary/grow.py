"""Growing a summary one topic at a time."""

from collections.abc import Callable, Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from ..graph.topic_graph import TopicGraph
from .summary import MAX_SIZE, Summary, connect

Policy = Callable[[TopicGraph, Sequence[int]], NDArray[np.float64]]


def greedy_coverage(graph: TopicGraph, chosen: Sequence[int]) -> NDArray[np.float64]:
    """The paper's baseline: how many papers each topic links to that no chosen topic does."""
    return graph.direct @ (graph.direct[list(chosen)].sum(axis=0) == 0).astype(float)


def grow(
    graph: TopicGraph,
    size: int = MAX_SIZE,
    policy: Policy | None = None,
    pinned: Sequence[int] = (),
    hidden: Collection[int] = (),
) -> Summary:
    """Nested summaries of up to `size` topics: pinned ones right after the first, hidden ones never."""
    policy = policy or greedy_coverage
    free = sorted(set(range(len(graph.topics))) - set(hidden), key=lambda topic: graph.topics[topic].title)
    chosen: list[int] = []
    while free and len(chosen) < size:
        waiting = [topic for topic in pinned if topic in free] if chosen else []
        chosen.append(waiting[0] if waiting else free[int(policy(graph, chosen)[free].argmax())])
        free.remove(chosen[-1])
    return connect(graph, chosen)
