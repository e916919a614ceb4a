import json

import pytest

from topicscope.core.errors import TopicScopeError
from topicscope.core.graph.graph_files import (
    GraphFile,
    graph_from_json,
    graph_to_json,
    parse_graph_file,
    read_graph_file,
)
from topicscope.core.papers.paper import Paper


def authors_file(**changes):
    return {
        "query": "trees",
        "topics": [
            {"title": "learning", "kind": "category"},
            {"title": "decision tree", "kind": "article", "merged": ["decision trees"]},
            {"title": "pruning", "kind": "article"},
        ],
        "edges": [[0, 1], [1, 2]],
        "main_topic": 1,
        "documents": [
            {"title": "Decision trees", "abstract": "On pruning.", "year": None, "topics": [1, 2]},
            {"title": "A tree for each decision", "abstract": "", "year": 2001, "topics": []},
        ],
        "sequence": [1, 0],
    } | changes


def test_the_authors_format_is_read_with_papers_numbered_from_zero():
    file = graph_from_json(authors_file())
    assert [paper.id for paper in file.papers] == ["0", "1"]
    assert file.sequence == (1, 0)
    assert file.graph.papers_of(0).tolist() == [0]
    assert file.graph.title_share.tolist() == [0, 1, 0.5]


def test_an_article_and_a_category_of_one_title_are_told_apart_in_the_authors_files():
    topics = [{"title": "web", "kind": kind} for kind in ("article", "category")] + [{"title": "pruning"}]
    graph = graph_from_json(authors_file(topics=topics)).graph
    assert [topic.title for topic in graph.topics] == ["web", "web (category)", "pruning"]


def test_every_field_survives_a_round_trip():
    topics = [{"title": title, "kind": "phrase", "definition": "Né.", "label": "Mine"} for title in "abc"]
    graph = graph_from_json(authors_file(topics=topics, extension_edges=[[1, 2]])).graph
    papers = (
        Paper(("a", "b"), "T", "A", 2020, ("X",), "V", "10.1/x", "u", "o", 0, True, ("Tree",)),
        Paper(("c",), topics=()),
    )
    written = graph_to_json(GraphFile(graph, papers, ()))
    read = parse_graph_file(json.dumps(written).encode(), "x.json")
    assert (read.papers, read.sequence, read.graph.topics) == (papers, (), graph.topics)
    assert read.graph.extension_edges == {(1, 2)}
    assert graph_to_json(read) == written


def test_a_file_without_text_keeps_the_whole_graph():
    file = graph_from_json(authors_file())
    read = graph_from_json(graph_to_json(file, with_text=False))
    assert read.papers == (Paper(("0",)), Paper(("1",)))
    assert graph_to_json(GraphFile(read.graph, file.papers, read.sequence)) == graph_to_json(file)


def test_an_empty_graph_is_valid():
    assert graph_from_json({"topics": [], "edges": [], "documents": []}).graph.topics == ()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"edges": [[0, 1], [1, 0]]}, "cycle, .*decision tree"),
        ({"edges": [[2, 2]]}, "cycle, pruning → pruning"),
        ({"edges": [[0, 3]]}, '"edges" names topic 3'),
        ({"edges": [[0]]}, "not a pair"),
        ({"extension_edges": [[0, 2]]}, "extension edge"),
        ({"main_topic": -1}, '"main_topic" names topic -1'),
        ({"sequence": [7]}, '"sequence" names topic 7'),
        ({"sequence": ["pruning"]}, "not a whole number"),
        ({"sequence": [2, 2]}, '"pruning" 2 times'),
        ({"topics": [{"title": "a"}] * 3}, '3 topics have the title "a"'),
        ({"topics": [{"title": "a", "kind": "list"}]}, 'kind of "a"'),
        ({"topics": [{}]}, 'no "title"'),
        ({"documents": [{"topics": [5]}]}, "names topic 5"),
        ({"documents": [{"year": "soon"}]}, "\"year\" is 'soon'"),
        ({"title_share": [1]}, "title_share"),
        ({"version": 3}, "version 3.*Upgrade"),
    ],
)
def test_a_faulty_file_is_refused_with_its_name_and_the_cause(changes, message):
    with pytest.raises(TopicScopeError, match=f"^mine.json .*{message}"):
        graph_from_json(authors_file(**changes), "mine.json")


@pytest.mark.parametrize("content", [b"", b'{"topics": [', b"\xff\x00\xfe", b"[1]", b'{"title": "x"}'])
def test_other_files_are_refused(content):
    with pytest.raises(TopicScopeError, match=r"not a (valid )?topic graph file"):
        parse_graph_file(content, "x")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(TopicScopeError, match=r"Could not read .*gone\.json"):
        read_graph_file(tmp_path / "gone.json")


def test_all_the_authors_files_are_read(shared):
    files = [read_graph_file(path) for path in shared.glob("summaries/*/*.json")]
    assert files
    assert all(file.graph.paper_count == len(file.papers) for file in files)
