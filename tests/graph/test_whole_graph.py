"""What holds for every graph, and the example's graph through the real linker."""

import random

import networkx as nx
import pytest

from tests.graph.small import graph_of, named_edges, titles, topic_named, wiki
from topicscope.core.example import EXAMPLE_QUERY, example_papers, example_provider
from topicscope.core.graph.build import build_graph
from topicscope.core.graph.mapping import MOST_TOPICS
from topicscope.core.linking.linker import link, prepare

NAMES = [
    f"{first} {second}"
    for first in ("Sparse", "Neural", "Fuzzy", "Markov", "Convex")
    for second in ("lattice", "lattices", "kernel", "codec", "prism", "tensor")
]


def example_graph(papers, encyclopedia, query):
    tokens = prepare(papers)
    links = link(papers, tokens, encyclopedia, query)
    return links, build_graph(links, tokens, encyclopedia, query)[0]


@pytest.mark.parametrize("seed", range(40))
def test_any_wiki_gives_an_acyclic_graph_of_distinct_topics_that_all_have_papers(seed):
    chance = random.Random(seed)
    phrases, *lists = (chance.sample(NAMES, chance.randint(0, 6)) for _ in range(chance.randint(35, 80)))
    parents, papers = lists[: len(NAMES)], lists[len(NAMES) :]
    pages = wiki(dict(zip(NAMES, parents, strict=True)), links=dict(zip(NAMES, parents[::-1], strict=True)))
    graph = graph_of(papers, pages, phrases=phrases)
    assert nx.is_directed_acyclic_graph(nx.DiGraph(graph.edges))
    assert len(titles(graph)) == len(graph.topics)
    assert len(set(graph.edges)) == len(graph.edges)
    assert all(len(graph.papers_of(topic)) for topic in range(len(graph.topics)))


def test_the_graph_is_bounded_and_keeps_the_most_mentioned():
    papers = [[f"Gene x{number}", "Genome"] for number in range(MOST_TOPICS + 500)]
    graph = graph_of(papers, given=True)
    assert len(graph.topics) == MOST_TOPICS
    assert "Genome" in titles(graph)


@pytest.mark.parametrize("query", [EXAMPLE_QUERY, ""])
def test_the_examples_graph_is_clean(query):
    _, graph = example_graph(example_papers(), example_provider().tables, query)
    assert graph.topics[graph.main_topic].title == "Machine learning"
    assert graph.topics[topic_named(graph, "Test-time adaptation")].kind == "phrase"
    assert named_edges(graph) >= {
        ("Machine learning", "Deep learning"),
        ("Artificial neural network", "Transformer (deep learning)"),
        ("Distribution shift", "Test-time adaptation"),
    }
    assert titles(graph).isdisjoint(
        {"Algorithm", "Data set", "Real World (film)", "American inventions", "Machine learning stubs"}
    )


def test_a_topics_titles_lead_to_the_mentions_of_all_its_papers():
    links, graph = example_graph(example_papers(), example_provider().tables, EXAMPLE_QUERY)
    for at, topic in enumerate(graph.topics):
        columns = [column for column, title in enumerate(links.titles) if title in topic.titles]
        assert set(graph.direct[[at]].indices) == set(links.matrix[:, columns].nonzero()[0])


@pytest.mark.parametrize("has_wiki", [True, False])
def test_the_order_of_the_papers_does_not_matter(has_wiki):
    encyclopedia, papers = example_provider().tables if has_wiki else None, example_papers()
    order = random.Random(0).sample(range(len(papers)), len(papers))
    _, graph = example_graph(papers, encyclopedia, "")
    _, shuffled = example_graph([papers[at] for at in order], encyclopedia, "")
    assert (shuffled.topics, shuffled.edges, shuffled.main_topic) == (
        graph.topics,
        graph.edges,
        graph.main_topic,
    )
    assert (shuffled.direct != graph.direct[:, order]).nnz == 0
