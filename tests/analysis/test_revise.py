import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.analysis.small_map import papers_by_topic, small_map, summary_names
from topicscope.core.analysis.edit import Edit
from topicscope.core.analysis.find import find_papers, find_topics
from topicscope.core.analysis.revise import View, revise

TOPICS = ["Animal", "Bird", "Owl", "Fish", "Night"]
ZOO = small_map(
    [["Owl", "Night"], ["Owl"], ["Bird", "Night"], ["Fish"], ["Fish", "Animal"], ["Night"]],
    edges=[("Animal", "Bird"), ("Bird", "Owl"), ("Animal", "Fish")],
    years=[2001, 2002, 2003, 2004, 2005, None],
)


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


def test_finding_ignores_case_accents_and_hyphens():
    cafes = small_map([["Café culture"], ["Tea"]])
    assert find_topics(cafes, "CAFE-cult") == [0]
    assert find_papers(cafes, "cafe") == [0]
    assert find_papers(cafes, "  ") == []


titles = st.sampled_from(TOPICS)
actions = st.sampled_from(["pin", "hide", "merge", "reject", "add", "exclude"])
papers = st.lists(st.sampled_from([paper.id for paper in ZOO.papers]), max_size=3, unique=True).map(tuple)


@given(st.lists(st.builds(Edit, actions, titles, titles, papers), max_size=8), st.lists(titles, max_size=2))
def test_any_edits_leave_a_sound_map(edits, path):
    edited = revise(ZOO, edits, View(tuple(path)))
    graph, sequence = edited.graph, edited.summary.sequence
    assert nx.is_directed_acyclic_graph(nx.DiGraph(graph.edges))
    assert graph.extension_edges <= set(graph.edges)
    assert graph.paper_count == len(edited.papers) == edited.links.paper_count
    assert len(set(sequence)) == len(sequence)
    assert all(len(graph.papers_of(topic)) for topic in sequence)
