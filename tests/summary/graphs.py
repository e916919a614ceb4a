"""Small topic graphs for the tests of summaries."""

import networkx as nx
import numpy as np
from hypothesis import strategies as st
from scipy.sparse import csr_array

from topicscope.core.graph.topic_graph import Topic, TopicGraph
from topicscope.core.summary.grow import grow
from topicscope.core.summary.labelled import Labelled


def graph_of(papers_by_title, edges=(), paper_count=20, main=None, **fields):
    """A topic that no paper mentions is a category."""
    titles = list(papers_by_title)
    direct = np.zeros((len(titles), paper_count), bool)
    for row, papers in enumerate(papers_by_title.values()):
        direct[row, list(papers)] = True
    return TopicGraph(
        tuple(Topic(title, "article" if papers else "category") for title, papers in papers_by_title.items()),
        tuple((titles.index(parent), titles.index(child)) for parent, child in edges),
        csr_array(direct),
        titles.index(main) if main else None,
        **fields,
    )


def titles_of(graph, sequence):
    return [graph.topics[topic].title for topic in sequence]


def random_graph(seed, topic_count, paper_count, density=0.12):
    rng = np.random.default_rng(seed)
    titles = [f"Topic{' ' * rng.integers(2)}{number}" for number in rng.permutation(topic_count)]
    papers = {
        title: np.flatnonzero(rng.random(paper_count) < 0.5 * rng.random() ** 2).tolist() for title in titles
    }
    edges = np.argwhere(np.triu(rng.random((topic_count, topic_count)) < density, 1))
    main = titles[rng.integers(topic_count)] if titles else None
    return graph_of(papers, [(titles[parent], titles[child]) for parent, child in edges], paper_count, main)


def shuffled(graph, seed):
    """The same graph with its topics, edges and papers in another order."""
    rng = np.random.default_rng(seed)
    order = rng.permutation(len(graph.topics))
    position = np.argsort(order).tolist()
    edges = [graph.edges[number] for number in rng.permutation(len(graph.edges))]
    return TopicGraph(
        tuple(graph.topics[topic] for topic in order),
        tuple((position[parent], position[child]) for parent, child in edges),
        csr_array(graph.direct.toarray()[order][:, rng.permutation(graph.paper_count)]),
        None if graph.main_topic is None else position[graph.main_topic],
    )


def as_networkx(graph):
    network = nx.DiGraph(graph.edges)
    network.add_nodes_from(range(len(graph.topics)))
    return network


def label_by(taste, seed):
    """A random graph, labelled with its field and then those that `taste(graph, topic)` likes most."""
    graph = random_graph(seed, 30, 40, density=0.03)
    (field,) = grow(graph, 1).sequence
    others = sorted(set(range(30)) - {field}, key=lambda topic: taste(graph, topic), reverse=True)
    return Labelled(f"Collection {seed}", graph, (field, *others[:4]))


def one_word_names(graph, topic):
    """A taste that the shipped model does not share."""
    return " " not in graph.topics[topic].title, graph.direct[[topic]].nnz


graphs = st.builds(
    random_graph,
    st.integers(0, 10**6),
    st.integers(1, 12),
    st.integers(1, 15),
    st.sampled_from([0, 0.15, 0.5]),
)


@st.composite
def graphs_with_sequences(draw):
    graph = draw(graphs)
    return graph, tuple(draw(st.permutations(range(len(graph.topics))))[: draw(st.integers(1, 7))])


def paper_sets(graph):
    """For each topic, the papers that mention it, and those that mention it or a descendant."""
    network = as_networkx(graph)
    own = [set(np.flatnonzero(row).tolist()) for row in graph.direct.toarray()]
    return own, [
        papers.union(*(own[below] for below in nx.descendants(network, topic)))
        for topic, papers in enumerate(own)
    ]


def jaccard(first, second):
    return len(first & second) / max(len(first | second), 1)
