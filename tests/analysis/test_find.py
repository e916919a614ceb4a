from dataclasses import replace

import pytest

from tests.analysis.small_map import small_map
from topicscope.core.analysis.edit import Edit
from topicscope.core.analysis.find import find_papers, find_topics, matching_papers
from topicscope.core.analysis.revise import revise
from topicscope.core.errors import TopicScopeError
from topicscope.core.papers.paper import Paper

TEXTS = [
    "Cost-effectiveness of therapies in children",
    "Quality of life after a heart attack",
    "Life of quality: tumours in mice",
    "A randomised trial of stroke costs",
    "Café au lait and the reagent’s tumor",
    "偏头痛的治疗",
]
PAPERS = tuple(Paper((str(row),), text) for row, text in enumerate(TEXTS))


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        ("cost", [0, 3]),
        ("child therapy", []),
        ("child* therapy", [0]),
        ('"quality of life"', [1]),
        ("“Quality of life”[tiab]", [1]),
        ("quality life", [1, 2]),
        ("heart attack or stroke", [1, 3]),
        ("life NOT mice", [1]),
        ("life -mice", [1]),
        ("NOT (life OR cost*)", [4, 5]),
        ("TITLE-ABS-KEY(cost AND (trial OR mice))", [3]),
        ("cost-effectiveness", [0]),
        ("tumo?r*", [2, 4]),
        ("randomi?ed", [3]),
        ("agent", []),
        ("*agent", [4]),
        ("CAFE", [4]),
        ("头痛", [5]),
        ("t" + "*a" * 500, []),
    ],
)
def test_a_search_gives_its_matches(query, rows):
    assert matching_papers(PAPERS, query).nonzero()[0].tolist() == rows


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ('"heart attack', "quotation mark"),
        ("(a OR b", "not closed"),
        ("a) b", "not opened"),
        ("a OR", "missing at its end"),
        ("a AND OR b", "missing before OR"),
        ("*", "missing"),
        ("(" * 900 + "a", "nested"),
        ("a " * 3000, "limit"),
    ],
)
def test_a_malformed_search_names_its_fault(query, cause):
    with pytest.raises(TopicScopeError, match=cause):
        matching_papers(PAPERS, query)


def test_finding_ignores_case_accents_and_hyphens():
    cafes = small_map([["Café culture"], ["Tea"]])
    assert find_topics(cafes, "CAFE-cult") == [0]
    assert find_papers(cafes, "cafe cul") == [0]
    assert find_papers(cafes, "  ") == []


def test_titles_come_first_and_authors_and_dois_count():
    papers = (
        Paper(("a",), "Crows", "Unlike owls.", doi="10.1000/xyz.1"),
        Paper(("b",), "Owls"),
        Paper(("c",), "Swans", authors=("Owlson, A.",)),
    )
    birds = replace(small_map([["Bird"]] * 3), papers=papers)
    assert find_papers(birds, "owl") == [1, 0, 2]
    assert find_papers(birds, "10.1000/xyz.1") == [0]
    assert find_papers(birds, "swan OR crow") == [0, 2]


def test_hidden_topics_are_not_found():
    birds = small_map([["Barn owl"], ["Snowy owl"]], edges=[("Bird", "Barn owl"), ("Bird", "Snowy owl")])
    assert find_topics(revise(birds, [Edit("hide", "Barn owl")]), "owl") == [2]
