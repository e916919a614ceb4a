from dataclasses import replace

from hypothesis import given

from tests.summary.graphs import graph_of, graphs
from topicscope.core.summary.explain import explain
from topicscope.core.summary.grow import grow
from topicscope.core.summary.model import Model

OPTICS = graph_of(
    {"Wave optics": range(20), "Laser beam": range(6), "Thin film": range(4, 9), "Lens": [10], "Prism": [11]},
    [("Wave optics", "Thin film")],
)


@given(graphs)
def test_every_topic_gets_one_to_three_distinct_reasons(graph):
    sequence = grow(graph).sequence
    for position in range(len(sequence)):
        reasons = explain(graph, sequence, position)
        assert 1 <= len(set(reasons)) == len(reasons) <= 3


def test_the_first_topic_is_explained_as_the_field():
    assert "names the whole collection" in explain(OPTICS, [0, 1], 0)[0]


def test_reasons_follow_the_model_and_give_true_counts():
    rare = {f"Lens {letter}": [10 + at] for at, letter in enumerate("bcdefgh")}
    graph = graph_of({"Wave optics": range(20), "Laser beam": range(6), "Thin film": range(4, 9), **rare})
    model = Model("Test", {"new papers": 9, "mentions": 1})
    assert explain(graph, [0, 1, *range(3, 9), 2], 8, model) == (
        "It brings in 3 of the 20 papers that no earlier subtopic holds.",
        "It is mentioned in 5 of the 20 papers.",
    )


def test_reasons_use_the_name_that_the_user_gave():
    renamed = replace(OPTICS, topics=(replace(OPTICS.topics[0], label="Light"), *OPTICS.topics[1:]))
    assert "under Light" in explain(renamed, [0, 2], 1, Model("Test", {"under the field": 1}))[0]
