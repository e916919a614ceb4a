import random
from dataclasses import replace

import pytest

from topicscope.core.errors import TopicScopeError
from topicscope.core.example import example_papers, example_provider
from topicscope.core.missing.advisor import Advisor
from topicscope.core.missing.api import find_missing, make_advisor
from topicscope.core.missing.field import link_field
from topicscope.core.missing.methods import METHODS
from topicscope.core.missing.overview import PRESENT, grid_of, themes, unmentioned
from topicscope.core.papers.paper import Paper

SKY, SEA = ("Comet", "Orbit", "Telescope", "Meteor"), ("Coral", "Reef", "Plankton", "Tide")


def records(*topic_lists, name="record"):
    return [Paper((f"{name} {at}",), f"{name} {at}", topics=tuple(one)) for at, one in enumerate(topic_lists)]


BACKGROUND = records(*[SKY] * 12, *[SEA] * 15, name="known")


def titles(advice):
    return [suggestion.title for suggestion in advice.missing]


@pytest.fixture(scope="module")
def advisor():
    return Advisor(link_field(example_papers(), example_provider()))


@pytest.mark.parametrize("method", ["ridge", "pca"])
def test_a_record_lacks_what_goes_with_its_topics(method):
    sky, sea = find_missing(records(SKY[:3], SEA[1:]), None, background=BACKGROUND, method=method)
    assert (titles(sky)[0], titles(sea)[0]) == ("Meteor", "Coral")
    assert set(titles(sky)).isdisjoint(SKY[:3])


def test_the_baseline_suggests_the_commonest_topics():
    (advice,) = find_missing(records(SKY[:3]), None, background=BACKGROUND, method="popular", top=4)
    assert set(titles(advice)) == set(SEA)


@pytest.mark.parametrize("method", METHODS)
def test_a_document_takes_no_part_in_the_model_that_scores_it(method):
    """Only its own two copies in the background have the topic."""
    (paper,) = records(SKY[:3])
    copies = [replace(paper, topics=(*SKY, "Secret"))] * 2
    advice, stranger = find_missing(
        [paper, *records(SKY[:3], name="other")], None, background=BACKGROUND + copies, method=method
    )
    assert "Secret" not in titles(advice)
    assert "Secret" in titles(stranger)


@pytest.mark.parametrize(
    ("papers", "background", "said"),
    [
        (records(SKY, SKY[:2]), "collection", "at least 10 are needed"),
        (records([]), BACKGROUND, "no topics were found"),
        (records(["Tea"]), BACKGROUND, "shares no topic"),
    ],
)
def test_with_too_little_to_go_on_it_says_so(papers, background, said):
    advice = find_missing(papers, None, background=background)[0]
    assert not advice.missing
    assert said in advice.note


def test_an_unknown_background_or_a_wikipedia_that_is_not_there_is_refused():
    for background, said in [("moon", "is no background"), ("wikipedia", "needs a Wikipedia")]:
        with pytest.raises(TopicScopeError, match=said):
            find_missing(BACKGROUND, None, background=background)


def test_the_order_of_the_papers_does_not_matter(advisor):
    shuffled = random.Random(0).sample(example_papers(), len(example_papers()))
    expected = {advice.paper.id: titles(advice) for advice in advisor.advise()}
    assert {one.paper.id: titles(one) for one in find_missing(shuffled, example_provider())} == expected


def test_no_paper_is_told_of_filler_or_of_what_it_says(advisor):
    everything = advisor.advise()
    assert sum(bool(advice.missing) for advice in everything) > 50
    for advice in everything:
        assert {"Algorithm", "Data set", *advice.present}.isdisjoint(titles(advice))
        assert not any(f" {title.lower()}" in advice.paper.text.lower() for title in titles(advice))


def test_the_similar_papers_do_discuss_the_topic(advisor):
    topics = {advice.paper.id: advice.present for advice in advisor.advise()}
    (advice,) = advisor.advise(papers=[0], explained=True)
    assert advice.missing
    for title, evidence in zip(titles(advice), advice.evidence, strict=True):
        assert evidence.similar
        assert all(title in topics[paper.id] for paper in evidence.similar)
        assert set(evidence.because) <= set(advice.present)


def test_a_draft_that_names_a_topic_by_a_synonym_no_longer_lacks_it(advisor):
    draft = "We use deep learning for computer vision, and test image classification."
    assert "Convolutional neural network" in titles(advisor.check(draft, example_provider()))
    assert "Convolutional neural network" not in titles(
        advisor.check(f"{draft} It is a CNN.", example_provider())
    )


def test_wikipedia_ties_topics_to_the_field_that_no_paper_mentions(advisor):
    gaps = unmentioned(make_advisor(advisor.field, "wikipedia"))
    texts = " ".join(paper.text.lower() for paper in example_papers())
    assert gaps
    assert all(gap.linked_from and gap.title.lower() not in texts for gap in gaps)


def test_the_heat_map_agrees_with_the_lists(advisor):
    everything = advisor.advise()
    grid = grid_of(everything)
    for title, ranks in zip(grid.titles, grid.ranks.tolist(), strict=True):
        for position, rank in zip(grid.order, ranks, strict=True):
            missing = titles(everything[position])
            assert max(rank, 0) == (missing.index(title) + 1 if title in missing else 0)
            assert rank == PRESENT or title not in everything[position].present


def test_the_leading_theme_is_one_subject():
    assert set(themes(link_field(BACKGROUND, None).corpus)[0]) in (set(SKY), set(SEA))
