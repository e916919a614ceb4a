"""A summary part-way through growing, which is what a policy looks at."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
lazy from scipy.sparse.csgraph import dijkstra

from ..graph.names import name_words, query_fit
from ..graph.topic_graph import TopicGraph, capture, importance, relation, shared_papers
from ..text.lemmas import ordinariness

Scores = NDArray[np.float64]
"""One number for each topic of the graph."""
EVERYDAY_WORD = 4.5
"""The Zipf frequency of words such as "method" and "theory"."""


class GraphFacts:
    """Counts over one graph, each worked out once, when first needed."""

    def __init__(self, graph: TopicGraph) -> None:
        self.graph = graph
        self.topic_count = len(graph.topics)
        self.paper_count = max(graph.paper_count, 1)
        self._overlaps: dict[int, Scores] = {}
        self._repeats: dict[int, Scores] = {}
        self._distances: dict[int, Scores] = {}

    @cached_property
    def own_papers(self) -> Scores:
        """How many papers belong to each topic itself."""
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
    def name_and_size(self) -> dict[str, Scores]:
        """The features of every graph that do not depend on the topics chosen so far."""
        topics, query = self.graph.topics, self.graph.query
        return {
            "papers": self.damped(self.papers),
            "breadth": self.papers / self.paper_count,
            "one word": np.array([len(words) < 2 for words in self.words], float),
            "technical name": self._share_of_words(lambda word: ordinariness(word) < EVERYDAY_WORD),
            "word of the query": np.array([query_fit(topic.title, query) for topic in topics], float),
        }

    @cached_property
    def place_and_use(self) -> dict[str, Scores]:
        """The same for the features of unscored graphs."""
        shares = self.graph.title_share
        users = np.zeros(self.topic_count) if shares is None else shares * self.paper_count
        return {
            "mentions": self.damped(self.own_papers),
            "gathering": self.damped(self.papers - self.largest_child),
            "name used": self.damped(users),
            "unsaid": np.log((self.papers + 2) / (np.clip(users, self.own_papers, self.papers) + 2)),
            "merged": np.array([bool(topic.merged) for topic in self.graph.topics], float),
            "children": np.log1p(self.children.sum(axis=1)),
            "parents": np.log1p(self.children.sum(axis=0)),
        }

    @cached_property
    def log_salience(self) -> Scores:
        """The user's own topics have no score, and count as good."""
        return np.log([topic.salience or 1 for topic in self.graph.topics])

    @cached_property
    def is_phrase(self) -> Scores:
        return np.array([topic.kind == "phrase" for topic in self.graph.topics], float)

    @cached_property
    def capture_and_importance(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        return capture(self._shared), importance(self.graph.topics)

    @cached_property
    def ancestry(self) -> NDArray[np.bool_]:
        """Shape (topics, topics): whether the column is a descendant of the row."""
        return self.graph.reach.toarray() & ~np.eye(self.topic_count, dtype=bool)

    @cached_property
    def words(self) -> list[tuple[str, ...]]:
        return [name_words(topic.title) for topic in self.graph.topics]

    def damped(self, papers: Scores) -> Scores:
        """Going from 2% of the papers to 10% counts about as much as going from 10% to 35%."""
        return np.log1p(50 * papers / self.paper_count) / 2

    def echoes(self, topic: int) -> Scores:
        """The share of each title's words that are in the title of one topic."""
        counts = np.zeros(self.topic_count)
        for word in set(self.words[topic]):
            counts[self._named_with[word]] += 1
        return counts / self._name_lengths

    def repeats(self, topic: int) -> Scores:
        """How far each topic has both the words and the papers of one."""
        if topic not in self._repeats:
            self._repeats[topic] = self.echoes(topic) * self.overlap(topic)
        return self._repeats[topic]

    @cached_property
    def _named_with(self) -> dict[str, list[int]]:
        topics = defaultdict(list)
        for topic, words in enumerate(self.words):
            for word in words:
                topics[word].append(topic)
        return topics

    @cached_property
    def _name_lengths(self) -> NDArray[np.intp]:
        return np.array([len(set(words)) or 1 for words in self.words])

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
    def _shared(self) -> NDArray[np.float32]:
        return shared_papers(self.graph.transitive)

    def count_among(self, papers: NDArray[np.integer]) -> Scores:
        """How many of some papers are under each topic. The work is in proportion to those papers."""
        return np.bincount(self._topics_of_papers[papers].indices, minlength=self.topic_count).astype(float)

    def overlap(self, topic: int) -> Scores:
        """The Jaccard similarity of each topic's papers with those of one."""
        if topic not in self._overlaps:
            shared = self._shared[topic]
            self._overlaps[topic] = shared / np.maximum(self.papers + self.papers[topic] - shared, 1)
        return self._overlaps[topic]

    def distances(self, topic: int) -> Scores:
        """The length of the shortest path to each topic that goes up to a common ancestor and then down."""
        if topic not in self._distances:
            down = dijkstra(
                self.children, indices=[topic, *np.flatnonzero(self.above(topic))], unweighted=True
            )
            self._distances[topic] = (down + down[:, [topic]]).min(axis=0)
        return self._distances[topic]

    def below(self, topic: int) -> NDArray[np.bool_]:
        """Whether each topic is a descendant of one."""
        return self.ancestry[topic]

    def above(self, topic: int) -> NDArray[np.bool_]:
        """Whether each topic is an ancestor of one."""
        return self.ancestry[:, topic]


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

    def then(self, topic: int) -> State:
        return State(self.facts, (*self.chosen, topic))


Policy = Callable[[State], Scores]
"""Scores every topic as the next one to add."""


def times_covered(relation: csr_array, topics: Sequence[int]) -> NDArray[np.intp]:
    """For each paper, how many of some topics a topic–paper relation gives it."""
    rows = [_row(relation, topic) for topic in topics]
    return np.bincount(np.concatenate([np.zeros(0, np.intp), *rows]), minlength=relation.shape[1])


def _row(matrix: csr_array, row: int) -> NDArray[np.int32]:
    return matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]
