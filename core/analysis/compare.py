"""Two collections, topic by topic.

Each map decides which papers are about a topic by a fit to its own papers, so its counts cannot be set
against another map's. Here a paper counts for a topic if its text says one of the topic's names.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.stats import fisher_exact

from ..graph.topic_graph import Topic, TopicGraph, relation
from ..papers.paper import Paper
from ..summary.topic_map import TopicMap
from ..text.lemmas import name_key
from ..text.tokens import Tokens, extend, text_keys, tokenize
from .significance import significant

RULE = (
    "A paper counts for a topic when its title or abstract has one of the topic's names, in the singular or "
    "plural. The same names are looked for in both collections, so the counts differ from those on a map, "
    "which holds the papers that are about a topic."
)
_CLOSING_BRACKET = re.compile(r"(?<=\S) \([^()]*\)$")
_PAPERS_AT_ONCE = 5000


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
    names_by_topic = _names(maps, topics)
    names = sorted({name for own in names_by_topic for name in own})
    said = [papers_saying(names, topic_map.papers) for topic_map in maps]
    frequency = dict(zip(names, sum(one.sum(axis=1) for one in said).tolist(), strict=True))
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


def papers_saying(names: Sequence[str], papers: Sequence[Paper]) -> csr_array:
    """Boolean, shape (names, papers). An acronym must have its capitals, so that "US" is not found in "us".

    A record that came with its topics listed says their titles.

    >>> papers = [Paper(("1",), "Decision-trees for us"), Paper(("2",), "A US decision. Trees")]
    >>> papers_saying(["decision tree", "US"], papers).toarray().tolist()
    [[True, False], [False, True]]
    """
    wanted = tokenize(names)
    pairs = [np.zeros((2, 0), np.intp)]
    for start in range(0, len(papers), _PAPERS_AT_ONCE):
        batch = papers[start : start + _PAPERS_AT_ONCE]
        tokens = tokenize(["\n".join((paper.text, *(paper.topics or ()))) for paper in batch])
        pairs += [np.stack([rows, columns + start]) for rows, columns in _occurrences(wanted, tokens)]
    return relation(*np.concatenate(pairs, axis=1), (len(names), len(papers)))


def _occurrences(names: Tokens, tokens: Tokens) -> list[tuple[NDArray[np.intp], NDArray[np.int32]]]:
    """For each name that has words: its number, repeated, and the texts that it occurs in."""
    keys, lengths = text_keys(names), np.bincount(names.text, minlength=len(names.texts))
    starts = np.flatnonzero(np.isin(tokens.key, names.key))
    phrases, found = tokens.key[starts], []
    goes_on = np.append(tokens.joined, False)
    for length in range(1, lengths.max(initial=0) + 1):
        hits = np.isin(phrases, keys)
        hit_starts, hit_keys = starts[hits], phrases[hits]
        for name in np.flatnonzero(lengths == length).tolist():
            places = hit_starts[hit_keys == keys[name]]
            if _is_acronym(names.texts[name]):
                places = places[tokens.capitals[places] > 1]
            found.append((np.full(len(places), name), tokens.text[places]))
        longer = goes_on[starts + length]
        starts = starts[longer]
        phrases = extend(phrases[longer], tokens.key[starts + length])
    return found


def _is_acronym(name: str) -> bool:
    return name.isalnum() and name.isascii() and sum(map(str.isupper, name)) > max(1, len(name) / 2)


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


def _names(maps: Sequence[TopicMap], topics: Sequence[Topic]) -> list[list[str]]:
    """Each topic's titles, and the phrases that were linked to them in either collection."""
    members = [_category_members(one.graph) for one in maps]
    titles = [
        {*topic.titles, *(title for own in topic.titles for one in members for title in one.get(own, ()))}
        for topic in topics
    ]
    phrases = _linked_phrases(maps, set().union(*titles))
    names = []
    for own in map(sorted, titles):
        spellings = [_CLOSING_BRACKET.sub("", title) for title in own]
        spellings += [phrase for title in own for phrase in phrases[title]]
        keys = zip(text_keys(tokenize(spellings)).tolist(), map(_is_acronym, spellings), strict=True)
        distinct: dict[tuple[int, bool], str] = {}
        for key, spelling in zip(keys, spellings, strict=True):
            distinct.setdefault(key, spelling)
        names.append(list(distinct.values()))
    return names


def _category_members(graph: TopicGraph) -> dict[str, list[str]]:
    """Papers seldom say a category's name, so it also goes by the titles of its subtopics."""
    members: dict[str, list[str]] = defaultdict(list)
    for parent, child in set(graph.edges) - graph.extension_edges:
        if graph.topics[parent].kind == "category":
            members[graph.topics[parent].title] += graph.topics[child].titles
    return members


def _linked_phrases(maps: Sequence[TopicMap], titles: set[str]) -> dict[str, list[str]]:
    """For each title, the phrases linked to it, commonest first."""
    counts: dict[str, Counter[str]] = {title: Counter() for title in titles}
    for topic_map in maps:
        links = topic_map.links
        is_wanted = np.array([title in titles for title in links.titles], bool)
        rows = np.flatnonzero(is_wanted[links.topic] & (links.end > links.start))
        columns = (column[rows].tolist() for column in (links.paper, links.topic, links.start, links.end))
        for paper, topic, start, end in zip(*columns, strict=True):
            counts[links.titles[topic]][topic_map.papers[paper].text[start:end]] += 1
    return {title: sorted(one, key=lambda phrase: (-one[phrase], phrase)) for title, one in counts.items()}
