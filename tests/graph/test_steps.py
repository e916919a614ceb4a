"""The paper's five steps, on records that came linked."""

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.graph.small import graph_of, named_edges, titles, wiki
from topicscope.core.graph.cycles import back_edges
from topicscope.core.graph.find_topic import find_topic
from topicscope.core.papers.paper import Paper
from topicscope.core.pipeline import build_map

TREES = [["Oak", "Beech"], ["Oak"], ["Beech"], ["Oak"], ["Moss"], ["Moss"], ["Fern"], ["Fern"], ["Lichen"]]


def test_a_category_of_several_articles_becomes_their_parent():
    graph = graph_of(TREES, wiki({"Oak": ["Trees"], "Beech": ["Trees"], "Moss": ["Bryophytes"]}), "forest")
    assert {("Forest", "Trees"), ("Trees", "Oak"), ("Trees", "Beech")} <= named_edges(graph)
    assert graph.papers_of(find_topic(graph, "Trees")).tolist() == [0, 1, 2, 3]
    assert "Bryophytes" not in titles(graph)


def test_a_category_stays_only_if_its_papers_use_its_name():
    texts = ["Oak and other broadleaf trees", "Beech in winter", "Moss on walls", "Fern spores"]
    papers = [Paper((text,), text, topics=(text.split()[0],)) for text in texts]
    shared = ["Broadleaf trees", "Plants described in 1753"]
    graph = build_map(papers, wiki({"Oak": shared, "Beech": shared}), "forest").graph
    assert titles(graph).intersection(shared) == {"Broadleaf trees"}


def test_an_article_merges_with_its_category():
    graph = graph_of([*TREES, ["Tree"]], wiki({"Oak": ["Trees"], "Beech": ["Trees"], "Tree": []}), "forest")
    topic = graph.topics[find_topic(graph, "Trees")]
    assert (topic.title, topic.kind, topic.definition) == ("Tree", "article", "Tree is a subject.")


@pytest.mark.parametrize(
    ("first", "second", "are_one"),
    [
        ("Antibiotic", "Antibiotics", True),
        ("Hierarchical clustering", "Hierarchical clustering method", True),
        ("Dimension reduction", "Dimensions reductions", True),
        ("Transport", "Transplant", False),
        ("Engine", "Engineering", False),
        ("Diffusion", "Diffusion model", False),
        ("Horizontal federated learning", "Vertical federated learning", False),
    ],
)
def test_wordings_of_one_name_merge_and_other_names_do_not(first, second, are_one):
    graph = graph_of([[first], [first], [second], [second], ["Moss"]], query="everything")
    assert (find_topic(graph, first) == find_topic(graph, second)) == are_one


def test_two_articles_with_like_titles_stay_apart():
    names = ["Kernel (algebra)", "Kernel (statistics)"]
    assert set(names) <= titles(graph_of([names[:1], names[1:]], wiki(dict.fromkeys(names, ())), "maths"))


def test_a_cycle_that_no_root_reaches_is_broken_at_its_broadest_topic():
    assert back_edges({(0, 1), (2, 3), (3, 4), (4, 2), (3, 5)}) == [(2, 3)]


@given(st.sets(st.tuples(st.integers(0, 7), st.integers(0, 7))))
def test_breaking_cycles_removes_only_edges_on_cycles(edges):
    removed, graph = back_edges(edges), nx.DiGraph(list(edges))
    assert nx.is_directed_acyclic_graph(nx.DiGraph(list(edges.difference(removed))))
    assert all(nx.has_path(graph, child, parent) for parent, child in removed)


@pytest.mark.parametrize(
    ("query", "main"),
    [
        ("oaks", "Oak"),
        ("quercus", "Oak"),
        ("woodland ecology", "Woodland ecology"),
        ('"woodland ecology" AND NOT fire -drought', "Woodland ecology"),
    ],
)
def test_the_query_names_the_main_topic(query, main):
    graph = graph_of(TREES, wiki({"Oak": []}, {"Quercus": "Oak"}), query)
    assert graph.topics[graph.main_topic].title == main
    assert len(graph.papers_of(graph.main_topic)) == len(TREES)


def test_without_a_query_the_main_topic_is_what_most_papers_share():
    graph = graph_of([["Forest", *topics] for topics in TREES])
    assert graph.topics[graph.main_topic].title == "Forest"


def test_papers_with_nothing_in_common_get_no_false_field():
    graph = graph_of([[name] for name in ("Oak", "Quark", "Sonnet", "Inflation", "Malaria")])
    assert graph.topics[graph.main_topic].title == "All papers"


@given(
    st.lists(
        st.lists(st.sampled_from(["Oak", "Beech", "Tree", "Moss", "Fern", "Wood"]), min_size=1), min_size=1
    )
)
def test_the_graph_is_one_tree_that_keeps_every_given_link(papers):
    graph = graph_of(papers, wiki({"Oak": ["Trees", "Wood"], "Beech": ["Trees"], "Category:Trees": ["Wood"]}))
    tree = nx.DiGraph(graph.edges)
    tree.add_node(graph.main_topic)
    assert nx.is_arborescence(tree) and len(tree) == len(graph.topics) == len(titles(graph))
    for number, topics in enumerate(papers):
        assert all(number in graph.papers_of(find_topic(graph, title)) for title in topics)


def test_a_sure_subtopic_needs_no_papers_in_common_with_its_parent():
    papers = [["Hypertension"]] * 9 + [["Portal hypertension"]] * 4 + [["Asthma"]] * 6 + [["Gout"]] * 5
    filed = wiki({"Portal hypertension": ["Hypertension"], "Hypertension": ["Hypertension"]})
    edges = named_edges(graph_of(papers, filed, "diseases"))
    assert {edge for edge in edges if edge[0] != "Diseases"} == {("Hypertension", "Portal hypertension")}
