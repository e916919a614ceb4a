import json
from dataclasses import replace

import pytest

from tests.render.maps import fruit_map, make_map, random_map, themed_map
from topicscope.core.analysis.marks import Marks
from topicscope.core.papers.paper import Paper
from topicscope.core.render.mentions import marked_html
from topicscope.core.render.viewer_data import ONLY_FIRST, PAGE, UNCOVERED, ViewerData


def listed(data, key):
    (found,) = data.answer({"list": key, "needsList": True})["lists"]
    return found


def test_only_orders_with_facts_behind_them_are_offered():
    assert set(ViewerData(fruit_map()).scene()["sortKeys"]) == {"citations", "date"}
    assert ViewerData(make_map(["Soil"], [], fruit_map().papers[4:])).scene()["sortKeys"] == {}


def test_the_papers_left_out_at_any_size_are_a_prefix_of_one_list():
    topic_map = random_map(1, paper_count=60)
    data = ViewerData(topic_map)
    shown = data.scene()
    under = [set(topic_map.graph.papers_of(topic).tolist()) for topic in topic_map.summary.sequence]
    uncovered, only_first = (listed(data, key)["papers"] for key in (UNCOVERED, ONLY_FIRST))
    for size in range(1, 51):
        others = set().union(*under[1:size])
        assert set(uncovered[: 60 - shown["covered"][size]]) == set(range(60)) - under[0] - others
        assert set(only_first[: shown["onlyFirst"][size]]) == under[0] - others


def test_a_large_collection_sends_first_pages_and_the_rest_on_request():
    data = ViewerData(random_map(2, topic_count=12, paper_count=2000))
    content = data.scene()["content"]
    assert len(content["lists"]) == 8 and len(content["papers"]) < 2 * 8 * PAGE
    first = content["lists"][0]
    later = first["papers"][500:510]
    answer = data.answer({"list": first["key"], "papers": later})
    assert [paper["position"] for paper in answer["papers"]] == sorted(later)


@pytest.mark.parametrize(
    "asked",
    [
        {},
        {"list": "topic:Gone", "needsList": True},
        {"list": "similar:99", "needsList": True},
        {"papers": [-1, 6, "x"]},
    ],
)
def test_a_request_about_another_map_gets_no_papers(asked):
    assert ViewerData(fruit_map()).answer(asked)["papers"] == []


def test_a_topic_that_is_not_in_the_summary_can_be_requested():
    found = listed(ViewerData(fruit_map(size=2)), "topic:Soil")
    assert (found["topic"]["total"], found["papers"]) == (1, [4])


def test_a_member_without_a_mention_is_explained_by_shared_terms_and_similar_members():
    topic_map = themed_map()
    reasons = ViewerData(topic_map).scene()["content"]["reasons"]
    (reason,) = [reason for reason in reasons if reason["list"] == "topic:Bees"]
    assert topic_map.papers[reason["paper"]].id == "hive"
    assert "waggle dance" in reason["terms"]
    assert len(reason["similar"]) == 2 and all(
        "Bees" in topic_map.papers[at].text for at in reason["similar"]
    )


def test_marks_follow_a_merged_paper_and_count_what_is_read():
    marks = Marks(frozenset({"a2", "gone"}), frozenset({"b", "e"}), {"a2": "Mine"}, {"Citron": "Sour"})
    notes = ViewerData(fruit_map()).notes(marks)
    assert notes["papers"][0] == {"id": "a", "position": 0, "starred": True, "read": False, "note": "Mine"}
    assert (notes["topics"], notes["read"]) == ([("Lemon", "Sour")], [1, 1, 1, 0, 1])


def test_overlapping_mentions_are_all_marked_and_lose_no_text():
    topic_map = make_map(["deep net", "net work"], [], [Paper(("1",), "<b>", "A deep net work & more")])
    assert marked_html(topic_map, 0) == (
        "&lt;b&gt;",
        'A <mark title="deep net">deep </mark><mark title="deep net, net work">net</mark>'
        '<mark title="net work"> work</mark> &amp; more',
    )


def test_a_paper_with_a_book_for_an_abstract_is_cut():
    paper = replace(fruit_map().papers[0], abstract="word " * 50_000)
    assert len(json.dumps(ViewerData(make_map(["Fruit"], [], [paper])).scene())) < 20_000
