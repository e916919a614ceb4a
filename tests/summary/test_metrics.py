import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.summary.graphs import graph_of, graphs_with_sequences, jaccard, paper_sets
from topicscope.core.summary.growing_state import GraphFacts, State
from topicscope.core.training.summaries.metrics import expert_scores, match, precision

TWINS = GraphFacts(graph_of({"A": range(10), "Like A": range(9), "B": range(10, 15), "C": [19]}))


def slow_match(graph, predicted, truth):
    under, left, total = paper_sets(graph)[1], list(predicted), 0
    for wanted in truth:
        scores = [jaccard(under[wanted], under[topic]) + 0.1 * (topic == wanted) for topic in left]
        total += max(scores)
        del left[scores.index(max(scores))]
    return total / len(truth) / 1.1


def test_match_gives_part_marks_where_precision_gives_none():
    assert match(TWINS, [2, 0], [0, 2]) == pytest.approx(1)
    assert match(TWINS, [1, 3], [0, 2]) == pytest.approx(0.9 / 2 / 1.1)
    assert precision([1, 3], [0, 2]) == 0


def test_a_labelled_topic_that_the_graph_lacks_is_a_miss():
    assert precision([0, 2], [None, 0]) == match(TWINS, [0, 2], [None, 0]) == pytest.approx(0.5)


def test_the_expert_does_not_repeat_a_topic_under_another_name():
    state = State(TWINS, (1,))
    assert state.best(expert_scores(state, [0, 2])) == 2


@given(graphs_with_sequences(), st.data())
def test_the_expert_scores_every_candidate_as_the_slow_match_does(case, data):
    graph, truth = case
    chosen = tuple(data.draw(st.permutations(range(len(graph.topics))))[: len(truth) - 1])
    scores = expert_scores(State(GraphFacts(graph), chosen), truth)
    for topic in set(range(len(graph.topics))) - set(chosen):
        assert scores[topic] == pytest.approx(slow_match(graph, [*chosen, topic], truth))
