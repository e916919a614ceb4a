"""Topics that are the collection's own phrases."""

from tests.linking.texts import mentions, papers_of
from topicscope.core.example import example_papers, example_provider
from topicscope.core.pipeline import link_papers


def test_variants_and_abbreviations_of_a_phrase_are_one_topic():
    papers = papers_of(
        "We propose lattice surgery decoding (LSD) for codes. With LSD, errors fall.",
        "We speed up lattice-surgery decoding. The cost of lattice surgery decoding is small.",
        "A test of Lattice Surgery Decoding. We find that LSD is stable.",
    )
    links = link_papers(papers, None)
    assert list(zip(links.titles, links.kinds, strict=True)) == [("Lattice surgery decoding", "phrase")]
    assert links.matrix.sum() == 3
    assert "LSD" in dict(map(reversed, mentions(papers, position=2)))


def test_how_papers_talk_about_themselves_is_no_topic():
    talk = "Experimental results show that the proposed method is effective. Future work is discussed."
    assert not link_papers(papers_of(*[talk] * 5), None).titles


def test_a_phrase_of_one_paper_among_many_is_no_topic():
    papers = [*example_papers(), *papers_of("We study quartz ferrets. Quartz ferrets are rare.")]
    assert not any("ferret" in title for title in link_papers(papers, None).titles)


def test_a_phrase_stands_in_only_where_wikipedia_has_no_article():
    links = link_papers(example_papers(), example_provider())
    kinds = dict(zip(links.titles, links.kinds, strict=True))
    assert (kinds["Test-time adaptation"], kinds["Reinforcement learning"]) == ("phrase", "article")


def test_the_query_is_a_topic_where_papers_use_it():
    papers = papers_of("We look at slow food in towns.", "Some slow food shops close.", "Nothing else.")
    assert "Slow food" in link_papers(papers, None, "a survey of slow food").titles
