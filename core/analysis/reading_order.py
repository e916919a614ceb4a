"""Which of a topic's papers to read first."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..graph.names import bare_title
from ..papers.work_types import is_review
from ..summary.topic_map import TopicMap

Positions = NDArray[np.integer]
"""Papers, by their positions in a map."""

READ_FIRST = 5
_NAME_WEIGHT, _MAX_NAME_BONUS = 2, 0.4
"""A user's topic is defined by its name, so papers that use the name gain, up to a limit."""
_TITLE_ONLY = 0.7
"""What a paper without an abstract keeps of its centrality: a few common words look central too easily."""
_REVIEWS_COMPARED = 10
_FIELD_DISCOUNT = 0.7
"""Below 1, so that a topic that holds the whole collection still has typical terms."""


class Recommendation(NamedTuple):
    paper: int
    reason: str


class ReadingOrder:
    """The papers of a map's topics in order of use. No order depends on that of the input."""

    def __init__(self, topic_map: TopicMap) -> None:
        self._papers, self._graph, self._space = topic_map.papers, topic_map.graph, topic_map.space
        self._sequence, self._searches = topic_map.summary.sequence, topic_map.revision.scheme
        self._ranked: dict[int, Positions] = {}

    def ranked(self, topic: int) -> Positions:
        """A topic's papers, those most like its centre first."""
        if topic not in self._ranked:
            name = self._name_weights(topic) if self._graph.topics[topic].kind == "own" else None
            self._ranked[topic] = self.by_centrality(self._graph.papers_of(topic), name)
        return self._ranked[topic]

    def by_centrality(self, papers: Positions, name: NDArray[np.floating] | None = None) -> Positions:
        papers = self.by_title(papers)
        members = self._space.of(papers)
        scores = members.centrality(np.arange(len(papers)))
        if name is not None:
            scores = scores + np.minimum(_NAME_WEIGHT * (members.weights @ name), _MAX_NAME_BONUS)
        weighted = scores * np.where(self._has_abstract[papers], 1, _TITLE_ONLY)
        return papers[np.argsort(-weighted.round(4), kind="stable")]

    def by_title(self, papers: Positions) -> Positions:
        return papers[np.argsort(self._alphabetical[papers])]

    def read_first(self, topic: int) -> list[Recommendation]:
        """Up to five papers, none of them retracted. A paper that wins twice has both reasons."""
        ranked = self.ranked(topic)
        sound = ranked[~self._is_retracted[ranked]]
        # A review at the edge of a large topic is a review of something else.
        central = sound[: np.clip(len(sound) // 2, 20, 500)].tolist()
        reasons: dict[int, list[str]] = {}
        for reason, paper in (
            ("review", self._review(topic, central)),
            ("most typical", central[0] if central else None),
            ("most cited", _highest(sound, self.citations)),
            ("newest", _highest(sound, self.years)),
        ):
            if paper is not None:
                reasons.setdefault(paper, []).append(reason)
        for paper in central[:READ_FIRST]:
            if len(reasons) < READ_FIRST:
                reasons.setdefault(paper, ["typical"])
        return [Recommendation(paper, ", ".join(said).capitalize()) for paper, said in reasons.items()]

    def typical_weights(self, topic: int) -> NDArray[np.floating]:
        """For each term, how far its mean weight in the topic exceeds most of that in the collection."""
        papers = self.ranked(topic)
        mean = self._space.of(papers).weights.sum(axis=0) / max(len(papers), 1)
        lead = np.maximum(mean - _FIELD_DISCOUNT * self._field_weights, 0)
        return lead + lead.max(initial=0) * self._name_weights(topic)

    def _name_weights(self, topic: int) -> NDArray[np.floating]:
        """The TF-IDF weights of a topic's name, and of the words that the user's search for it asks for."""
        if topic in self._sequence:
            return self._summary_names[[self._sequence.index(topic)]].toarray()[0]
        return self._placed_names([topic]).toarray()[0]

    @cached_property
    def _summary_names(self) -> csr_array:
        return self._placed_names(self._sequence)

    def _placed_names(self, topics: Sequence[int]) -> csr_array:
        named = [self._graph.topics[topic] for topic in topics]
        wanted = [self._searches.get(topic.title, "").partition("NOT ")[0] for topic in named]
        texts = [f"{bare_title(topic.title)}. {words}" for topic, words in zip(named, wanted, strict=True)]
        return self._space.place(texts).weights

    def _review(self, topic: int, papers: list[int]) -> int | None:
        """Of the most central reviews, the first that has the topic's name in its title, or else the first."""
        reviews = list(
            islice((paper for paper in papers if is_review(self._papers[paper])), _REVIEWS_COMPARED)
        )
        name = re.compile(rf"\b{re.escape(bare_title(self._graph.topics[topic].name))}", re.IGNORECASE)
        return min(reviews, key=lambda paper: not name.search(self._papers[paper].title), default=None)

    @cached_property
    def _field_weights(self) -> NDArray[np.floating]:
        return self._space.weights.sum(axis=0) / max(len(self._papers), 1)

    @cached_property
    def years(self) -> NDArray[np.int64]:
        """Of every paper, or 0 where it is unknown."""
        return np.array([paper.year or 0 for paper in self._papers], np.int64)

    @cached_property
    def citations(self) -> NDArray[np.int64]:
        return np.array([paper.citations or 0 for paper in self._papers], np.int64)

    @cached_property
    def _has_abstract(self) -> NDArray[np.bool_]:
        return np.array([bool(paper.abstract) for paper in self._papers], bool)

    @cached_property
    def _is_retracted(self) -> NDArray[np.bool_]:
        return np.array([paper.retracted for paper in self._papers], bool)

    @cached_property
    def _alphabetical(self) -> Positions:
        texts = [(paper.title, paper.abstract, paper.id) for paper in self._papers]
        return np.argsort(sorted(range(len(texts)), key=texts.__getitem__))


def _highest(papers: Positions, values: NDArray[np.int64]) -> int | None:
    """The first paper with the highest value, or None if they all have the same."""
    own = values[papers]
    return int(papers[own.argmax()]) if len(own) and own.max() > own.min() else None


def years_in_words(years: NDArray[np.int64]) -> str:
    """The span of some papers' years, where 0 is unknown.

    >>> years_in_words(np.array([1998, 2004, 2009, 2010, 2010, 0]))
    '1998–2010, median 2009'
    """
    known = np.sort(years[years > 0])
    if not len(known) or known[0] == known[-1]:
        return str(known[0]) if len(known) else ""
    is_long = len(known) >= 5 and known[-1] - known[0] > 2
    return f"{known[0]}–{known[-1]}" + (f", median {known[len(known) // 2]}" if is_long else "")
