"""The topic graph while it is being built."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..wikipedia.provider import Ids
from .topic_graph import Edge, Topic, relation

NO_PAGE = -1
Changes = list[str]
"""What a step did, in sentences for users."""


@dataclass(frozen=True)
class Draft:
    """Arrays have an entry for each topic, and matrices the shape (topics, papers)."""

    topics: Sequence[Topic]
    articles: Ids
    """The page of its article, or NO_PAGE."""
    categories: Ids
    """The page of its category, or NO_PAGE."""
    confidence: NDArray[np.float32]
    """The linker's, that it is a real term."""
    nesting: NDArray[np.float32]
    """The share of its mentions that are inside a longer one, as "distancing" is in "social distancing"."""
    salience: NDArray[np.float32]
    """The topic score, once it is known."""
    mentions: csr_array
    """How often the paper mentions it."""
    in_title: csr_array
    """Whether the paper's title mentions it, or the record came linked to it."""
    word_use: csr_array
    """The share of the words of its name that the paper uses, together or not."""
    members: csr_array
    """Whether the paper is about it."""
    edges: frozenset[Edge] = frozenset()
    """Those of Wikipedia's categories, until the edge score has chosen the parents."""
    related: frozenset[Edge] = frozenset()
    """The chosen edges that may not lead to a true subtopic."""

    @property
    def paper_count(self) -> int:
        return int(self.mentions.shape[1])

    @cached_property
    def word_users(self) -> csr_array:
        """Whether the paper uses all the words of its name."""
        return self.word_use > 0.99

    def adjacency(self) -> csr_array:
        """Boolean, shape (topics, topics): whether the column is in the row's category."""
        parents, children = np.array(list(self.edges), np.int32).reshape(-1, 2).T
        return relation(parents, children, (len(self.topics),) * 2)

    def only(self, kept: Ids) -> Draft:
        """The draft with the topics at some positions, in that order."""
        new = {old: position for position, old in enumerate(kept.tolist())}
        return Draft(
            [self.topics[old] for old in new],
            self.articles[kept],
            self.categories[kept],
            self.confidence[kept],
            self.nesting[kept],
            self.salience[kept],
            self.mentions[kept],
            self.in_title[kept],
            self.word_use[kept],
            self.members[kept],
            frozenset((new[u], new[v]) for u, v in self.edges if u in new and v in new),
        )

    def merged(self, into: Ids) -> Draft:
        """The draft with each topic folded into another, or into itself to stay."""
        size, target = len(into), into.tolist()
        is_kept = into == np.arange(size)
        if is_kept.all():
            return self
        topics, categories = list(self.topics), self.categories.copy()
        for old in np.flatnonzero(~is_kept).tolist():
            keeper = topics[target[old]]
            titles = dict.fromkeys((*keeper.titles, *topics[old].titles))
            topics[target[old]] = replace(keeper, merged=tuple(titles)[1:])
        np.maximum.at(categories, into, self.categories)
        folding = relation(into, np.arange(size), (size, size))
        return replace(
            self,
            topics=topics,
            categories=categories,
            mentions=folding @ self.mentions,
            in_title=folding @ self.in_title,
            members=folding @ self.members,
            edges=frozenset((target[u], target[v]) for u, v in self.edges if target[u] != target[v]),
        ).only(np.flatnonzero(is_kept))


def row_sizes(matrix: csr_array) -> NDArray[np.int32]:
    return np.diff(matrix.indptr)
