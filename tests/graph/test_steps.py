"""The paper's five steps."""

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.graph.small import graph_of, linked, named_edges, titles, topic_named, wiki
from topicscope.core.graph.build import build_graph
from topicscope.core.graph.cycles import break_cycles
from topicscope.core.graph.draft import Draft, Node


def test_each_paper_is_under_the_topics_that_it_links_to():
    graph = graph_of([["Perceptron", "Entropy"], [], ["Entropy"]], wiki({"Perceptron": [], "Entropy": []}))
    assert graph.papers_of(topic_named(graph, "Entropy")).tolist() == [0, 2]
    assert graph.topics[topic_named(graph, "Entropy")].definition == "Entropy is a subject."


def test_parents_are_fetched_once():
    pages = wiki({"Perceptron": ["Classifiers"], "Category:Classifiers": ["Statistics"]})
    assert named_edges(graph_of([["Perceptron"]], pages)) == {("Classifiers", "Perceptron")}


def test_categories_that_are_both_present_are_joined():
    pages = wiki(
        {"Perceptron": ["Classifiers"], "Variance": ["Statistics"], "Category:Classifiers": ["Statistics"]}
    )
    assert ("Statistics", "Classifiers") in named_edges(graph_of([["Perceptron"], ["Variance"]], pages))


def test_an_article_merges_with_its_category_and_takes_its_children():
    pages = wiki({"Decision tree": ["Decision trees", "Classifiers"], "Pruning": ["Decision trees"]})
    graph = graph_of([["Decision tree"], ["Pruning"]], pages)
    assert named_edges(graph) == {("Classifiers", "Decision tree"), ("Decision tree", "Pruning")}
    tree = graph.topics[topic_named(graph, "Decision tree")]
    assert (tree.kind, tree.merged) == ("article", ("Decision trees",))


def test_a_category_merges_with_the_article_that_its_name_redirects_to():
    pages = wiki(
        {"Cluster analysis": [], "K-means": ["Grouping"]}, redirects={"Grouping": "Cluster analysis"}
    )
    graph = graph_of([["Cluster analysis"], ["K-means"]], pages)
    assert named_edges(graph) == {("Cluster analysis", "K-means")}


@pytest.mark.parametrize(
    "duplicates",
    [
        ["Dimensionality reduction", "Dimension reduction", "Dimensional reduction"],
        ["Graphics processing unit", "GPU"],
        ["Multi-objective optimisation", "Multiobjective optimization"],
        ["Bezier curve", "Bézier curves"],
    ],
)
def test_near_duplicates_become_one_topic_with_all_their_papers(duplicates):
    graph = graph_of([[title] for title in [duplicates[0], *duplicates]])
    assert [topic.titles for topic in graph.topics] == [(duplicates[0], *sorted(duplicates[1:]))]
    assert len(graph.papers_of(0)) == len(duplicates) + 1


@pytest.mark.parametrize(
    "distinct",
    [
        ["Kernel (algebra)", "Kernel (statistics)"],
        ["Statistic", "Statistics"],
        ["Vitamin", "Vitamin A"],
        ["C++", "C#"],
        ["CT", "Category theory"],
        ["LDA", "Latent Dirichlet allocation", "Linear discriminant analysis"],
        ["Computer science", "Computational science"],
    ],
)
def test_titles_that_only_look_alike_stay_apart(distinct):
    assert titles(graph_of([distinct])) == set(distinct)


def test_a_cycle_that_no_root_reaches_is_broken():
    pages = wiki({"Cognition": ["Robotics"], "Robotics": ["Cognition"]})
    graph, steps = build_graph(*linked([["Cognition", "Robotics"]]), pages)
    assert named_edges(graph) == {("Cognition", "Robotics")}
    assert ("Removed Robotics → Cognition, which closed a cycle.",) in [step.changes for step in steps]


@given(st.frozensets(st.tuples(st.sampled_from("abcdef"), st.sampled_from("abcdef"))))
def test_breaking_cycles_removes_only_edges_that_close_one(edges):
    draft, _ = break_cycles(Draft.of([Node(name, "article") for name in "abcdef"], edges))
    kept = nx.DiGraph(list(draft.edges))
    assert nx.is_directed_acyclic_graph(kept)
    assert all(parent == child or nx.has_path(kept, child, parent) for parent, child in edges - draft.edges)


def test_the_main_topic_gains_the_topics_that_it_links_to_but_not_its_ancestors():
    pages = wiki(
        {"Feature selection": ["Statistics"], "Statistics": [], "Lasso": [], "Genome": [], "Entropy": []},
        links={"Feature selection": ["Lasso", "Statistics", "Entropy"]},
    )
    graph = graph_of([["Feature selection", other] for other in ("Lasso", "Statistics", "Genome")], pages)
    assert graph.topics[graph.main_topic].title == "Feature selection"
    assert named_edges(graph, graph.extension_edges) == {("Feature selection", "Lasso")}
    assert "Entropy" not in titles(graph)


def test_every_step_reports_the_size_of_what_it_left():
    graph, steps = build_graph(*linked([["Perceptron"]]), wiki({"Perceptron": ["Classifiers"]}))
    assert (steps[0].topic_count, steps[0].edge_count) == (1, 0)
    assert (steps[-1].topic_count, steps[-1].edge_count) == (len(graph.topics), len(graph.edges)) == (2, 1)


@pytest.mark.parametrize("papers", [[], [[]], [["Algorithm"]]])
@pytest.mark.parametrize("pages", [None, wiki({"Algorithm": []})])
def test_no_topics_give_an_empty_graph(papers, pages):
    graph = graph_of(papers, pages)
    assert (graph.topics, graph.main_topic, graph.paper_count) == ((), None, len(papers))
