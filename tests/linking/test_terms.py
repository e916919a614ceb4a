"""Topics that are the collection's own terms. The texts are model-written."""

import pytest

from tests.linking.texts import mentions, paper_counts, papers_about, papers_of, provider_of
from topicscope.core.example import example_papers, example_provider
from topicscope.core.linking.linker import link, prepare
from topicscope.core.linking.terms import ranked_terms
from topicscope.core.pipeline import link_papers


@pytest.mark.parametrize(
    "term", ["Cost", "Health", "Law", "Reasoning", "Attention", "Masks", "Developing countries"]
)
def test_a_heading_of_ordinary_words_is_a_term(term):
    assert paper_counts(papers_about(*[term.lower()] * 4))[term] == 4


@pytest.mark.parametrize(
    "spellings",
    [
        ("solar cell", "solar cells", "solar-cell", "Solar Cells"),
        ("tumour marker", "tumor markers", "tumour markers", "tumor marker"),
        ("3D printing", "3-D printing", "three-dimensional printing", "3D printers"),
        ("feedforward control", "feed-forward control", "feed forward control", "feedforward control"),
        ("data heterogeneity", "data heterogeneity", "heterogeneous data", "heterogeneous data"),
        ("fraud detection", "fraud detection", "detection of fraud", "detection of fraud"),
        ("magnetic resonance imaging (MRI)", "MRI", "MR imaging", "magnetic resonance imaging"),
        ("lattice surgery decoding", "lattice surgery decoding", "lattice surgery decoding", "LSD"),
    ],
)
def test_the_ways_to_write_a_concept_are_one_topic(spellings):
    papers = papers_about(*spellings, *spellings[-1:])
    links = link_papers(papers, None)
    whole = [
        {
            one.title
            for one in links.mentions(at)
            if papers[at].text[one.start : one.end] == written.partition(" (")[0]
        }
        for at, written in enumerate(spellings)
    ]
    assert len(whole[0]) == 1
    assert all(titles == whole[0] for titles in whole)


@pytest.mark.parametrize(
    "pair",
    [
        ("horizontal federated learning", "vertical federated learning"),
        ("text-to-image generation", "image-to-text generation"),
        ("water quality", "quality water"),
        ("digital market", "digital marketing"),
        ("organ transport", "organ transplant"),
    ],
)
def test_siblings_stay_apart(pair):
    counts = paper_counts(papers_about(*pair * 3))
    assert [counts[name.capitalize()] for name in pair] == [3, 3]


@pytest.mark.parametrize("name", ["Sjögren's syndrome", "El Niño", "Ménière's disease"])
def test_a_name_keeps_its_accents_though_some_papers_drop_them(name):
    without = name.translate(str.maketrans("öñéè", "onee"))
    assert paper_counts(papers_about(name, name, without, without))[name] == 4


def test_a_title_without_the_papers_accents_does_not_name_the_topic():
    wiki = provider_of({"Sjogren's syndrome": "An autoimmune disease."})
    assert "Sjögren's syndrome" in link_papers(papers_about(*["Sjögren's syndrome"] * 3), wiki).titles


def test_a_term_counts_inside_a_longer_one_but_a_fragment_is_no_term():
    counts = paper_counts(
        papers_about("migraine", "migraine", *["migraine attacks", "support vector machines"] * 3)
    )
    assert (counts["Migraine"], counts["Migraine attacks"], counts["Support vector machines"]) == (5, 3, 3)
    assert not counts.keys() & {"Vector machines", "Support vector"}


def test_no_name_opens_with_a_verb():
    papers = papers_of(
        *(f"We tested solar cells in {place}. The solar cells held." for place in ("ice", "sand", "rain"))
    )
    assert [title for title in paper_counts(papers) if "solar" in title.lower()] == ["Solar cells"]


def test_no_name_has_a_stop_word_of_the_papers_languages():
    papers = papers_of(
        *(
            f"Die Wirkung der Hitze auf {what} wurde in {at} Gärten untersucht."
            for at, what in enumerate(["Bienen", "Moos", "Obst"])
        ),
        *(
            f"Nous avons mesuré la sécheresse dans les {where} du sud."
            for where in ("champs", "forêts", "jardins")
        ),
        *(
            f"Badamy wpływ suszy na {what} oraz na plony, które są dla nas bardzo ważne od wielu lat."
            for what in ("las", "sad", "pole")
        ),
    )
    words = {word for title in paper_counts(papers) for word in title.lower().split()}
    assert {"gärten", "suszy"} <= words
    assert not words & {"die", "der", "wurde", "avons", "nous", "la", "les", "oraz", "na", "dla", "które"}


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


def test_a_terms_confidence_is_the_same_with_and_without_wikipedia():
    both = (link_papers(example_papers(), provider) for provider in (example_provider(), None))
    linked, alone = (links.topic_confidence[links.titles.index("Test-time adaptation")] for links in both)
    assert linked == pytest.approx(alone, abs=0.02)
    assert alone > 0.8


def test_the_query_is_a_topic_where_papers_use_it():
    papers = papers_of("We look at slow food in towns.", "Some slow food shops close.", "Nothing else.")
    assert ("Slow food", "slow food") in mentions(papers, query="a survey of slow food")


def test_terms_are_ranked_for_looking_up_and_need_not_recur_in_a_draft():
    assert {"Machine learning", "Reinforcement learning"} <= set(ranked_terms(prepare(example_papers()))[:10])
    assert "Plate tectonics" in ranked_terms(prepare(papers_of("We review the role of plate tectonics.")))


@pytest.mark.parametrize("abstracts", [[], [""], ["of the"] * 3, ["深度学习", "深度学习"], ["(AB) - 1"]])
@pytest.mark.parametrize("provider", [None, example_provider()], ids=["none", "wiki"])
def test_texts_without_words_to_link_have_no_articles(abstracts, provider):
    papers = papers_of(*abstracts)
    links = link(papers, prepare(papers), provider and provider.tables, "x")
    assert links.paper_count == len(papers)
    assert "article" not in links.kinds
