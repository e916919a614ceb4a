"""Maps of real and of awkward collections, without Wikipedia so that no index is needed."""

from collections import Counter
from statistics import fmean

import pytest

from topicscope.core.papers.read import read_files
from topicscope.core.pipeline import build_map, link_collection
from topicscope.core.training.graphs.fitting import fit_scores
from topicscope.core.training.graphs.grouped import read_grouped
from topicscope.core.training.summaries.group_labels import GroupLabel


def shown(path, size):
    """The number of papers of each of the first topics."""
    topic_map = build_map(read_files([path]).papers, None, size=size)
    graph = topic_map.graph
    return {graph.topics[topic].title: len(graph.papers_of(topic)) for topic in topic_map.summary.sequence}


def test_maps_agree_with_peoples_groups_and_do_not_fan_out(shared):
    themes, fans = [], []
    for collection in read_grouped(shared / "themes"):
        topic_map = build_map(collection.papers, None, collection.query, size=30)
        themes.append(GroupLabel.of(collection, topic_map.graph).agreement(topic_map.summary.sequence, 14))
        fans.append(max(Counter(edge.parent for edge in topic_map.summary.edges_at(30)).values()))
    assert fmean(themes) >= 0.42 and fmean(fans) <= 12.5


def test_refitted_scores_favour_titles_likeness_and_narrowing_names(shared):
    collections = read_grouped(shared / "themes")[::3]
    scores = fit_scores({one: link_collection(one.papers, None, one.query) for one in collections})
    assert scores.topic["in titles"] > 0 > scores.topic["one word"]
    assert scores.member["like those that mention it"] > 1
    assert scores.edge["child's name narrows the parent's"] > 0


@pytest.mark.parametrize(
    ("name", "field"),
    [("retrieval-augmented-generation", "Retrieval-augmented generation"), ("dark-matter", "Dark matter")],
)
def test_the_field_is_found_without_a_query(shared, name, field):
    assert list(shown(shared / f"collections/{name}.jsonl", 1)) == [field]


@pytest.mark.parametrize(
    ("file", "wanted"),
    [
        ("page-boilerplate.csv", {"All papers": 12, "Honey bee": 3, "Coral reef": 4, "Malaria": 4}),
        ("accents.csv", {"Sjögren's syndrome": 3, "El Niño": 3}),
        ("word-variants.csv", {"Solar cell": 4, "3-D printing": 4}),
        ("acronyms.csv", {"Magnetic resonance imaging": 4}),
    ],
)
def test_awkward_wording_gives_whole_topics(shared, file, wanted):
    assert wanted.items() <= shown(shared / "faults" / file, 8).items()
