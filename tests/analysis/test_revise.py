from dataclasses import replace
from typing import get_args

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.analysis.small_map import papers_by_topic, small_map, summary_names
from topicscope.core.analysis.edit import Action, Edit, OwnTopic
from topicscope.core.analysis.edit_checks import check_edit
from topicscope.core.analysis.graph_changes import replaced
from topicscope.core.analysis.history import describe_edits
from topicscope.core.analysis.revise import View, revise
from topicscope.core.errors import TopicScopeError
from topicscope.core.graph.topic_graph import Topic

TOPICS = ["Animal", "Bird", "Owl", "Fish", "Night"]
ZOO = small_map(
    [["Owl", "Night"], ["Owl"], ["Bird", "Night"], ["Fish"], ["Fish", "Animal"], ["Night"]],
    edges=[("Animal", "Bird"), ("Bird", "Owl"), ("Animal", "Fish")],
    years=[2001, 2002, 2003, 2004, 2005, None],
)
FLAT = small_map([[title] for title in TOPICS] + [["Owl"]], edges=[("Animal", title) for title in TOPICS[1:]])


def test_nothing_to_change_gives_the_map_itself():
    assert revise(ZOO) is ZOO


def test_a_pinned_topic_follows_the_first():
    last = summary_names(ZOO)[-1]
    assert summary_names(revise(ZOO, [Edit("pin", last)]))[1] == last


def test_a_hidden_topic_leaves_the_summary_and_its_papers_stay_with_its_parent():
    hidden = revise(ZOO, [Edit("hide", "Bird")])
    assert "Bird" not in summary_names(hidden)
    assert papers_by_topic(hidden)["Animal"] == papers_by_topic(ZOO)["Animal"]


def test_the_later_of_pin_and_hide_wins():
    assert summary_names(revise(ZOO, [Edit("hide", "Owl"), Edit("pin", "Owl")]))[1] == "Owl"


def test_a_renamed_topic_keeps_its_place_and_its_article():
    renamed = revise(ZOO, [Edit("rename", "Owl", "Night birds")])
    assert summary_names(renamed) == [name.replace("Owl", "Night birds") for name in summary_names(ZOO)]
    assert [topic.title for topic in renamed.graph.topics] == [topic.title for topic in ZOO.graph.topics]


@pytest.mark.parametrize("topic", TOPICS)
@pytest.mark.parametrize("into", TOPICS)
def test_a_merged_topic_holds_the_papers_of_both(topic, into):
    before, after = papers_by_topic(ZOO), papers_by_topic(revise(ZOO, [Edit("merge", topic, into)]))
    assert after[into] == before[into] | before[topic]
    assert topic == into or topic not in after


def test_rejecting_and_adding_links_change_the_graph_and_the_mentions():
    edited = revise(ZOO, [Edit("reject", "Owl", papers=("p0",)), Edit("add", "Fish", papers=("p0",))])
    assert papers_by_topic(edited)["Bird"] == {"p1", "p2"}
    assert papers_by_topic(edited)["Fish"] == {"p0", "p3", "p4"}
    assert {mention.title for mention in edited.links.mentions(0)} == {"Night", "Fish"}


def test_a_link_can_be_added_to_a_topic_that_no_paper_mentions():
    tree = small_map([["Owl"], ["Zebra"]], edges=[("Bird", "Owl")])
    edited = revise(tree, [Edit("add", "Bird", papers=("p1",))])
    assert [[mention.title for mention in edited.links.mentions(row)] for row in (0, 1)] == [
        ["Owl"],
        ["Bird", "Zebra"],
    ]


def test_excluded_papers_take_their_topics_with_them():
    edited = revise(ZOO, [Edit("exclude", papers=("p3", "p4"))])
    assert [paper.id for paper in edited.papers] == ["p0", "p1", "p2", "p5"]
    assert "Fish" not in papers_by_topic(edited)
    assert [mention.title for mention in edited.links.mentions(3)] == ["Night"]


def test_years_narrow_the_map_and_leave_out_undated_papers():
    assert [paper.id for paper in revise(ZOO, view=View(years=(2003, 2009))).papers] == ["p2", "p3", "p4"]


def test_a_topic_opens_as_its_own_map():
    opened = revise(ZOO, view=View(path=("Bird",)))
    assert summary_names(opened)[0] == "Bird"
    assert papers_by_topic(opened) == {"Bird": {"p0", "p1", "p2"}, "Owl": {"p0", "p1"}, "Night": {"p0", "p2"}}
    names = summary_names(opened)
    assert {names[edge.child]: edge.is_extension for edge in opened.summary.edges_at(3)} == {
        "Owl": False,
        "Night": True,
    }


def edges(topic_map):
    names = [topic.name for topic in topic_map.graph.topics]
    return {(names[parent], names[child]) for parent, child in topic_map.graph.edges}


def test_a_revised_map_says_what_it_shows():
    edits = [Edit("exclude", papers=("p0",)), Edit("merge", "Night", "Fish"), Edit("hide", "Fish")]
    edited = revise(ZOO, edits, View(("Bird",), (2001, 2002)))
    assert edited.revision.statement(len(edited.papers)) == (
        "Shows 1 of 6 papers: only those under “Bird”, only those from 2001 to 2002, 1 excluded."
    )
    assert revise(ZOO, edits).revision.hidden == {"Fish", "Night"}
    assert revise(ZOO, edits[1:]).revision.statement(6) == ""


@pytest.mark.parametrize(("title", "path"), [("Animal", ()), ("Bird", ("Bird",))])
def test_a_hidden_main_topic_leaves_the_map_connected(title, path):
    before, after = (revise(ZOO, edits, View(path)) for edits in ([], [Edit("hide", title)]))
    assert summary_names(after)[0] == "All papers" and title not in summary_names(after)
    assert len(after.summary.edges_at(9)) == len(before.summary.edges_at(9))
    assert after.revision.hidden == {title}


def test_a_moved_topic_takes_its_papers_to_its_new_parent():
    moved = revise(ZOO, [Edit("move", "Owl", "Night")])
    assert edges(moved) == {("Animal", "Bird"), ("Night", "Owl"), ("Animal", "Fish")}
    assert papers_by_topic(moved)["Bird"] == {"p2"}
    assert papers_by_topic(moved)["Night"] == {"p0", "p1", "p2", "p5"}


def test_a_move_brings_the_new_parent_onto_the_map():
    _, second, *_, last = summary_names(FLAT)
    assert summary_names(revise(FLAT, [Edit("move", second, last)]))[1:3] == [last, second]


def test_a_move_that_would_make_a_cycle_is_refused_and_has_no_effect():
    edit = Edit("move", "Bird", "Owl")
    with pytest.raises(TopicScopeError, match="cycle"):
        check_edit(ZOO, edit)
    assert edges(revise(ZOO, [edit])) == edges(ZOO)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (Edit("pin", "Cat"), "no topic “Cat”"),
        (Edit("add", "Owl", papers=("p9",)), "no paper with the id"),
        (Edit("rename", "Owl", "fish"), "Another topic is named"),
        (Edit("rename", "Owl", " "), "needs a name"),
        (Edit("merge", "Owl", "Owl"), "another topic"),
        (Edit("own", scheme=(OwnTopic("Mine", "Cat"),)), "no topic “Cat”"),
        (Edit("own", scheme=(OwnTopic("Mine", query="(owl"),)), "not closed"),
    ],
)
def test_an_impossible_edit_is_refused_with_its_cause(edit, cause):
    with pytest.raises(TopicScopeError, match=cause):
        check_edit(ZOO, edit)


def test_a_wrong_meaning_becomes_the_papers_phrase_and_keeps_its_edits():
    wrong = "Crane (machine)"
    built = small_map(
        [[wrong], [wrong], ["Owl"]], edges=[("Animal", "Tool"), ("Tool", wrong), ("Animal", "Owl")]
    )
    graph = replaced(built.graph, 2, Topic(wrong, merged=("Derrick",), definition="A hoist."))
    spans = {"start": np.full(3, 8), "end": np.array([13, 13, 11])}
    built = replace(built, graph=graph, links=replace(built.links, **spans))
    edited = revise(built, [Edit("pin", wrong), Edit("wrong_meaning", wrong)])
    assert edited.graph.topics[edited.summary.sequence[1]] == Topic("Crane", "phrase")
    assert papers_by_topic(edited)["Crane"] == {"p0", "p1"}
    assert edges(edited) == {("Animal", "Crane"), ("Animal", "Owl")}
    assert [mention[:2] for mention in edited.links.mentions(0)] == [("Crane", "phrase")]


def test_edits_are_described_with_the_names_of_today():
    edits = [Edit("pin", "Owl"), Edit("rename", "Owl", "Hooter"), Edit("rename", "Owl", "Night bird")]
    edits += [Edit("move", "Fish", "Owl"), Edit("reject", "Owl", papers=("p1",))]
    assert describe_edits(edits, ZOO) == [
        "Pinned Night bird",
        "Renamed Owl to Hooter",
        "Renamed Hooter to Night bird",
        "Moved Fish under Night bird",
        "Removed “Paper 1” from Night bird",
    ]


titles = st.sampled_from([*TOPICS, "Mine", "All papers"])
actions = st.sampled_from([action for action in get_args(Action) if action != "own"])
papers = st.lists(st.sampled_from([paper.id for paper in ZOO.papers]), max_size=3, unique=True).map(tuple)
own_topics = st.builds(OwnTopic, titles, titles | st.just(""), st.sampled_from(["", "owl", "cat"]), papers)
schemes = st.lists(own_topics, min_size=1, max_size=3).map(lambda some: Edit("own", scheme=tuple(some)))
any_edits = st.lists(st.builds(Edit, actions, titles, titles, papers) | schemes, max_size=8)


@settings(max_examples=200)
@given(any_edits, st.lists(titles, max_size=2))
def test_any_edits_leave_a_sound_map(edits, path):
    edited = revise(FLAT, edits, View(tuple(path)))
    graph, sequence = edited.graph, edited.summary.sequence
    assert nx.is_directed_acyclic_graph(nx.DiGraph(graph.edges))
    assert graph.extension_edges <= set(graph.edges)
    assert graph.paper_count == len(edited.papers) == edited.links.paper_count
    assert len(set(sequence)) == len(sequence)
    assert len({topic.title for topic in graph.topics}) == len(graph.topics)
    assert all(graph.reach[sequence[0], topic] for topic in sequence)
    assert set(edited.revision.scheme) <= {graph.topics[topic].title for topic in sequence}
    assert len(describe_edits(edits, FLAT)) == len(edits)
