"""Topics hold the papers that are about them."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from tests.graph.small import SUBJECTS, ids_under, papers_on
from topicscope.core.graph.fate import fate_of
from topicscope.core.graph.topic_graph import BuildStep
from topicscope.core.pipeline import build_map


@pytest.fixture(scope="module")
def papers():
    return [paper for subject in SUBJECTS for paper in papers_on(subject)]


@pytest.fixture(scope="module")
def topic_map(papers):
    return build_map(papers, None, "science")


def test_the_subjects_come_first_under_the_field(topic_map):
    first = [topic_map.graph.topics[topic].title for topic in topic_map.summary.sequence[:5]]
    assert first[0] == "Science" and {title.lower() for title in first[1:]} == set(SUBJECTS)
    assert {edge.parent for edge in topic_map.summary.edges_at(5)} == {0}


@pytest.mark.parametrize("subject", SUBJECTS)
def test_a_topic_holds_the_papers_that_never_name_it(topic_map, subject):
    assert ids_under(topic_map, subject.capitalize()) == {paper.id for paper in papers_on(subject)}


def test_a_mention_in_passing_does_not_count_but_one_in_the_title_does(papers):
    passing, titled = papers_on("solar cell", 2, 2, seed=1)
    passing = replace(passing, ids=("passing",), abstract=passing.abstract + " We saw a honey bee.")
    titled = replace(titled, ids=("titled",), title=titled.title + " and the honey bee")
    assert {"passing", "titled"} & ids_under(build_map([*papers, passing, titled], None), "Honey bee") == {
        "titled"
    }


def test_the_slider_refines_topics_rather_than_crowding_the_field(example_map):
    children = Counter(edge.parent for edge in example_map.summary.edges_at(30))
    assert len(children) >= 5 and max(children.values()) <= 15


def test_every_topic_has_a_score_and_papers(example_map):
    graph = example_map.graph
    assert all(0 < topic.salience <= 1 for topic in graph.topics)
    assert np.diff(graph.transitive.indptr).min() > 0
    assert sum(topic.recurrence for topic in graph.topics) == pytest.approx(1, abs=0.1)


def test_the_fate_of_a_name_is_told(topic_map):
    graph = topic_map.graph
    merged = replace(graph, topics=(replace(graph.topics[0], merged=("Research",)), *graph.topics[1:]))
    steps = [BuildStep("Keep the best topics", 0, 0, ("Dropped Site (place): too few papers mention it.",))]
    assert fate_of(merged, steps, " honey  BEE") == "Honey bee is in the graph."
    assert fate_of(merged, steps, "research") == "research is in the graph as Science."
    assert fate_of(merged, steps, "site") == "Dropped Site (place): too few papers mention it."
    assert fate_of(merged, steps, "Quark").startswith("Quark never became a topic")
