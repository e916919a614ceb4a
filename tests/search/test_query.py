import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from topicscope.core.errors import TopicScopeError
from topicscope.core.papers.provenance import SearchOptions
from topicscope.core.papers.search import SOURCES
from topicscope.core.papers.search.query import parse_query


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("What is feature selection?", "feature AND selection"),
        ("vitamin A, WHO", "vitamin AND A AND WHO"),
        ("COVID-19 C++ C4.5 Alzheimer’s", "COVID-19 AND C++ AND C4.5 AND Alzheimer's"),
        ('„state of the art?“ 5" disks', '"state of the art" AND 5 AND disks'),
        ("Schro\u0308dinger 深度学习 मशीन", "Schrödinger AND 深度学习 AND मशीन"),
        ("support vector machines (SVM)", "support AND vector AND machines AND SVM"),
        ("cats OR dogs", "cats OR dogs"),
        ("cats OR dogs food AND NOT fish", "(cats OR dogs) AND food NOT fish"),
        ("((cats AND mice) OR dogs", "((cats AND mice) OR dogs)"),
        ("OR cats) AND", "cats"),
        ("jaguar -car - habitat", "jaguar AND habitat NOT car"),
        ("jaguar -car -software", "jaguar NOT (car OR software)"),
        ("the theory of mind in OR empathy", "theory of mind OR empathy"),
        ("forest OR grassland in Europe", "(forest OR grassland) AND Europe"),
        ("the who", "the AND who"),
        ("a|b,year:2020 x~2", "a AND b AND year AND 2020 AND x AND 2"),
    ],
)
def test_a_query_is_read_as_it_was_meant(typed, meant):
    assert parse_query(typed).render() == meant


@given(st.lists(st.sampled_from(["AND", "OR", "NOT", "cat", "é", "of", *'()"?*,|:~-\\']), max_size=14))
def test_anything_typed_gives_a_well_formed_expression(pieces):
    with suppress(TopicScopeError):
        parts = parse_query(" ".join(pieces)).parts
        shape = "".join(
            part if part in "()" else "&" if part in ("AND", "OR", "NOT") else "t" for part in parts
        )
        while (simpler := shape.replace("t&t", "t").replace("(t)", "t")) != shape:
            shape = simpler
        assert shape == "t"
        assert not re.search(r"[?*,|:~\\]", "".join(parts))


@pytest.mark.parametrize(
    ("source", "typed", "sent"),
    [
        ("openalex", "forest OR grassland", "search:(forest OR grassland),"),
        ("openalex", '"supply chain" demand', 'search:("supply chain" demand),'),
        ("openalex", "theory of mind", "search:theory of mind,"),
        ("openalex", "theory of mind OR empathy", "search:((theory of mind) OR empathy),"),
        ("arxiv", "jaguar -car -software", "all:jaguar ANDNOT (all:car OR all:software)"),
        ("europepmc", "theory of mind", "(TITLE_ABS:theory AND TITLE_ABS:mind)"),
    ],
)
def test_each_service_gets_a_form_that_it_reads_as_meant(source, typed, sent):
    (written,) = SOURCES[source].phrasings(parse_query(typed), SearchOptions())[0].values()
    assert sent in written


def test_books_are_left_out_unless_they_are_wanted():
    for books in (False, True):
        phrasings = SOURCES["openalex"].phrasings(parse_query("bees"), SearchOptions(books=books))
        assert all(("type:!book" in phrasing["filter"]) != books for phrasing in phrasings)
