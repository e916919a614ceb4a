"""Small changes to a topic graph. Each returns a new graph."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..graph.topic_graph import TopicGraph, relation


def renamed(graph: TopicGraph, topic: int, name: str) -> TopicGraph:
    topics = list(graph.topics)
    topics[topic] = replace(topics[topic], label=name)
    return replace(graph, topics=tuple(topics))


def relinked(
    graph: TopicGraph, topic: int, papers: Sequence[int] | NDArray[np.integer], linked: bool
) -> TopicGraph:
    """The graph with the papers' direct links to a topic added or removed."""
    change = relation([topic] * len(papers), papers, graph.direct.shape)
    return replace(graph, direct=graph.direct + change if linked else graph.direct > change)


def merged(graph: TopicGraph, topic: int, into: int) -> TopicGraph:
    """One topic for two. It stands where the higher of them stood, so that no cycle forms."""
    below = set(graph.reach[[topic, into]].indices.tolist())
    moved = {
        (parent, child): (into if parent == topic else parent, into if child == topic else child)
        for parent, child in graph.edges
        if not (child in (topic, into) and parent in below)
    }
    true_edges = {new for old, new in moved.items() if old not in graph.extension_edges}
    topics = list(graph.topics)
    topics[into] = replace(topics[into], merged=(*topics[into].merged, *topics[topic].titles))
    joined = replace(
        relinked(graph, into, graph.direct[[topic]].indices, linked=True),
        topics=tuple(topics),
        edges=tuple(sorted(set(moved.values()))),
        extension_edges=frozenset(moved.values()) - true_edges,
        main_topic=into if graph.main_topic == topic else graph.main_topic,
    )
    return with_topics(joined, np.arange(len(topics)) != topic)


def with_topics(graph: TopicGraph, kept: NDArray[np.bool_]) -> TopicGraph:
    """The subgraph on some topics. Paths through the others are not bridged."""
    new = {old: position for position, old in enumerate(np.flatnonzero(kept).tolist())}
    edges = {(u, v): (new[u], new[v]) for u, v in graph.edges if u in new and v in new}
    return replace(
        graph,
        topics=tuple(graph.topics[old] for old in new),
        edges=tuple(edges.values()),
        extension_edges=frozenset(edge for old, edge in edges.items() if old in graph.extension_edges),
        direct=graph.direct[kept],
        main_topic=None if graph.main_topic is None else new.get(graph.main_topic),
        title_share=None if graph.title_share is None else graph.title_share[kept],
    )


def with_papers(graph: TopicGraph, kept: NDArray[np.bool_]) -> TopicGraph:
    """The graph of some papers, without the topics that none of them falls under."""
    narrowed = replace(graph, direct=graph.direct[:, kept])
    return with_topics(narrowed, np.diff(narrowed.transitive.indptr) > 0)


def rooted_at(graph: TopicGraph, topic: int) -> TopicGraph:
    """Make a topic the main one: what was above it leaves, and what was beside it goes under it."""
    own_edges = tuple(edge for edge in graph.edges if edge not in graph.extension_edges or edge[0] == topic)
    kept = ~graph.reach[:, [topic]].toarray().ravel()
    kept[topic] = True
    below = with_topics(replace(graph, edges=own_edges, main_topic=topic), kept)
    root = int(kept[:topic].sum())
    orphans = set(range(len(below.topics))) - {child for _, child in below.edges} - {root}
    adoptions = tuple((root, orphan) for orphan in sorted(orphans))
    return replace(
        below,
        edges=below.edges + adoptions,
        extension_edges=below.extension_edges.union(adoptions),
        query=graph.topics[topic].title,
    )
