from dataclasses import replace

import numpy as np

from tests.render.maps import make_map, random_map, themed_map
from topicscope.core.analysis.quotations import quotations
from topicscope.core.analysis.reading_order import ReadingOrder
from topicscope.core.analysis.similar_papers import most_similar
from topicscope.core.papers.paper import Paper

BEES = 1


def ids(topic_map, papers):
    return [topic_map.papers[paper].id for paper in papers]


def quoted(topic_map, topics, **options):
    return quotations(topic_map, ReadingOrder(topic_map), topics, **options)


def test_papers_to_read_first_have_their_reasons_and_none_is_retracted():
    topic_map = themed_map()
    found = [(topic_map.papers[at].id, reason) for at, reason in ReadingOrder(topic_map).read_first(BEES)]
    assert found[:3] == [("survey", "Review, most typical"), ("cited", "Most cited"), ("new", "Newest")]
    assert sorted(found[3:]) == [("dance", "Typical"), ("hive", "Typical")]


def test_no_reason_is_given_without_the_facts_for_it():
    topic_map = make_map(["Soil", "Nuts"], [], [Paper(("1",), "Soil")])
    order = ReadingOrder(topic_map)
    assert (order.read_first(0), order.read_first(1)) == ([(0, "Most typical")], [])


def test_repeating_a_topics_name_does_not_make_a_paper_central():
    papers = [*themed_map().papers, Paper(("mail",), "Bees as a password", "Bees, Bees, Bees. Wheat prices.")]
    topic_map = make_map(["Bees"], [], papers)
    assert "mail" in ids(topic_map, ReadingOrder(topic_map).ranked(0)[-2:])


def test_the_order_does_not_depend_on_that_of_the_papers():
    papers = random_map(0).papers
    forwards, backwards = make_map(["Paper"], [], papers), make_map(["Paper"], [], papers[::-1])
    one, other = (ids(each, ReadingOrder(each).ranked(0)) for each in (forwards, backwards))
    assert one == other


def test_similar_papers_share_a_subject_and_leave_out_the_paper_itself():
    topic_map = themed_map()
    clay, stars = most_similar(topic_map.space, np.array([6, 9]), 1)
    assert (ids(topic_map, clay), stars) == (["sand"], [])


def test_quotations_are_an_aim_and_findings_that_stand_alone():
    found = quoted(themed_map(), [BEES])[BEES]
    assert [(quotation.kind, quotation.text) for quotation in found[:2]] == [
        ("aim", "We study how Bees use the waggle dance to guide foragers to nectar."),
        ("finding", "Foragers of Bees carry more pollen in dry weather than in rain."),
    ]
    assert not any(word in quotation.text for quotation in found for word in ("However", "never"))


def test_every_quotation_is_word_for_word_from_a_paper_of_its_topic(example_map):
    found = quoted(example_map, example_map.summary.sequence[:8])
    assert all(
        2 <= len(some) <= 3 for topic, some in found.items() if len(example_map.graph.papers_of(topic)) > 3
    )
    for topic, some in found.items():
        assert len({quotation.paper for quotation in some}) == len(some)
        for text, paper, _ in some:
            assert text in example_map.papers[paper].abstract and paper in example_map.graph.papers_of(topic)


def test_a_draft_quotes_no_sentence_twice(example_map):
    found = quoted(example_map, example_map.summary.sequence[:20], each_once=True)
    texts = [quotation.text for some in found.values() for quotation in some]
    assert len(texts) == len(set(texts)) > 20


def test_papers_without_abstracts_give_no_quotations():
    papers = [replace(paper, abstract="") for paper in themed_map().papers]
    assert quoted(make_map(["Bees"], [], papers), [0]) == {0: []}
