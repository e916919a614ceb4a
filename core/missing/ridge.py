"""The default method: kernel ridge regression from a document's topics to all topics.

A document is written as a weighted sum of the background documents that resemble it, and a topic's
score is the weight of those that have it. Unlike plain nearest neighbours, ten near-copies count as
about one, so every side of a document gets its say.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import cho_factor, cho_solve, qr
from scipy.sparse import csr_array, diags_array

from .vectors import Scores, cosine_weights, unit_rows

_PENALTY = 1.0
_LATENT_WEIGHT = 0.25
_MOST_LATENT_DIMENSIONS = 256
_DOCUMENTS_PER_DIMENSION = 12
_LENGTH_DISCOUNT = 0.2
_ROWS_AT_ONCE = 500


@dataclass(frozen=True, eq=False)
class Kernel:
    """How alike two documents are, by the topics that they share and by topics that go together."""

    weights: Scores
    documents: csr_array
    """Shape (topics, documents), with columns of unit length."""
    basis: Scores
    """Shape (topics, latent dimensions)."""
    latent: Scores
    """Shape (documents, latent dimensions), with rows of unit length."""

    def to(self, vectors: csr_array) -> Scores:
        """Shape (vectors, documents). Under the powers, two shared topics are worth over twice one."""
        units = unit_rows(vectors, self.weights)
        shared = (units @ self.documents).toarray()
        related = _normalised(units @ self.basis) @ self.latent.T
        return shared * (1 + 2 * shared) / 3 + _LATENT_WEIGHT * related * related * related


@dataclass(frozen=True, eq=False)
class KernelRidge:
    kernel: Kernel
    cholesky: tuple[Scores, bool]
    targets: csr_array
    """Shape (topics, documents)."""

    def scores(self, vectors: csr_array) -> Scores:
        """Roughly the chance that a document like this one has the topic."""
        mixtures = cho_solve(self.cholesky, self.kernel.to(vectors).T, check_finite=False)
        return np.ascontiguousarray((self.targets @ mixtures).T)


def fit_ridge(matrix: csr_array) -> KernelRidge:
    kernel = _fit_kernel(matrix)
    size = matrix.shape[0]
    gram = np.empty((size, size), np.float32)
    for start in range(0, size, _ROWS_AT_ONCE):
        gram[start : start + _ROWS_AT_ONCE] = kernel.to(matrix[start : start + _ROWS_AT_ONCE])
    gram[np.diag_indices(size)] += _PENALTY
    # Transposed, the symmetric matrix is in LAPACK's order and is factorised without a copy.
    cholesky = cho_factor(gram.T, lower=True, overwrite_a=True, check_finite=False)
    # Each topic of a long document says less about it.
    lengths = np.diff(matrix.indptr).clip(1)
    say = ((lengths / lengths.mean()) ** -_LENGTH_DISCOUNT).astype(np.float32)
    return KernelRidge(kernel, cholesky, (matrix.T @ diags_array(say)).tocsr())


def _fit_kernel(matrix: csr_array) -> Kernel:
    weights = cosine_weights(matrix)
    units = unit_rows(matrix, weights)
    basis = _leading_subspace(units)
    return Kernel(weights, units.T.tocsr(), basis, _normalised(units @ basis))


def _leading_subspace(units: csr_array) -> Scores:
    """Close to the span of the first right singular vectors, by a few rounds of subspace iteration."""
    size = units.shape[0]
    dimensions = min(size // _DOCUMENTS_PER_DIMENSION + 1, _MOST_LATENT_DIMENSIONS)
    basis = units.T @ np.random.default_rng(0).standard_normal((size, dimensions), np.float32)
    for _ in range(3):
        basis = units.T @ (units @ basis)
        basis = qr(basis, mode="economic", overwrite_a=True, check_finite=False)[0]
    return np.ascontiguousarray(basis)


def _normalised(rows: Scores) -> Scores:
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), np.float32(1e-3))
