import json
from dataclasses import replace

from tests.render.maps import fruit_map, make_map, random_map
from topicscope.core.render.scene import PAGE, scene
from topicscope.core.render.shelves import ONLY_FIRST, UNCOVERED, Shelves


def ids(topic_map, papers):
    return [topic_map.papers[paper].id for paper in papers]


def test_papers_are_ordered_by_relevance_citations_and_date():
    topic_map = fruit_map()
    orders = {sort: ids(topic_map, papers) for sort, papers in Shelves(topic_map).orders(2).items()}
    assert orders == {"relevance": ["d", "b", "c"], "citations": ["d", "b", "c"], "date": ["c", "d", "b"]}
    assert ids(topic_map, Shelves(topic_map).orders(0)["citations"]) == ["d", "b", "c", "a"]


def test_only_orders_with_facts_behind_them_are_offered():
    assert Shelves(make_map(["Soil"], [], fruit_map().papers[4:])).sorts == ["relevance"]


def test_ties_do_not_depend_on_the_order_of_the_papers():
    papers = random_map(0).papers
    forwards, backwards = make_map(["Paper"], [], papers), make_map(["Paper"], [], papers[::-1])
    one, other = (ids(each, Shelves(each).orders(0)["relevance"]) for each in (forwards, backwards))
    assert one == other


def test_the_papers_left_out_at_any_size_are_a_prefix_of_one_list():
    topic_map = random_map(1, paper_count=60)
    shelves = Shelves(topic_map)
    shown = scene(topic_map, shelves)
    under = [set(topic_map.graph.papers_of(topic).tolist()) for topic in topic_map.summary.sequence]
    uncovered, only_first = (shelves.orders(shelf)["relevance"] for shelf in (UNCOVERED, ONLY_FIRST))
    for size in range(1, 51):
        others = set().union(*under[1:size])
        assert set(uncovered[: 60 - shown["covered"][size]]) == set(range(60)) - under[0] - others
        assert set(only_first[: shown["onlyFirst"][size]]) == under[0] - others


def test_the_first_pages_are_bounded_whatever_the_collection():
    topic_map = random_map(2, topic_count=5, paper_count=2000)
    shown = scene(topic_map, Shelves(topic_map), PAGE)
    assert all(len(page["papers"]) <= PAGE for page in shown["pages"])
    assert set(shown["papers"]) == {paper for page in shown["pages"] for paper in page["papers"]}
    assert len(json.dumps(shown)) < 60_000


def test_a_paper_with_a_book_for_an_abstract_is_cut():
    paper = replace(fruit_map().papers[0], abstract="word " * 50_000)
    topic_map = make_map(["Fruit"], [], [paper])
    assert len(json.dumps(scene(topic_map, Shelves(topic_map)))) < 20_000
