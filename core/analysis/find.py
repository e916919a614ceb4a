"""Finding topics and papers by typing."""

import re
from collections import deque
from contextlib import suppress
from functools import cached_property

import numpy as np

from ..errors import TopicScopeError
from ..papers.paper import Paper
from ..summary.topic_map import TopicMap
from .boolean_search import MAX_SEARCH_LENGTH, Mask, SearchableTexts, folded, parse_search

_BOOLEAN_SYNTAX = re.compile(r'\b(?:AND|OR|NOT)\b|["“”*]')


def find_topics(topic_map: TopicMap, typed: str) -> list[int]:
    """The topics, hidden ones aside, with every typed word in one of their names, largest first."""
    graph, words = topic_map.graph, folded(typed).split()
    sizes = np.diff(graph.transitive.indptr)
    names = (folded(" ".join((topic.label, *topic.titles))) for topic in graph.topics)
    found = [
        position
        for position, name in enumerate(names)
        if words
        and all(word in name for word in words)
        and graph.topics[position].title not in topic_map.revision.hidden
    ]
    return sorted(found, key=lambda position: (-sizes[position], graph.topics[position].name))


def find_papers(topic_map: TopicMap, typed: str) -> list[int]:
    """The papers whose text, authors or DOI match what was typed, matches in the title first."""
    if not (query := as_query(typed)):
        return []
    search, papers = parse_search(query), searchable(topic_map.papers)
    found = np.flatnonzero(search.run(lambda term: papers.texts.find(term) | papers.details.find(term)))
    in_title = search.run(papers.titles.find)[found]
    return [*found[in_title].tolist(), *found[~in_title].tolist()]


def as_query(typed: str) -> str:
    """What was typed as a Boolean search. Plain words, and a search not yet finished, find word beginnings.

    >>> as_query("Multi-agent syst"), as_query("cat OR dog"), as_query("(cat OR")
    ('multi* agent* syst*', 'cat OR dog', 'cat*')
    """
    if _BOOLEAN_SYNTAX.search(typed):
        with suppress(TopicScopeError):
            parse_search(typed)
            return typed.strip()
    words = folded(_BOOLEAN_SYNTAX.sub(" ", typed[: MAX_SEARCH_LENGTH // 8])).decode().split()
    return " ".join(f"{word}*" for word in words)


def matching_papers(papers: tuple[Paper, ...], query: str) -> Mask:
    """Whether each paper's title and abstract match a Boolean search."""
    return parse_search(query).run(searchable(papers).texts.find)


class SearchablePapers:
    def __init__(self, papers: tuple[Paper, ...]) -> None:
        self.papers = papers

    @cached_property
    def texts(self) -> SearchableTexts:
        return SearchableTexts(paper.text for paper in self.papers)

    @cached_property
    def titles(self) -> SearchableTexts:
        return SearchableTexts(paper.title for paper in self.papers)

    @cached_property
    def details(self) -> SearchableTexts:
        return SearchableTexts(" ".join((paper.doi, *paper.authors)) for paper in self.papers)


_recent: deque[SearchablePapers] = deque(maxlen=3)


def searchable(papers: tuple[Paper, ...]) -> SearchablePapers:
    """Cached by identity: the revisions of a map share its papers, and hashing them all would be slow."""
    known = next((one for one in tuple(_recent) if one.papers is papers), None)
    if known is None:
        _recent.append(known := SearchablePapers(papers))
    return known
