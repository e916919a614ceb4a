"""A summary part-way through growing, which is what a policy looks at."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..graph.titles import bare_title, lemmas
from ..graph.topic_graph import TopicGraph, relation
from ..linking.vocabulary import Kind, kind_of

Scores = NDArray[np.float64]
"""One number for each topic of the graph."""


class GraphFacts:
    """Counts over one graph, each worked out once, when first needed."""

    def __init__(self, graph: TopicGraph) -> None:
        self.graph = graph
        self.topic_count = len(graph.topics)
        self.paper_count = max(graph.paper_count, 1)
        self._shared: dict[int, Scores] = {}
        self._echoes: dict[int, Scores] = {}
        self._distances: dict[int, Scores] = {}

    @cached_property
    def own_papers(self) -> Scores:
        """How many papers mention each topic itself."""
        return np.diff(self.graph.direct.indptr).astype(float)

    @cached_property
    def papers(self) -> Scores:
        """How many papers are under each topic."""
        return np.diff(self.graph.transitive.indptr).astype(float)

    @cached_property
    def children(self) -> csr_array:
        """Boolean, shape (topics, topics): whether the column is a child of the row."""
        parents, children = np.array(self.graph.edges, np.int32).reshape(-1, 2).T
        return relation(parents, children, (self.topic_count, self.topic_count))

    @cached_property
    def largest_child(self) -> Scores:
        """How many papers are under each topic's largest child."""
        largest = np.zeros(self.topic_count)
        parents, children = self.children.nonzero()
        np.maximum.at(largest, parents, self.papers[children])
        return largest

    @cached_property
    def is_category(self) -> Scores:
        return np.array([topic.kind == "category" for topic in self.graph.topics], float)

    @cached_property
    def naming_papers(self) -> Scores:
        """How many of the papers under each topic may mention it or use the words of its title."""
        share = 0 if self.graph.title_share is None else self.graph.title_share
        return np.clip(share * self.paper_count, self.own_papers, self.papers)

    @cached_property
    def words(self) -> list[tuple[str, ...]]:
        """The words that carry the meaning of each title."""
        return [lemmas(bare_title(topic.title)) for topic in self.graph.topics]

    @cached_property
    def is_passing_word(self) -> Scores:
        """One word is usually too general for a topic, but "Migraine" is what papers are about."""
        pairs = zip(self.words, self.graph.topics, strict=True)
        return np.array([len(words) < 2 and not topic.in_titles for words, topic in pairs], float)

    @cached_property
    def technical_share(self) -> Scores:
        """The share of each title's words that are not the stock words of papers in any field."""
        return self._share_of_words(lambda word: kind_of(word) > Kind.GENERAL)

    def echoes(self, topic: int) -> Scores:
        """The share of each title's words that are in the title of one topic."""
        if topic not in self._echoes:
            self._echoes[topic] = self._share_of_words(self.words[topic].__contains__)
        return self._echoes[topic]

    def _share_of_words(self, counts: Callable[[str], bool]) -> Scores:
        return np.array([sum(map(counts, words)) / max(len(words), 1) for words in self.words], float)

    @cached_property
    def preference(self) -> NDArray[np.intp]:
        """The topics in the order that settles ties, which depends on their content alone."""
        titles = np.array([topic.title for topic in self.graph.topics], object)
        by_title = np.argsort(titles)
        return by_title[np.argsort(-self.own_papers[by_title], kind="stable")]

    @cached_property
    def _topics_of_papers(self) -> csr_array:
        return self.graph.transitive.T.tocsr()

    @cached_property
    def _reached_from(self) -> csr_array:
        return self.graph.reach.T.tocsr()

    def count_among(self, papers: NDArray[np.integer]) -> Scores:
        """How many of some papers are under each topic. The work is in proportion to those papers."""
        return np.bincount(self._topics_of_papers[papers].indices, minlength=self.topic_count).astype(float)

    def shared_papers(self, topic: int) -> Scores:
        """How many papers each topic shares with one."""
        if topic not in self._shared:
            self._shared[topic] = self.count_among(self.graph.papers_of(topic))
        return self._shared[topic]

    def overlap(self, topic: int) -> Scores:
        """The Jaccard similarity of each topic's papers with those of one."""
        shared = self.shared_papers(topic)
        return shared / np.maximum(self.papers + self.papers[topic] - shared, 1)

    def distances(self, topic: int) -> Scores:
        """The length of the shortest path to each topic that goes up to a common ancestor and then down."""
        if topic not in self._distances:
            from scipy.sparse.csgraph import dijkstra  # slow to import, and the default model does without

            down = dijkstra(self.children, indices=_row(self._reached_from, topic), unweighted=True)
            self._distances[topic] = (down + down[:, [topic]]).min(axis=0)
        return self._distances[topic]

    def below(self, topic: int) -> NDArray[np.bool_]:
        """Whether each topic is a descendant of one."""
        return _others_in_row(self.graph.reach, topic)

    def above(self, topic: int) -> NDArray[np.bool_]:
        """Whether each topic is an ancestor of one."""
        return _others_in_row(self._reached_from, topic)


@dataclass(frozen=True)
class State:
    """The topics chosen so far."""

    facts: GraphFacts
    chosen: tuple[int, ...] = ()

    @property
    def extended(self) -> NDArray[np.intp]:
        """A row for each topic: the chosen topics, and then that one."""
        count = self.facts.topic_count
        return np.column_stack([np.tile(np.array(self.chosen, np.intp), (count, 1)), np.arange(count)])

    def best(self, scores: Scores, barred: Collection[int] = ()) -> int:
        """The unchosen topic with the highest score."""
        rounded = scores.round(9)  # the order of a sum must not decide a tie
        rounded[[*self.chosen, *barred]] = -np.inf
        return int(self.facts.preference[rounded[self.facts.preference].argmax()])

    def then(self, topic: int) -> "State":
        return State(self.facts, (*self.chosen, topic))


Policy = Callable[[State], Scores]
"""Scores every topic as the next one to add."""


def times_covered(relation: csr_array, topics: Sequence[int]) -> NDArray[np.intp]:
    """For each paper, how many of some topics a topic–paper relation gives it."""
    rows = [_row(relation, topic) for topic in topics]
    return np.bincount(np.concatenate([np.zeros(0, np.intp), *rows]), minlength=relation.shape[1])


def _row(matrix: csr_array, row: int) -> NDArray[np.int32]:
    return matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]


def _others_in_row(matrix: csr_array, row: int) -> NDArray[np.bool_]:
    mask = np.zeros(matrix.shape[1], bool)
    mask[_row(matrix, row)] = True
    mask[row] = False
    return mask
