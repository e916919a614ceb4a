"""The names that topics go by in running text, and the papers that say them."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..graph.names import bare_title
from ..graph.topic_graph import Topic, TopicGraph, relation
from ..papers.paper import Paper
from ..summary.topic_map import TopicMap
from ..text.lemmas import ordinariness
from ..text.tokens import Tokens, extend, text_keys, tokenize

_PAPERS_AT_ONCE = 5000
_EVERYDAY_WORD = 3.0
"""The ordinariness of a word that occurs once in a million."""


def names_of(maps: Sequence[TopicMap], topics: Sequence[Topic]) -> list[list[str]]:
    """Each topic's titles, and the phrases that were linked to them in either collection."""
    members = [_category_members(one.graph) for one in maps]
    titles = [
        {*topic.titles, *(title for own in topic.titles for one in members for title in one.get(own, ()))}
        for topic in topics
    ]
    phrases = _linked_phrases(maps, set().union(*titles))
    names = []
    for own in map(sorted, titles):
        spellings = [bare_title(title) for title in own]
        spellings += [phrase for title in own for phrase in phrases[title] if _is_specific(phrase)]
        keys = zip(text_keys(tokenize(spellings)).tolist(), map(_is_acronym, spellings), strict=True)
        distinct: dict[tuple[int, bool], str] = {}
        for key, spelling in zip(keys, spellings, strict=True):
            distinct.setdefault(key, spelling)
        names.append(list(distinct.values()))
    return names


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
    rows, columns = np.concatenate(pairs, axis=1)
    return relation(rows, columns, (len(names), len(papers)))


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


def _is_specific(phrase: str) -> bool:
    """A lone everyday word names a topic only in context, as "trial" does Randomized controlled trial."""
    return not phrase.isalpha() or _is_acronym(phrase) or ordinariness(phrase) <= _EVERYDAY_WORD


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
