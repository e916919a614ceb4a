"""Two collections, topic by topic.

Each map decides which papers are about a topic by a fit to its own papers, so its counts cannot be set
against another map's. Here a paper counts for a topic if its text says one of the topic's names.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.sparse import hstack
from scipy.stats import fisher_exact

from ..graph.topic_graph import Topic
from ..summary.topic_map import TopicMap
from ..text.lemmas import name_key
from .significance import significant
from .topic_names import names_of, papers_saying

RULE = (
    "A paper counts for a topic when its title or abstract has one of the topic's names, in the singular or "
    "plural. The same names are looked for in both collections, so the counts differ from those on a map, "
    "which holds the papers that are about a topic."
)


@dataclass(frozen=True)
class TopicComparison:
    topic: Topic
    names: tuple[str, ...]
    """The names that were found in either collection, commonest first."""
    counts: tuple[int, int]
    shares: tuple[float, float]
    commoner_in: Literal[0, 1] | None = None
    """Set only where the difference is beyond chance."""


def compare(first: TopicMap, second: TopicMap, size: int = 20) -> list[TopicComparison]:
    """The topics of both summaries, from those most typical of the first to those of the second.

    Swapping the maps swaps the counts and changes nothing else. A topic that no paper names is left out.
    """
    maps = (first, second)
    topics = _compared_topics(maps, size)
    if not topics:
        return []
    names_by_topic = names_of(maps, topics)
    names = sorted({name for own in names_by_topic for name in own})
    said = [papers_saying(names, topic_map.papers) for topic_map in maps]
    frequency = dict(zip(names, hstack(said).sum(axis=1).tolist(), strict=True))
    position = {name: row for row, name in enumerate(names)}
    totals = (len(first.papers), len(second.papers))
    counted = []
    for topic, own in zip(topics, names_by_topic, strict=True):
        if found := sorted(filter(frequency.get, own), key=lambda name: -frequency[name]):
            a, b = (len(np.unique(one[[position[name] for name in found]].indices)) for one in said)
            counted.append((topic, tuple(found), (a, b)))
    p_values = [fisher_exact([[a, totals[0] - a], [b, totals[1] - b]]).pvalue for *_, (a, b) in counted]
    rows = []
    for (topic, found_names, (a, b)), is_clear in zip(counted, significant(np.array(p_values)), strict=True):
        shares = (a / max(totals[0], 1), b / max(totals[1], 1))
        leader: Literal[0, 1] = 0 if shares[0] > shares[1] else 1
        rows.append(TopicComparison(topic, found_names, (a, b), shares, leader if is_clear else None))
    return sorted(rows, key=lambda row: (row.shares[1] - row.shares[0], row.topic.title))


def _compared_topics(maps: Sequence[TopicMap], size: int) -> list[Topic]:
    """The first topics of both summaries. Those that share a title become one, with the titles of both."""
    shown = [one.graph.topics[topic] for one in maps for topic in one.summary.sequence[:size]]
    topics: list[Topic] = []
    for topic in sorted(shown, key=lambda topic: (not topic.label, topic.kind, topic.title, topic.label)):
        keys = set(map(name_key, topic.titles))
        same = [earlier for earlier in topics if not keys.isdisjoint(map(name_key, earlier.titles))]
        lead, *others = [*same, topic]
        merged = {title for one in (lead, *others) for title in one.titles} - {lead.title}
        topics = [earlier for earlier in topics if earlier not in same]
        topics.append(Topic(lead.title, lead.kind, tuple(sorted(merged)), lead.definition, lead.label))
    return topics
