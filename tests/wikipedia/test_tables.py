import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.wikipedia.dumps import FOREST, contents, phrase_id
from topicscope.core.text.tokens import tokenize
from topicscope.core.wikipedia.assemble import encyclopedia_of
from topicscope.core.wikipedia.index import LocalIndex
from topicscope.core.wikipedia.key_table import LAST_KEY, key_table
from topicscope.core.wikipedia.pages import Page

forest = encyclopedia_of(FOREST)
phrases = st.lists(st.sampled_from(["oak", "elm", "ash"]), min_size=1, max_size=3).map(" ".join)


def related(relation, title):
    return sorted(forest.titles(relation(forest.resolve([title])).indices))


def senses(phrase):
    found = forest.senses(phrase_id(forest, phrase))
    return dict(zip(forest.titles(found.article), found.links.tolist(), strict=True))


def counts(tables, phrase):
    return [count.item() for count in tables.phrase_counts(phrase_id(tables, phrase))]


def test_titles_resolve_through_chains_of_redirects():
    pages = forest.resolve(["trees", "Category:Trees", "category:old_trees", "Category:Life"])
    assert forest.titles(pages) == ["Tree", "Trees", "Trees", "Life"]
    assert forest.is_category(pages).tolist() == [False, True, True, True]
    assert forest.resolve(["Loop", "Nowhere", "Root", "Category:To check", ""]).tolist() == [-1] * 5


def test_categories_leave_out_hidden_ones():
    assert related(forest.categories, "Tree") == related(forest.categories, "Leaf") == ["Trees"]
    assert related(forest.categories, "Category:Trees") == ["Life"]


def test_links_join_articles_only():
    assert related(forest.links_in, "Tree") == ["Leaf", "Plant"]
    assert related(forest.links_out, "Decision tree") == ["Tree (graph theory)"]
    tree = forest.resolve(["Tree"])
    assert forest.in_link_counts(tree).tolist() == [2]
    assert forest.links_in(tree, most=1).indices.tolist() == [forest.links_in(tree).indices.min()]


def test_senses_come_commonest_first_with_their_reasons():
    assert list(senses("tree").items()) == [("Tree", 2), ("Tree (graph theory)", 1)]
    found = forest.senses(phrase_id(forest, "tree"))
    assert found.is_title.tolist() == found.is_redirect.tolist() == [True, False]
    assert found.is_bare_title.tolist() == [False, True]
    assert counts(forest, "tree") == [4, 6]  # one of the links leads nowhere
    assert forest.article_count == 6


def test_a_disambiguation_page_gives_weak_senses():
    assert senses("root") == {"Plant": 0}


def test_an_acronym_is_counted_apart_from_the_ordinary_word():
    assert counts(forest, "WHO") == [1, 1]
    assert counts(forest, "who") == [1, 3]
    assert phrase_id(forest, "who") in forest.find_phrases(tokenize(["THE MAN WHO SANG"])).phrase


def test_an_acronym_can_be_known_where_the_ordinary_word_is_not():
    tables = encyclopedia_of([Page("Payment", "A [[Nowhere|set]] and [[Payment|SET]].")])
    assert tables.find_phrases(tokenize(["payment set SET"])).first.tolist() == [0, 2]


def test_phrases_overlap_and_end_at_punctuation():
    found = forest.find_phrases(tokenize(["Decision-trees", "decision. Tree", "decision", "tree"]))
    assert list(zip(found.first, found.length, strict=True)) == [(1, 1), (3, 1), (5, 1), (0, 2)]


def test_given_facts_replace_those_of_the_wikitext():
    tables = encyclopedia_of(
        [Page("Oak", "[[Category:A]]{{dab}}", categories=("Category:B", "C"), is_disambiguation=False)]
    )
    assert sorted(tables.titles(tables.categories(tables.resolve(["Oak"])).indices)) == ["B", "C"]


def test_an_empty_encyclopedia_answers():
    empty = encyclopedia_of([])
    assert not len(empty.find_phrases(tokenize(["An OAK"])).phrase)
    assert LocalIndex("", empty).neighbourhood(["Oak"]) == {}


@given(st.permutations(FOREST))
def test_order_and_repeats_of_pages_change_nothing(pages):
    assert contents(encyclopedia_of([*pages, *pages[:5]])) == contents(forest)


@given(st.lists(st.lists(st.tuples(phrases, st.booleans()), max_size=5), min_size=1, max_size=5))
def test_counts_equal_a_slow_count(articles):
    texts = [
        " ".join(f"[[Page 0|{phrase}]]" if linked else phrase for phrase, linked in parts)
        for parts in articles
    ]
    tables = encyclopedia_of(Page(f"Page {number}", text) for number, text in enumerate(texts))
    plain = [f" {' '.join(phrase for phrase, _ in parts)} " for parts in articles]
    for anchor in {phrase for parts in articles for phrase, linked in parts if linked}:
        expected = [
            sum((anchor, True) in parts for parts in articles),
            sum(f" {anchor} " in text for text in plain),
        ]
        assert counts(tables, anchor) == expected


@given(st.sets(st.integers(0, 2**64 - 2)), st.lists(st.integers(0, 2**64 - 2)))
def test_a_key_table_finds_what_a_list_does(keys, others):
    keys = sorted(keys)
    table = key_table(np.append(np.array(keys, np.uint64), LAST_KEY))
    expected = [keys.index(key) if key in keys else -1 for key in keys + others]
    assert table.find(np.array(keys + others, np.uint64)).tolist() == expected


def test_definitions():
    assert LocalIndex("", forest).define(["Nowhere", "Arbre", "Category:Trees"]) == [
        "",
        "A tree is a tall plant.",
        "",
    ]


@pytest.mark.parametrize("size", [2, 3000])
def test_a_neighbourhood_starts_at_its_centre_and_is_bounded(size, monkeypatch):
    monkeypatch.setattr("topicscope.core.wikipedia.index.NEIGHBOURHOOD_SIZE", size)
    around = LocalIndex("", forest).neighbourhood(["Nowhere", "leaf"])
    assert list(around) == ["Leaf", "Tree", "Plant"][:size]
    assert sorted(around["Tree"]) == ["Leaf", "Plant"]
