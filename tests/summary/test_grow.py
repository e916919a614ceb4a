import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given

from tests.conftest import ROOT
from tests.summary.graphs import graph_of, graphs, random_graph, shuffled, titles_of
from topicscope.core.summary.grow import grow
from topicscope.core.summary.model import shipped_model
from topicscope.core.training.summaries.baselines import BASELINES, greedy_coverage, most_frequent

POLICIES = {"Shipped": shipped_model(), **BASELINES}
every_policy = pytest.mark.parametrize("policy", POLICIES.values(), ids=POLICIES)
OVERLAPPING = graph_of({"Small": [8, 9], "Large": range(8), "Within large": range(6), "Tiny": [10]})


@every_policy
@given(graphs)
def test_summaries_are_nested_and_have_exactly_t_topics(policy, graph):
    whole = grow(graph, policy=policy).sequence
    assert sorted(whole) == list(range(len(graph.topics)))
    for size in (1, 3, 8):
        assert grow(graph, size, policy).sequence == whole[:size]


@every_policy
@given(graphs)
def test_the_order_of_the_input_changes_nothing(policy, graph):
    other = shuffled(graph, seed=1)
    first, second = grow(graph, policy=policy), grow(other, policy=policy)
    assert titles_of(graph, first.sequence) == titles_of(other, second.sequence)
    assert first.edges == second.edges


@every_policy
def test_graphs_without_topics_or_papers(policy):
    assert grow(graph_of({}), policy=policy).sequence == ()
    assert grow(graph_of({"B": [], "A": []}, paper_count=0), policy=policy).sequence == (1, 0)


def test_growing_stops_at_fifty():
    assert len(grow(random_graph(0, 70, 30)).sequence) == 50


def test_greedy_coverage_skips_what_is_covered_and_most_frequent_does_not():
    assert titles_of(OVERLAPPING, grow(OVERLAPPING, 3, greedy_coverage).sequence) == [
        "Large",
        "Small",
        "Tiny",
    ]
    assert titles_of(OVERLAPPING, grow(OVERLAPPING, 2, most_frequent).sequence) == ["Large", "Within large"]


def test_pinned_topics_come_right_after_the_first():
    assert grow(OVERLAPPING, policy=most_frequent, pinned=[3, 1, 0]).sequence == (1, 3, 0, 2)


def test_hidden_topics_never_come_even_if_pinned():
    assert grow(OVERLAPPING, pinned=[3], hidden=[1, 3, 3]).sequence == (2, 0)
    assert grow(OVERLAPPING, hidden=range(4)).sequence == ()


def test_the_field_comes_first_though_another_topic_has_more_papers():
    graph = graph_of(
        {"Algorithm": range(18), "Graph theory": range(14), "Cut": [0]},
        [("Graph theory", "Cut")],
        main="Graph theory",
        extension_edges=frozenset({(1, 2)}),
    )
    assert grow(graph, 1).sequence == (1,)


@pytest.mark.parametrize("clue", [{"query": "fourier series"}, {"title_share": np.array([0.1, 0.9])}])
def test_a_wrong_main_topic_in_a_file_is_overruled(clue):
    graph = graph_of({"Time series": [0, 1], "Fourier series": [2]}, main="Time series", **clue)
    assert grow(graph, 1).sequence == (1,)


def test_growing_imports_no_learning_or_plotting_library():
    script = (
        "import sys; from topicscope.core.summary import explain, grow; "
        "from topicscope.core.summary.model import shipped_model; "
        "shipped_model(); print({'sklearn', 'matplotlib', 'scipy.optimize'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).strip() == "set()"
