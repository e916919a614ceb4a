"""Records that came linked and have no text."""

from dataclasses import replace

import pytest

from topicscope import find_missing
from topicscope.core.errors import TopicScopeError
from topicscope.core.missing.advisor import METHODS, Advisor
from topicscope.core.missing.concepts import LinkedPapers
from topicscope.core.missing.overview import eigenarticles
from topicscope.core.papers.paper import Paper
from topicscope.core.pipeline import link_papers

SKY, SEA = ("Comet", "Orbit", "Telescope", "Meteor"), ("Coral", "Reef", "Plankton", "Tide")


def records(*topic_lists, name="record"):
    return [Paper((f"{name} {at}",), f"{name} {at}", topics=tuple(one)) for at, one in enumerate(topic_lists)]


BACKGROUND = records(*[SKY] * 12, *[SEA] * 15, name="known")


def titles(advice):
    return [suggestion.title for suggestion in advice.missing]


@pytest.mark.parametrize("method", ["similar", "ridge", "pca"])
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


def test_the_leading_eigenarticle_is_one_subject():
    advisor = Advisor(LinkedPapers(tuple(BACKGROUND), link_papers(BACKGROUND, None)))
    assert set(eigenarticles(advisor)[0]) in (set(SKY), set(SEA))
