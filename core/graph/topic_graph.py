"""The topic graph G and the topic–paper relation R."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array, eye_array

TopicKind = Literal["article", "category", "phrase", "own"]
Edge = tuple[int, int]

BROAD = 0.6
"""A topic that holds more than this share of the papers does not tell them apart."""
PROMINENCE_WEIGHT = 0.7
_MAX_DENSE_PAPERS = 2000
"""Up to here a dense product is several times quicker than a sparse one."""


@dataclass(frozen=True, slots=True)
class Topic:
    title: str
    kind: TopicKind = "article"
    merged: tuple[str, ...] = ()
    """The titles that were merged into it."""
    definition: str = ""
    label: str = ""
    """The user's own name for it."""
    salience: float = 0
    """The topic score: how likely its name would do as a heading. 0 where it was never scored."""
    recurrence: float = 0
    """The share of the groups of similar papers that it matches better than any other topic."""
    prominence: float = 0
    """How much the titles of the collection dwell on it."""

    @property
    def name(self) -> str:
        """What to show."""
        return self.label or self.title

    @property
    def titles(self) -> tuple[str, ...]:
        return (self.title, *self.merged)


@dataclass(frozen=True, eq=False)
class TopicGraph:
    """An acyclic graph of topics with distinct titles. Topics and papers are known by position."""

    topics: tuple[Topic, ...]
    edges: tuple[Edge, ...]
    """Pairs of parent and child."""
    direct: csr_array
    """R: boolean, shape (topics, papers)."""
    main_topic: int | None = None
    extension_edges: frozenset[Edge] = frozenset()
    """Those of `edges` that come from extending the main topic or from shared papers: not always subtopics."""
    query: str = ""
    title_share: NDArray[np.float64] | None = None
    """For each topic, the share of papers whose text holds all the words of its title."""

    @property
    def paper_count(self) -> int:
        return int(self.direct.shape[1])

    @cached_property
    def is_scored(self) -> bool:
        """Whether its topics hold the papers that are about them, as against those that mention them."""
        return any(topic.salience for topic in self.topics)

    @cached_property
    def reach(self) -> csr_array:
        """Boolean, shape (topics, topics): whether the column is the row or one of its descendants."""
        return reachability(len(self.topics), self.edges)

    @cached_property
    def subtopic_reach(self) -> csr_array:
        """As `reach`, without the edges that only mean "related"."""
        edges = tuple(edge for edge in self.edges if edge not in self.extension_edges)
        return reachability(len(self.topics), edges)

    @cached_property
    def transitive(self) -> csr_array:
        """R⁺: boolean, shape (topics, papers): the papers of a topic and of its descendants."""
        return (self.reach @ self.direct).sorted_indices()

    def papers_of(self, topic: int) -> NDArray[np.int32]:
        """The papers under a topic, its own and inherited ones."""
        return self.transitive.indices[self.transitive.indptr[topic] : self.transitive.indptr[topic + 1]]


@dataclass(frozen=True)
class BuildStep:
    """What one building step did to the graph, for users to inspect."""

    name: str
    topic_count: int
    edge_count: int
    changes: tuple[str, ...]


def relation(rows: ArrayLike, columns: ArrayLike, shape: tuple[int, int]) -> csr_array:
    """A boolean matrix that is true at some places, which may repeat."""
    rows, columns = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
    return csr_array((np.ones(len(rows), bool), (rows, columns)), shape=shape)


def importance(topics: Sequence[Topic]) -> NDArray[np.float32]:
    """How much it matters that a summary holds each topic, or one with much the same papers."""
    return np.array([topic.recurrence + PROMINENCE_WEIGHT * topic.prominence for topic in topics], np.float32)


def shared_papers(papers: csr_array) -> NDArray[np.float32]:
    """Shape (topics, topics): how many papers two topics have in common."""
    counts = papers.astype(np.float32)
    if papers.shape[1] <= _MAX_DENSE_PAPERS:
        dense = counts.toarray()
        return dense @ dense.T
    return (counts @ counts.T).toarray()


def capture(shared: NDArray[np.float32]) -> NDArray[np.float32]:
    """From `shared_papers`, how well one topic stands in for another: the fourth power of their F1."""
    sizes = shared.diagonal()
    return np.square(np.square(2 * shared / np.maximum(sizes[:, None] + sizes, 1)))


def reachability(size: int, edges: tuple[Edge, ...]) -> csr_array:
    """The reflexive transitive closure, by squaring the adjacency matrix until it stops growing."""
    parents, children = np.array(edges, np.int32).reshape(-1, 2).T
    reach = relation(parents, children, (size, size)) + eye_array(size, dtype=bool, format="csr")
    while (further := reach @ reach).nnz > reach.nnz:
        reach = further
    return reach.sorted_indices()
