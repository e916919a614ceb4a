"""A map's tables and edits."""

import networkx as nx
import pandas as pd
import pytest

import topicscope as ts

NEW, MAPPED = ts.example_papers()[::6], [paper for at, paper in enumerate(ts.example_papers()) if at % 6]


@pytest.fixture(scope="module")
def topic_map():
    return ts.build_map(MAPPED, ts.example_provider(), "machine learning")


def names(topic_map, size=8):
    return list(topic_map.topics_frame(size).name)


def test_the_tables_and_the_graph_agree(topic_map):
    topics, network = topic_map.topics_frame(12).set_index("name"), topic_map.to_networkx(12)
    counts = topic_map.papers_frame(12).all_topics.explode().value_counts()
    assert dict(counts) == dict(topics.papers) == nx.get_node_attributes(network, "papers")
    assert dict(topic_map.trends_frame(12).drop(columns="trend").sum(axis=1)) == dict(topics.papers)
    assert all(network.has_edge(parent, name) for name, parent in topics.parent.dropna().items())
    for pair in topic_map.overlap_frame(12).itertuples():
        assert pair.papers == len(
            set(network.nodes[pair.topic]["ids"]) & set(network.nodes[pair.other]["ids"])
        )
    assert isinstance(topic_map, ts.TopicMap)
    assert len(repr(topic_map)) < 200


def test_edits_give_new_maps_and_stay_undoable_when_saved(topic_map):
    before = names(topic_map)
    edited = topic_map.rename(before[1], "Mine").hide(before[2]).exclude(MAPPED[:2]).pin("mine")
    opened = ts.open_collection(ts.save_collection(edited))
    assert names(opened) == names(edited)
    assert names(opened)[1] == "Mine" and before[2] not in names(opened, 50)
    assert list(opened.edits_frame().action) == ["rename", "hide", "exclude", "pin"]
    assert len(opened.papers) == len(MAPPED) - 2 == len(opened.undo().undo().papers) - 2
    assert names(topic_map) == before
    with pytest.raises(ts.TopicScopeError, match="no topic “Bees”"):
        topic_map.hide("Bees")


def test_topics_are_moved_and_merged_and_take_papers(topic_map):
    own = topic_map.add_topic("A", query="zzz").add_topic("B", query="yyy").add_papers("A", MAPPED[:3])
    moved = own.reject_papers("A", MAPPED[0].id).move("A", "B").topics_frame().set_index("name")
    assert (moved.parent["A"], moved.papers["B"]) == ("B", 2)
    assert "A" not in names(own.merge("A", "B"))


def test_a_codebook_in_any_form(topic_map, tmp_path):
    rows = [
        {"name": "Care", "parent": "", "query": "patient*"},
        {"name": "Scans", "parent": "Care", "query": "imag*"},
    ]
    pd.DataFrame(rows).to_csv(path := tmp_path / "codebook.csv", index=False)
    for form in (rows, pd.DataFrame(rows), path):
        assert topic_map.with_codebook(form).codebook_frame(3).to_dict("records") == rows
    assert names(topic_map.with_codebook(["Care", "Scans"]))[1:3] == ["Care", "Scans"]


def test_views_and_their_comparison(topic_map):
    early, late = topic_map.within(years=(None, 2019)), topic_map.within(years=(2020, None))
    assert len(early.papers) + len(late.papers) == len(MAPPED)
    compared = ts.compare(early, late)
    assert list(compared.share_first) == list(compared.papers_first / len(early.papers))
    second = topic_map.topics_frame().iloc[1]
    assert len(topic_map.within(second["name"]).papers) == second.papers


def test_new_papers_are_placed_much_as_the_whole_map_has_them(topic_map):
    reworded = [f"{paper.title}. {paper.abstract}" for paper in MAPPED]
    placed, mapped = (
        set(frame.all_topics.explode().items())
        for frame in (topic_map.place(reworded), topic_map.papers_frame())
    )
    assert len(placed & mapped) > 0.8 * len(placed | mapped)
    assert list(topic_map.place(MAPPED[:5]).all_topics) == list(topic_map.papers_frame().all_topics[:5])
    assert topic_map.place(NEW).likeness.gt(0).all()


def test_placing_follows_a_query_and_leaves_out_the_unrelated(topic_map):
    placed = topic_map.add_topic("Hives", query="bee*").place(["Decision trees for bees", "Zebras graze"])
    assert (placed.topic[0], placed.all_topics[1]) == ("Hives", [])
