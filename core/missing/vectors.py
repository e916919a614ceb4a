"""What every method does with topic vectors."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

Scores = NDArray[np.float32]


class Model(Protocol):
    """A method fitted to a boolean matrix of shape (documents, topics)."""

    def scores(self, vectors: csr_array) -> Scores:
        """Shape (vectors, topics): how strongly each vector calls for each topic."""


def idf(matrix: csr_array) -> Scores:
    """log(M / Mⱼ) for each topic. One that no document has counts as the rarest."""
    counts = np.bincount(matrix.indices, minlength=matrix.shape[1])
    return np.log(max(matrix.shape[0], 1) / np.maximum(counts, 1)).astype(np.float32)


def weighted(vectors: csr_array, weights: Scores) -> csr_array:
    return csr_array((weights[vectors.indices], vectors.indices, vectors.indptr), shape=vectors.shape)


def cosine_weights(matrix: csr_array) -> Scores:
    """Weights for comparing documents. The offset keeps a topic that they all have from counting for nothing."""
    return np.sqrt(idf(matrix) + np.float32(0.01))


def unit_rows(vectors: csr_array, weights: Scores) -> csr_array:
    lengths = np.sqrt(vectors @ weights**2)
    return diags_array(1 / np.maximum(lengths, np.float32(1e-9))) @ weighted(vectors, weights)


def best(scores: Scores, count: int) -> NDArray[np.intp]:
    """For each row, the columns of its `count` highest scores, best first. Ties go to the first column."""
    count = min(count, scores.shape[1])
    ranked = np.empty((len(scores), count), np.intp)
    for position, values in enumerate(scores if count else ()):
        close = np.flatnonzero(values >= np.partition(values, -count)[-count])
        ranked[position] = close[np.argsort(-values[close], kind="stable")[:count]]
    return ranked


def hide_some(matrix: csr_array, share: float) -> tuple[csr_array, csr_array]:
    """Split each row's topics into those kept and those hidden, the same way on every run."""
    hidden = matrix.copy()
    hidden.data = np.random.default_rng(0).random(matrix.nnz) < share
    hidden.eliminate_zeros()
    return matrix > hidden, hidden
