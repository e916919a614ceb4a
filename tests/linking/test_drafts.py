"""Linking a text to the topics of a collection."""

import pytest

from tests.linking.texts import mentions, papers_about, papers_of, provider_of
from topicscope.core.linking.linker import link_draft, prepare
from topicscope.core.pipeline import link_papers

SPELLINGS = [
    ("Feedforward neural network", "feed-forward neural networks"),
    ("COVID-19", "Covid19"),
    ("N-body simulation", r"\(N\)-body simulations"),
    ("N-body simulation", "$N$-body simulations"),
    ("Primordial black hole", "(primordial) black holes"),
]


def wiki_of(title):
    return provider_of({title: "A subject."} | {f"Note {n}": f"See [[{title}]]." for n in range(9)})


@pytest.mark.parametrize(("title", "written"), SPELLINGS)
def test_an_unusual_spelling_reaches_the_article_by_itself(title, written):
    assert title in dict(
        mentions(papers_of(f"We report on the study of {written}, in brief."), wiki_of(title))
    )


@pytest.mark.parametrize(("title", "written"), SPELLINGS)
def test_a_draft_finds_the_fields_topic_in_any_spelling_without_wikipedia(title, written):
    field = link_papers(papers_about(*[title] * 3), wiki_of(title))
    draft = link_draft(prepare(papers_of(f"We report on {written}.")), None, field)
    assert (title, "article") in zip(draft.titles, draft.kinds, strict=True)


def test_a_draft_does_not_link_a_word_that_the_field_keeps_as_a_phrase():
    field = link_papers(papers_about(*["diffusion"] * 3), None)
    draft = link_draft(prepare(papers_of("We report on diffusion.")), wiki_of("Diffusion").tables, field)
    assert list(zip(draft.titles, draft.kinds, strict=True)) == [("Diffusion", "phrase")]
