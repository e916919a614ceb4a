"""Documents as sparse vectors, and what the fitted methods do with them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

Scores = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Documents:
    """Two matrices with a row for each document."""

    topics: csr_array
    """1 for a topic, and 2 for the one that an article is about."""
    words: csr_array
    """The terms of the background's `PaperSpace`."""

    def rows(self, chosen: Sequence[int] | NDArray[np.intp]) -> Documents:
        return Documents(self.topics[chosen], self.words[chosen])

    def with_topics(self, kept: NDArray[np.bool_]) -> Documents:
        return Documents(self.topics[:, kept], self.words)


class Generaliser(Protocol):
    """A method fitted to some documents."""

    def scores(self, documents: Documents) -> Scores:
        """Shape (documents, topics): how strongly each document calls for each topic."""


def holder_counts(matrix: csr_array) -> NDArray[np.intp]:
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def idf(matrix: csr_array) -> Scores:
    """log(M / Mⱼ) for each column. One that no document has counts as the rarest."""
    return np.log(matrix.shape[0] / np.maximum(holder_counts(matrix), 1)).astype(np.float32)


def weighted(vectors: csr_array, weights: Scores) -> csr_array:
    """Each column's weight, wherever a vector is not 0."""
    return csr_array((weights[vectors.indices], vectors.indices, vectors.indptr), shape=vectors.shape)


def unit_length(rows: csr_array) -> csr_array:
    lengths = np.sqrt(rows.power(2).sum(axis=1))
    return diags_array(1 / np.maximum(lengths, np.float32(1e-9))) @ rows


def best(scores: Scores, count: int) -> NDArray[np.intp]:
    """The positions of the `count` highest scores, best first. Ties go to the earlier position."""
    count = min(count, len(scores))
    close = np.flatnonzero(scores >= np.partition(scores, -count)[-count])
    return close[np.argsort(-scores[close], kind="stable")[:count]]


def hide_some(matrix: csr_array, share: float) -> tuple[csr_array, csr_array]:
    """Split each row's topics into those kept and those hidden, the same way on every run."""
    hidden = matrix.copy()
    hidden.data = np.random.default_rng(0).random(matrix.nnz) < share
    hidden.eliminate_zeros()
    return matrix > hidden, hidden
