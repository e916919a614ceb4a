from dataclasses import replace

import pytest

from tests.net.replay import ReplayServer
from topicscope.core.example import example_provider
from topicscope.core.missing.advisor import METHODS, Advisor
from topicscope.core.missing.draft_check import CLOSEST_PAPERS, check_draft, not_cited
from topicscope.core.papers.paper import Paper
from topicscope.core.wikipedia.choice import choose_provider

DRAFT = "We use deep learning for computer vision, and test image classification."
PAPER = Paper(
    ("arxiv:2101.01234",), "Bees & wasps: a Bézier model of flight", year=2021, authors=("Ada van Köln",),
    doi="10.1000/bee_1",
)  # fmt: skip


@pytest.fixture(scope="module")
def advisor(example_map):
    return Advisor(example_map)


@pytest.mark.parametrize("provider", [example_provider(), None])
def test_a_draft_no_longer_lacks_a_topic_once_it_has_the_phrase(advisor, provider):
    gap = check_draft(advisor, DRAFT, provider=provider).advice.missing[0]
    mended = check_draft(advisor, f"{DRAFT} It has {gap.phrase}.", provider=provider)
    assert gap.discussed_in
    assert gap.title not in [topic.title for topic in mended.advice.missing]


@pytest.mark.parametrize("method", METHODS)
def test_the_collections_wikipedia_is_asked_nothing_about_a_draft(example_map, monkeypatch, method):
    with ReplayServer() as wikipedia:
        monkeypatch.setenv("TOPICSCOPE_WIKIPEDIA_API", wikipedia.url)
        advisor = Advisor(example_map, method=method, provider=choose_provider("live"))
        assert check_draft(advisor, DRAFT).advice.missing
        assert not wikipedia.requests


def test_the_closest_papers_are_on_the_drafts_subject_and_the_cited_ones_are_told_apart(advisor):
    check = check_draft(advisor, DRAFT)
    assert "image" in check.closest[0].text
    assert 3 < len(check.closest) <= CLOSEST_PAPERS
    assert check.uncited is None
    cited = check.closest[1]
    assert check_draft(advisor, DRAFT, f"[1] {cited.title}.").uncited == set(check.reading) - {cited}


def test_a_draft_that_is_in_the_collection_is_not_its_own_reading(advisor, example_map):
    paper = example_map.papers[9]
    assert paper not in check_draft(advisor, paper.text).reading


@pytest.mark.parametrize("text", ["", "?!", "Zzyzx qwerty."])
def test_a_draft_with_nothing_to_go_on_is_told_so(advisor, text):
    check = check_draft(advisor, text, provider=example_provider())
    assert not check.reading
    assert "Too little to go on" in check.advice.note


@pytest.mark.parametrize(
    "references",
    [
        "van Köln, A. (2021). Bees & wasps: A Bézier model of flight. Journal of Flight, 3, 1-9.",
        "[4] A. van Köln, “Bees and wasps: a Bezier mod-\nel of flight,” 2021.",
        r"@article{k, title = {Bees \& Wasps: A {B}\'{e}zier Model of Flight}}",
        "See https://doi.org/10.1000/BEE_1.",
        "arXiv preprint arXiv:2101.01234v2",
        "[1] B. Other, Phys. Rev. D 1, 2 (1999).\n[2] A. van Koln et al., Phys. Rev. D 12, 345 (2021).",
    ],
)
def test_a_citation_is_recognised_in_any_style(references):
    assert not not_cited([PAPER], references)


@pytest.mark.parametrize(
    "references",
    [
        "doi:10.1000/bee_12 and arXiv:2101.01235",
        "[1] A. van Koln, Phys. Rev. D 1, 2 (1999).\n[2] B. Other, Phys. Rev. D 12, 345 (2021).",
        "van Köln, A. (2021). How ants find their way home in the dark of the night. Journal of Ant Studies.",
    ],
)
def test_another_work_is_no_citation(references):
    assert not_cited([PAPER], references) == {PAPER}


def test_a_short_title_needs_its_author():
    paper = replace(PAPER, title="Flight")
    assert not_cited([paper], "Other, B. (1999). The flight of birds.")
    assert not not_cited([paper], "van Köln, A. Flight.")
