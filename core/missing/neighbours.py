"""The documents of a background that are most like each paper."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..themes.space import Floats, PaperSpace, unit_rows
from .identity import Copies
from .models.vectors import idf, unit_length, weighted

COUNT = 20
_POOL = 1200
"""In a larger background, a paper is compared only with this many documents around it."""
_PAPERS_PER_CELL = 200
_MOST_FITTED = 10_000
_BATCH = 500

Positions = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Neighbours:
    """Two arrays of shape (papers, `COUNT`), the most similar document first."""

    documents: Positions
    likeness: Floats
    """0 at the places that no similar document fills."""

    @classmethod
    def none(cls, papers: int) -> Neighbours:
        return cls(np.zeros((papers, COUNT), np.intp), np.zeros((papers, COUNT), np.float32))

    def fill(self, rows: Positions, documents: Positions, likeness: Floats, copies: Copies) -> None:
        """Keep the best of some documents for some rows. `likeness` has shape (rows, documents)."""
        for at, paper in enumerate(rows.tolist()):
            if len(own := copies[paper]):
                places = np.searchsorted(documents, own).clip(max=len(documents) - 1)
                likeness[at, places[documents[places] == own]] = 0
        count = min(COUNT, len(documents))
        nearest = np.argpartition(likeness, -count, axis=1)[:, -count:]
        values = np.take_along_axis(likeness, nearest, axis=1)
        order = np.argsort(-values, axis=1, kind="stable")
        self.documents[rows, :count] = documents[np.take_along_axis(nearest, order, axis=1)]
        self.likeness[rows, :count] = np.take_along_axis(values, order, axis=1).clip(min=0)

    def weights(self, values: Floats | NDArray[np.bool_], documents: int) -> csr_array:
        """Shape (papers, documents), from a value for each paper's first few neighbours."""
        papers, count = values.shape
        borders = np.arange(papers + 1, dtype=np.int32) * count
        chosen = self.documents[:, :count].ravel().astype(np.int32)
        return csr_array((values.ravel().astype(np.float32), chosen, borders), shape=(papers, documents))


class TextSearch:
    """Finds neighbours by the likeness of papers that the map uses.

    Comparing all pairs would take quadratic time. So a large background is cut into cells by k-means, and
    the papers of a cell are compared with the documents nearest to its centre.
    """

    def __init__(self, space: PaperSpace) -> None:
        self._space = space

    def nearest(self, papers: PaperSpace, copies: Copies, exact: bool = False) -> Neighbours:
        found = Neighbours.none(len(papers.vectors))
        for rows, documents in self._pools(papers, exact):
            pool = self._space if len(documents) == len(self._space.vectors) else self._space.of(documents)
            for batch in _batches(rows):
                found.fill(batch, documents, pool.likeness(papers.of(batch)), copies)
        return found

    def _pools(self, papers: PaperSpace, exact: bool) -> Iterator[tuple[Positions, Positions]]:
        vectors = self._space.vectors
        if exact or len(vectors) <= 2 * _POOL:
            yield np.arange(len(papers.vectors)), np.arange(len(vectors))
            return
        cells = np.argmax(papers.vectors @ self._centres.T, axis=1)
        for cell in np.unique(cells).tolist():
            pool = np.argpartition(vectors @ self._centres[cell], -_POOL)[-_POOL:]
            yield np.flatnonzero(cells == cell), np.sort(pool)

    @cached_property
    def _centres(self) -> Floats:
        """A few rounds of spherical k-means, from a sample that the order of the papers does not affect."""
        vectors = self._space.vectors
        sample = vectors[np.argsort(vectors[:, 0], kind="stable")[:: len(vectors) // _MOST_FITTED + 1]]
        centres = sample[:: max(len(sample) * _PAPERS_PER_CELL // len(vectors), 1)]
        for _ in range(4):
            cells = np.argmax(sample @ centres.T, axis=1)
            members = csr_array(
                (np.ones(len(sample), np.float32), (cells, np.arange(len(sample)))),
                shape=(len(centres), len(sample)),
            )
            centres = unit_rows(members @ sample)
        return centres


def nearest_by_topics(papers: csr_array, background: csr_array, copies: Copies) -> Neighbours:
    """For records without text: by the cosine of IDF-weighted topic vectors."""
    weights = idf(background) + np.float32(0.01)  # so that a topic of every document still counts
    ours, theirs = (unit_length(weighted(one, weights)) for one in (papers, background))
    by_topic, everyone = theirs.T.tocsr(), np.arange(background.shape[0])
    found = Neighbours.none(papers.shape[0])
    for batch in _batches(np.arange(papers.shape[0])):
        found.fill(batch, everyone, (ours[batch] @ by_topic).toarray(), copies)
    return found


def _batches(rows: Positions) -> Sequence[Positions]:
    return [rows[start : start + _BATCH] for start in range(0, len(rows), _BATCH)]
