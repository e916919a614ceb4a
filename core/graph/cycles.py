"""Step 4: a hierarchy has no cycles."""

from collections.abc import Set
from dataclasses import replace

import networkx as nx

from .draft_graph import Changes, Draft
from .topic_graph import Edge

_START = -1


def break_cycles(draft: Draft) -> tuple[Draft, Changes]:
    removed = back_edges(draft.edges)
    changes = [
        f"Removed {draft.topics[parent].title} → {draft.topics[child].title}, which closed a cycle."
        for parent, child in removed
    ]
    return replace(draft, edges=draft.edges.difference(removed)), changes


def back_edges(edges: Set[Edge]) -> list[Edge]:
    """The edges that lead a depth-first search back onto its own path.

    The search starts from the roots. A cycle that no root reaches is entered at its topic with the
    most children, which is likely the broadest.

    >>> back_edges({(0, 1), (1, 2), (2, 1)})
    [(2, 1)]
    """
    graph = nx.DiGraph(sorted(edges))
    starts = sorted(graph, key=lambda topic: (graph.in_degree(topic) > 0, -graph.out_degree(topic), topic))
    graph.add_node(_START)
    graph.add_edges_from((_START, start) for start in starts)
    finished = {topic: at for at, topic in enumerate(nx.dfs_postorder_nodes(graph, _START))}
    return sorted((parent, child) for parent, child in edges if finished[parent] <= finished[child])
