"""Small changes to a topic graph. Each returns a new graph."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import vstack

from ..graph.topic_graph import Topic, TopicGraph, relation

Papers = Sequence[int] | NDArray[np.integer]
ALL_PAPERS = "All papers"


def replaced(graph: TopicGraph, position: int, topic: Topic) -> TopicGraph:
    return replace(graph, topics=(*graph.topics[:position], topic, *graph.topics[position + 1 :]))


def with_plain_root(graph: TopicGraph, root: int) -> TopicGraph:
    """The main topic holds the map together, so where it must go, "All papers" takes its place."""
    title = ALL_PAPERS
    while any(topic.title == title for topic in graph.topics):
        title += "."
    plain = replaced(graph, root, Topic(title, "own", definition="Every paper of this map."))
    return relinked(plain, root, np.arange(graph.paper_count), linked=True)


def added(graph: TopicGraph, topics: Sequence[Topic], papers: Sequence[Papers]) -> TopicGraph:
    """The graph with more topics, last and not yet connected."""
    rows = [relation(np.zeros(len(own)), own, (1, graph.paper_count)) for own in papers]
    shares = [len(own) / max(graph.paper_count, 1) for own in papers]
    return replace(
        graph,
        topics=(*graph.topics, *topics),
        direct=vstack([graph.direct, *rows], format="csr"),
        title_share=None if graph.title_share is None else np.append(graph.title_share, shares),
    )


def removed(graph: TopicGraph, topic: int) -> TopicGraph:
    """The graph without a topic. Its parents take its children and its papers."""
    parents = [parent for parent, child in graph.edges if child == topic]
    children = [child for parent, child in graph.edges if parent == topic]
    bridges = {(u, v) for u in parents for v in children}.difference(graph.edges)
    loose = {(u, v) for u, v in bridges if not graph.extension_edges.isdisjoint({(u, topic), (topic, v)})}
    for parent in parents:
        graph = relinked(graph, parent, graph.direct[[topic]].indices, linked=True)
    bridged = replace(
        graph, edges=(*graph.edges, *sorted(bridges)), extension_edges=graph.extension_edges | loose
    )
    return with_topics(bridged, np.arange(len(graph.topics)) != topic)


def is_under(graph: TopicGraph, topic: int, other: int) -> bool:
    """Whether a topic is another or one of its descendants."""
    return bool(graph.reach[other, topic])


def moved(graph: TopicGraph, topic: int, parent: int) -> TopicGraph:
    """The graph with a topic under one parent alone, which must not be under it."""
    old = {edge for edge in graph.edges if edge[1] == topic}
    edges = (*(edge for edge in graph.edges if edge not in old), (parent, topic))
    return replace(graph, edges=edges, extension_edges=graph.extension_edges - old)


def detached(graph: TopicGraph, topic: int) -> TopicGraph:
    """The graph with a topic taken from its parents, and only loosely under the main topic."""
    if graph.main_topic is None or graph.main_topic == topic or is_under(graph, graph.main_topic, topic):
        return graph
    under_main = moved(graph, topic, graph.main_topic)
    return replace(under_main, extension_edges=under_main.extension_edges | {(graph.main_topic, topic)})


def relinked(graph: TopicGraph, topic: int, papers: Papers, linked: bool) -> TopicGraph:
    """The graph with the papers' direct links to a topic added or removed."""
    change = relation([topic] * len(papers), papers, graph.direct.shape)
    return replace(graph, direct=graph.direct + change if linked else graph.direct > change)


def merged(graph: TopicGraph, topic: int, into: int) -> TopicGraph:
    """One topic for two. It stands where the higher of them stood, so that no cycle forms."""
    below = set(graph.reach[[topic, into]].indices.tolist())
    rewired = {
        (parent, child): (into if parent == topic else parent, into if child == topic else child)
        for parent, child in graph.edges
        if not (child in (topic, into) and parent in below)
    }
    true_edges = {new for old, new in rewired.items() if old not in graph.extension_edges}
    topics = list(graph.topics)
    topics[into] = replace(topics[into], merged=(*topics[into].merged, *topics[topic].titles))
    joined = replace(
        relinked(graph, into, graph.direct[[topic]].indices, linked=True),
        topics=tuple(topics),
        edges=tuple(sorted(set(rewired.values()))),
        extension_edges=frozenset(rewired.values()) - true_edges,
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


def with_papers(graph: TopicGraph, kept: NDArray[np.bool_], staying: Sequence[int] = ()) -> TopicGraph:
    """The graph of some papers. Topics that none of them falls under go, except the `staying` ones."""
    if not kept.all():
        graph = replace(graph, direct=graph.direct[:, kept])
    is_needed = np.diff(graph.transitive.indptr) > 0
    if kept.any():
        is_needed[graph.reach[:, list(staying)].nonzero()[0]] = True
    return graph if is_needed.all() else with_topics(graph, is_needed)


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
