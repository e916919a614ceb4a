"""The lists of papers that the viewer shows, in each of their orders, a page at a time."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..summary.topic_map import TopicMap
from .escaping import web_address
from .facts import byline, covering_sizes, own_papers, paper_address

Json = dict[str, Any]
Papers = NDArray[np.integer]

UNCOVERED, ONLY_FIRST = "uncovered", "only-first"
_LONGEST_ABSTRACT = 10_000
"""Keeps a page small when the texts are whole articles."""
_TITLE_WEIGHT = 4
_INHERITED_WEIGHT = 0.25


class Shelves:
    """A shelf is a topic's papers, named by the topic's number, or one of the two lists of the rest."""

    def __init__(self, topic_map: TopicMap) -> None:
        self._map = replace(topic_map)  # a copy, so that a cache keyed weakly by the map can let both go
        papers, links, topics = topic_map.papers, topic_map.links, topic_map.graph.topics
        number = {title: number for number, topic in enumerate(topics) for title in topic.merged}
        number |= {topic.title: number for number, topic in enumerate(topics)}
        self._mentioned = np.array([number.get(title, -1) for title in links.titles], np.int32)[links.topic]
        self._first_mention = np.searchsorted(links.paper, np.arange(len(papers) + 1))

        kept = self._mentioned >= 0
        in_title = links.start < np.array([len(paper.title) for paper in papers])[links.paper]
        weights = np.where(in_title, _TITLE_WEIGHT, 1.0)[kept]
        cells = (self._mentioned[kept], links.paper[kept])
        self._emphasis = csr_array((weights, cells), shape=(len(topics), len(papers)))

        by_title = sorted(range(len(papers)), key=lambda paper: (papers[paper].title, papers[paper].abstract))
        self._alphabetical = np.argsort(by_title)
        columns = {"citations": [p.citations for p in papers], "date": [p.year for p in papers]}
        self._keys = {
            sort: np.array([-1 if value is None else value for value in values], np.float64)
            for sort, values in columns.items()
            if any(value is not None for value in values)
        }

    @property
    def sorts(self) -> list[str]:
        """The orders that these papers have the facts for."""
        return ["relevance", *self._keys]

    def under(self, topic: int) -> list[int]:
        """The topic and its descendants."""
        reach = self._map.graph.reach
        return reach.indices[reach.indptr[topic] : reach.indptr[topic + 1]].tolist()

    def orders(self, shelf: int | str) -> dict[str, Papers]:
        if isinstance(shelf, str):
            return {"relevance": self._rest(shelf)}
        graph = self._map.graph
        papers = graph.papers_of(shelf)
        under = np.array(self.under(shelf))
        emphasis = np.where(under == shelf, 1, _INHERITED_WEIGHT) @ self._emphasis[under]
        is_own = np.isin(papers, own_papers(graph, shelf))
        relevant = papers[np.lexsort((self._alphabetical[papers], -emphasis[papers], ~is_own))]
        others = {
            sort: relevant[np.argsort(-key[relevant], kind="stable")] for sort, key in self._keys.items()
        }
        return {"relevance": relevant, **others}

    def _rest(self, shelf: str) -> Papers:
        """Those covered last come first, so that the list for any T is a prefix of this one."""
        sizes = covering_sizes(self._map, start=int(shelf == ONLY_FIRST))
        papers = np.flatnonzero((covering_sizes(self._map) == 1) == (shelf == ONLY_FIRST))
        return papers[np.lexsort((self._alphabetical[papers], -sizes[papers]))]

    def pages(self, shelves: Iterable[int | str], start: int = 0, stop: int | None = None) -> Json:
        """A stretch of each shelf in each order, and the papers in them."""
        orders = {shelf: self.orders(shelf) for shelf in shelves}
        pages = [
            {"shelf": shelf, "sort": sort, "start": start, "papers": papers[start:stop].tolist()}
            for shelf, sorted_papers in orders.items()
            for sort, papers in sorted_papers.items()
        ]
        numbers = sorted(set().union(*(page["papers"] for page in pages)))
        return {"pages": pages, "papers": {number: self._record(number) for number in numbers}}

    def _record(self, number: int) -> Json:
        paper, links = self._map.papers[number], self._map.links
        rows = slice(self._first_mention[number], self._first_mention[number + 1])
        marks = np.column_stack([links.start[rows], links.end[rows], self._mentioned[rows]])
        record = {
            "id": paper.id,
            "title": paper.title,
            "abstract": paper.abstract[:_LONGEST_ABSTRACT]
            + ("…" if paper.abstract[_LONGEST_ABSTRACT:] else ""),
            "byline": byline(paper),
            "citations": paper.citations,
            "doi": paper.doi,
            "address": paper_address(paper),
            "openAccess": web_address(paper.open_access_url),
            "retracted": paper.retracted,
            "marks": marks[
                (marks[:, 2] >= 0) & (marks[:, 1] <= len(paper.title) + _LONGEST_ABSTRACT)
            ].tolist(),
        }
        return {key: value for key, value in record.items() if value or key == "id"}
