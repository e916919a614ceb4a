"""What must hold for the whole job, with and without Wikipedia."""

import json
import random
from dataclasses import replace

import pytest

from topicscope.core.errors import TopicScopeError
from topicscope.core.example import example_papers, example_provider
from topicscope.core.papers.intake import new_papers
from topicscope.core.papers.paper import Paper
from topicscope.core.pipeline import build_map
from topicscope.core.render.export import export


@pytest.fixture(params=["example wiki", "no Wikipedia"])
def provider(request):
    return example_provider() if request.param == "example wiki" else None


def outcome(topic_map):
    shown = json.loads(export(topic_map, "json", 50))
    return [(topic["title"], sorted(topic["documents"])) for topic in shown["topics"]], shown["edges"]


def test_the_example_is_mapped_under_its_field(example_map):
    topics, edges = outcome(example_map)
    assert topics[0][0] == "Machine learning"
    assert len(topics) >= 30 and edges


@pytest.mark.parametrize("query", ["", "machine learning"])
def test_the_order_of_the_papers_changes_nothing(provider, query):
    papers = list(example_papers())
    expected = outcome(build_map(papers, provider, query))
    for seed in range(3):
        random.Random(seed).shuffle(papers)
        assert outcome(build_map(papers, provider, query)) == expected


def test_a_smaller_summary_is_the_beginning_of_a_larger_one(provider):
    small, large = (build_map(example_papers(), provider, size=size).summary for size in (5, 20))
    assert small.sequence == large.sequence[:5]


def test_no_papers_is_explained(provider):
    with pytest.raises(TopicScopeError, match="no papers"):
        build_map([], provider)


@pytest.mark.parametrize("text", ["", "?!", "It is what it is."])
def test_papers_with_no_topics_are_explained(provider, text):
    with pytest.raises(TopicScopeError, match="No topics were found"):
        build_map([Paper((str(number),), text) for number in range(3)], provider)


def test_one_paper_makes_a_map():
    topics, _ = outcome(build_map(example_papers()[:1], example_provider()))
    assert topics and all(papers == [example_papers()[0].id] for _, papers in topics)


def test_papers_that_came_linked_need_no_text(provider):
    topics = [("Decision tree", "Random forest"), ("Decision tree",), ("Random forest", "Decision tree")]
    papers = [Paper((str(number),), topics=linked) for number, linked in enumerate(topics)]
    assert ("Decision tree", ["0", "1", "2"]) in outcome(build_map(papers, provider))[0]


def test_without_wikipedia_every_topic_is_a_phrase():
    topic_map = build_map(example_papers(), None)
    assert {topic.kind for topic in topic_map.graph.topics} == {"phrase"}
    assert topic_map.provenance.wikipedia == "none"


def test_a_paper_found_again_under_another_id_is_not_new():
    known, fresh = example_papers()[:2]
    assert new_papers([replace(known, ids=("elsewhere",)), fresh], [known]) == [fresh]
