"""Documents as topic vectors: the paper's document–topic matrix T."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..graph.topic_graph import relation
from ..papers.paper import Paper
from .vectors import holder_counts


@dataclass(frozen=True, eq=False)
class Corpus:
    papers: tuple[Paper, ...]
    titles: tuple[str, ...]
    """Distinct and sorted."""
    matrix: csr_array
    """Boolean, shape (papers, titles)."""

    @cached_property
    def positions(self) -> dict[str, int]:
        return {title: position for position, title in enumerate(self.titles)}

    @cached_property
    def counts(self) -> NDArray[np.intp]:
        """How many documents have each topic."""
        return holder_counts(self.matrix)

    def topics_of(self, paper: int) -> list[str]:
        return [self.titles[topic] for topic in row(self.matrix, paper).tolist()]

    def vectors(self, columns: Mapping[str, int], width: int) -> csr_array:
        """The matrix with each title moved to its given column. Titles without one are left out."""
        moved = np.array([columns.get(title, -1) for title in self.titles], np.int32)[self.matrix.indices]
        papers = np.repeat(np.arange(len(self.papers)), np.diff(self.matrix.indptr))
        return relation(papers[moved >= 0], moved[moved >= 0], (len(self.papers), width))

    def renamed(self, names: Mapping[str, str]) -> "Corpus":
        """The corpus under new titles, of which several may be one. Titles without a name are left out."""
        kept = {title: names[title] for title in self.titles if title in names}
        titles = sorted(set(kept.values()))
        positions = {title: position for position, title in enumerate(titles)}
        columns = {title: positions[name] for title, name in kept.items()}
        return Corpus(self.papers, tuple(titles), self.vectors(columns, len(titles)))

    def subjects(self, columns: Mapping[str, int]) -> csr_array:
        """An encyclopedia's article does not link to itself, but is about the topic that is its id."""
        named = [
            at
            for at, paper in enumerate(self.papers)
            if paper.topics and paper.id in columns and not paper.id.isdecimal()  # record 1998 is no year
        ]
        shape = len(self.papers), len(columns)
        return relation(named, [columns[self.papers[at].id] for at in named], shape)

    def subset(self, papers: Sequence[int]) -> "Corpus":
        return Corpus(tuple(self.papers[paper] for paper in papers), self.titles, self.matrix[list(papers)])


def corpus_of(papers: Sequence[Paper], topics: Iterable[Iterable[str]]) -> Corpus:
    """A corpus from the titles of each paper's topics."""
    lists = [list(titles) for titles in topics]
    titles = sorted({title for own in lists for title in own})
    positions = {title: position for position, title in enumerate(titles)}
    rows = np.repeat(np.arange(len(lists)), [len(own) for own in lists])
    columns = np.array([positions[title] for own in lists for title in own], np.int32)
    return Corpus(tuple(papers), tuple(titles), relation(rows, columns, (len(lists), len(titles))))


def row(matrix: csr_array, position: int) -> NDArray[np.int32]:
    """The columns that are set in one row."""
    return matrix.indices[matrix.indptr[position] : matrix.indptr[position + 1]]
