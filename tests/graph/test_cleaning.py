"""What is kept out of a graph. The field here has enough topics for the evidence to count."""

from dataclasses import replace

import numpy as np
import pytest

from tests.graph.small import graph_of, linked, named_edges, titles, topic_named, wiki
from topicscope.core.graph.build import build_graph
from topicscope.core.graph.categories import is_subject

FIELD = "Intrusion detection"
DETECTORS = [f"Probe{letter} detector" for letter in "abcdefghijklmnopqrstuvwx"]
PAPERS = [[FIELD, detector] for detector in DETECTORS]


def field_wiki(categories=None, links=None, **more):
    return wiki({FIELD: []} | (categories or {}), {FIELD: DETECTORS} | (links or {}), **more)


def with_topics(*topics, papers=6):
    """The field's papers, the first few of which also mention some topics."""
    return [paper + list(topics) * (at < papers) for at, paper in enumerate(PAPERS)]


@pytest.mark.parametrize("title", ["Algorithm", "Data set", "2019", "List of algorithms"])
def test_filler_is_dropped(title):
    assert titles(graph_of([[title, "Entropy"]])) == {"Entropy"}


def test_filler_stays_when_the_user_asked_for_it_or_gave_it():
    assert titles(graph_of([["Algorithm"]], query="algorithms")) == {"Algorithm"}
    assert titles(graph_of([["Algorithm"]], given=True)) == {"Algorithm"}


def test_a_word_that_wikipedia_seldom_links_is_dropped_unless_papers_are_about_it():
    prose = {f"Note {number}": "It takes effort and perception." for number in range(60)}
    pages = field_wiki({"Perception": []}, prose=prose)
    assert "Perception" not in titles(graph_of(with_topics("Perception"), pages))
    assert "Perception" in titles(graph_of(with_topics("Perception"), pages, headlined=["Perception"]))


def test_a_sense_needs_a_link_with_the_field():
    sense = "Negative selection (immunology)"
    assert sense not in titles(graph_of(with_topics(sense), field_wiki({sense: []})))
    assert sense in titles(graph_of(with_topics(sense), field_wiki(links={sense: [FIELD]})))


def test_a_term_from_the_titles_outlives_its_wrong_sense_as_a_phrase():
    sense = "Negative selection (immunology)"
    graph = graph_of(with_topics(sense), field_wiki({sense: []}), headlined=[sense])
    phrase = topic_named(graph, "Negative selection")
    assert (graph.topics[phrase].kind, graph.topics[phrase].merged) == ("phrase", (sense,))
    assert len(graph.papers_of(phrase)) == 6


def test_publishers_and_works_are_dropped_with_their_categories():
    pages = wiki(
        {
            "Northgate Press": ["Academic publishing companies"],
            "Deep End": ["2004 songs"],
            "Digital library": ["Digital libraries"],
        }
    )
    assert titles(graph_of([["Northgate Press", "Deep End", "Digital library"]], pages)) == {
        "Digital library"
    }


@pytest.mark.parametrize(
    "category",
    [
        "American inventions", "1998 introductions", "Articles with short description", "Robotics stubs",
        "20th-century mathematicians", "Theoretical physicists", "Concepts in physics",
        "Software by license", "Member states of NATO", "Computing terminology", "Algorithms",
    ],
)  # fmt: skip
def test_categories_that_are_not_subjects_are_dropped(category):
    assert titles(graph_of([["Perceptron"]], wiki({"Perceptron": [category]}))) == {"Perceptron"}


@pytest.mark.parametrize("category", ["Finite fields", "Receptor agonists", "Amphibians", "Graph algorithms"])
def test_subjects_that_look_like_them_are_not(category):
    assert is_subject(category)


def test_a_category_needs_the_papers_to_speak_of_it():
    pages = field_wiki({detector: ["Detectors", "Scoutcraft"] for detector in DETECTORS[:8]})
    papers = PAPERS[:8] + [[FIELD, detector.replace("detector", "sensor")] for detector in DETECTORS[8:]]
    graph = graph_of(papers, pages)
    assert {topic.title for topic in graph.topics if topic.kind == "category"} == {"Detectors"}


def test_a_category_stays_when_its_articles_link_to_its_own():
    pages = field_wiki(
        {detector: ["Forensics"] for detector in DETECTORS[:8]},
        {detector: ["Forensics"] for detector in DETECTORS[:8]},
    )
    assert "Forensics" in titles(graph_of(PAPERS, pages))


def test_a_category_that_only_repeats_one_article_is_dropped():
    pages = field_wiki({FIELD: ["Intrusion prevention"], DETECTORS[0]: ["Intrusion prevention"]})
    assert "Intrusion prevention" not in titles(graph_of(PAPERS, pages))


def test_a_large_topic_keeps_its_best_parent_alone():
    pages = field_wiki(
        {"Honeypot": ["Cybersecurity", "Econometrics"], "Econometrics": []}, {"Cybersecurity": ["Honeypot"]}
    )
    graph = graph_of(with_topics("Honeypot", "Cybersecurity", "Econometrics"), pages)
    assert {parent for parent, child in named_edges(graph) if child == "Honeypot"} == {"Cybersecurity"}


def test_a_person_is_no_topic():
    assert titles(
        graph_of([["Perceptron", "A. Writer"]], wiki({"Perceptron": [], "A. Writer": ["Living people"]}))
    ) == {"Perceptron"}


def test_a_broader_field_goes_above_the_main_topic_and_not_under_it():
    pages = field_wiki(
        {FIELD: ["Cybersecurity"], "Cybersecurity": []}, {FIELD: [*DETECTORS, "Cybersecurity"]}
    )
    edges = named_edges(graph_of(with_topics("Cybersecurity"), pages))
    assert ("Cybersecurity", FIELD) in edges
    assert (FIELD, "Cybersecurity") not in edges


def test_a_topic_goes_under_the_one_that_its_name_narrows():
    graph = graph_of(
        [["Black hole", "Primordial black hole"], ["Black hole"], ["Axion"], ["Axion"], ["Axion"]]
    )
    assert ("Black hole", "Primordial black hole") in named_edges(graph)


def test_titles_that_editors_use_for_each_other_merge():
    prose = {f"Note {number}": "See [[Gravitation|gravity]]." for number in range(3)}
    pages = wiki({"Gravity": [], "Gravitation": []}, prose=prose)
    assert [topic.titles for topic in graph_of([["Gravity"], ["Gravitation"]], pages).topics] == [
        ("Gravitation", "Gravity")
    ]


def test_an_unsure_link_whose_title_the_papers_never_use_takes_their_wording():
    links, tokens = linked(with_topics("Digital telephony", papers=10))
    titles = tuple(title.replace("telephony", "electronics") for title in links.titles)
    confidence = np.where(links.topic == titles.index("Digital electronics"), 0.45, 1)
    pages = field_wiki(links={"Digital electronics": [FIELD]})
    graph, _ = build_graph(replace(links, titles=titles, confidence=confidence), tokens, pages)
    topic = graph.topics[topic_named(graph, "Digital telephony")]
    assert (topic.kind, topic.merged) == ("phrase", ("Digital electronics",))


def test_a_query_names_the_main_topic_by_its_initials():
    papers = [["Graphics processing unit", "Programming paradigm"]] * 3 + [["Programming paradigm"]]
    graph = graph_of(papers, query="gpu programming")
    assert graph.topics[graph.main_topic].title == "Graphics processing unit"


def test_of_categories_with_the_same_articles_the_best_named_stays():
    members = DETECTORS[:3]
    pages = field_wiki(
        {one: ["Detectors", "Scout detectors"] for one in members}, dict.fromkeys(members, members)
    )
    assert titles(graph_of(PAPERS, pages)) - {FIELD, *DETECTORS} == {"Detectors"}
