"""Two collections, topic by topic."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from scipy.stats import fisher_exact

from ..graph.topic_graph import Topic
from ..summary.topic_map import TopicMap
from .significance import significant


@dataclass(frozen=True)
class TopicComparison:
    topic: Topic
    counts: tuple[int, int]
    shares: tuple[float, float]
    commoner_in: Literal[0, 1] | None = None
    """Set only where the difference is beyond chance."""


def compare(first: TopicMap, second: TopicMap, size: int = 20) -> list[TopicComparison]:
    """The topics of both summaries, from those most typical of the first to those of the second.

    The two graphs differ in shape, so a topic stands for the same articles on both sides: its own and its
    true subtopics' in either graph.
    """
    maps = (first, second)
    families = [_families(topic_map) for topic_map in maps]
    totals = (len(first.papers), len(second.papers))
    rows, p_values = [], []
    for topic in _distinct_topics(maps, size):
        titles = {under for family in families for title in topic.titles for under in family.get(title, ())}
        a, b = (_papers_mentioning(topic_map, titles) for topic_map in maps)
        rows.append(TopicComparison(topic, (a, b), (a / max(totals[0], 1), b / max(totals[1], 1))))
        p_values.append(fisher_exact([[a, totals[0] - a], [b, totals[1] - b]]).pvalue)
    judged = [
        replace(row, commoner_in=0 if row.shares[0] > row.shares[1] else 1) if claimed else row
        for row, claimed in zip(rows, significant(np.array(p_values)), strict=True)
    ]
    return sorted(judged, key=lambda row: (row.shares[1] - row.shares[0], row.topic.title))


def _distinct_topics(maps: tuple[TopicMap, TopicMap], size: int) -> list[Topic]:
    topics: list[Topic] = []
    for topic_map in maps:
        for topic in (topic_map.graph.topics[position] for position in topic_map.summary.sequence[:size]):
            if not any(set(topic.titles) & set(earlier.titles) for earlier in topics):
                topics.append(topic)
    return topics


def _families(topic_map: TopicMap) -> dict[str, list[str]]:
    """For every title in the graph, the titles of its topic and of that topic's true subtopics."""
    graph = topic_map.graph
    reach = replace(graph, edges=tuple(set(graph.edges) - graph.extension_edges)).reach
    families = {}
    for topic, below in zip(graph.topics, np.split(reach.indices, reach.indptr[1:-1]), strict=False):
        titles = [title for position in below for title in graph.topics[position].titles]
        families.update(dict.fromkeys(topic.titles, titles))
    return families


def _papers_mentioning(topic_map: TopicMap, titles: set[str]) -> int:
    links = topic_map.links
    return int((links.matrix @ np.array([title in titles for title in links.titles], bool)).sum())
