"""The method of West, Precup and Pineau: reconstruction gain under a PCA of the background."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import csr_array

from ..concepts import row
from .vectors import Documents, Scores, best, hide_some, idf, weighted

_DIMENSIONS = (1, 2, 3, 5, 8, 12, 20, 30, 50, 80, 120, 200, 300)
_HELD_OUT_EVERY = 5
_HIDDEN_SHARE = 0.2


@dataclass(frozen=True, eq=False)
class Eigenspace:
    weights: Scores
    """The IDF of each topic."""
    mean: Scores
    eigenarticles: Scores
    """Shape (K, topics): orthonormal, the direction of greatest variance first."""

    def scores(self, documents: Documents) -> Scores:
        return self.gain(documents.topics)

    def gain(self, vectors: csr_array) -> Scores:
        """The reconstruction gain ṽ − v, centring after the projection so that v stays sparse."""
        present = weighted(vectors, self.weights)
        projected = present @ self.eigenarticles.T - self.eigenarticles @ self.mean
        return projected @ self.eigenarticles + self.mean - present


def fit_pca(documents: Documents) -> Eigenspace:
    return eigenspace(documents.topics, choose_dimensions(documents.topics > 0))


def eigenspace(matrix: csr_array, dimensions: int) -> Eigenspace:
    """The leading eigenarticles of the IDF-weighted matrix: fewer than asked for where its rank is lower.

    They come from the documents-by-documents matrix L = (T − M)(T − M)ᵀ, expanded as in the paper's
    equation 4, so that T is never made dense.
    """
    weights = idf(matrix)
    documents = weighted(matrix, weights)
    size = matrix.shape[0]
    mean = np.asarray(documents.mean(axis=0), np.float32)
    with_mean = documents @ mean
    products = (documents @ documents.T).toarray()
    products -= with_mean[:, None]
    products -= with_mean - mean @ mean
    wanted = (max(size - dimensions, 0), size - 1)
    variances, mixtures = eigh(products, subset_by_index=wanted, overwrite_a=True, check_finite=False)
    real = np.flatnonzero(variances > 1e-4 * max(variances[-1], 1))[::-1]
    mixtures = mixtures[:, real] / np.sqrt(variances[real])
    return Eigenspace(weights, mean, (documents.T @ mixtures).T - np.outer(mixtures.sum(axis=0), mean))


def choose_dimensions(matrix: csr_array) -> int:
    """The K under which most topics hidden from held-out documents come back in the top ten."""
    held_out = np.arange(matrix.shape[0]) % _HELD_OUT_EVERY == _HELD_OUT_EVERY - 1
    space = eigenspace(matrix[~held_out], _DIMENSIONS[-1])
    kept, hidden = hide_some(matrix[held_out], _HIDDEN_SHARE)

    def found(dimensions: int) -> int:
        scores = replace(space, eigenarticles=space.eigenarticles[:dimensions]).gain(kept)
        scores[kept.nonzero()] = -np.inf
        return sum(int(np.isin(row(hidden, at), best(gains, 10)).sum()) for at, gains in enumerate(scores))

    return max((size for size in _DIMENSIONS if size <= max(len(space.eigenarticles), 1)), key=found)
