"""Kernel ridge regression from a document's topics to all topics.

A document is written as a weighted sum of the background documents that resemble it, and a topic's
score is the weight of those that have it. Unlike plain nearest neighbours, ten near-copies count as
about one, so every side of a document gets its say.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import cho_factor, cho_solve, qr
from scipy.sparse import csr_array, hstack

from .vectors import Documents, Scores, holder_counts, idf, unit_length, weighted

_PENALTY = 1.0
_INTERCEPT = 0.1
_LATENT_WEIGHT = 0.25
_MOST_LATENT_DIMENSIONS = 256
_DOCUMENTS_PER_DIMENSION = 12
_LENGTH_DISCOUNT = 0.2
_ROWS_AT_ONCE = 500
_WORDS_SHARE = 0.65
_MOST_USERS_OF_A_WORD = 300


@dataclass(frozen=True, eq=False)
class Weighting:
    """Rare topics and words count for more. An abstract has few topics, so its words carry most weight."""

    topic_weights: Scores
    words: NDArray[np.intp]
    """The columns in use. The commonest words say little, and would take most of the time."""
    word_weights: Scores

    @classmethod
    def within(cls, documents: Documents) -> Weighting:
        users = holder_counts(documents.words)
        words = np.flatnonzero((users > 1) & (users <= _MOST_USERS_OF_A_WORD))
        return cls(_weights(documents.topics), words, _weights(documents.words[:, words]))

    def units(self, documents: Documents) -> csr_array:
        """Rows of unit length, with the topics in the first columns."""
        topics = unit_length(documents.topics.multiply(self.topic_weights).tocsr())
        words = unit_length(weighted(documents.words[:, self.words], self.word_weights))
        parts = [topics * (1 - _WORDS_SHARE) ** 0.5, words * _WORDS_SHARE**0.5]
        return unit_length(hstack(parts, format="csr", dtype=np.float32))


@dataclass(frozen=True, eq=False)
class Kernel:
    """How alike two documents are, by what they share and by what tends to go together."""

    documents: csr_array
    """Shape (features, documents), with columns of unit length."""
    basis: Scores
    """Shape (features, latent dimensions)."""
    latent: Scores
    """Shape (documents, latent dimensions), with rows of unit length."""

    def to(self, units: csr_array) -> Scores:
        """Shape (units, documents). Under the powers, two shared topics are worth over twice one.

        The constant lets a document that resembles few others fall back on what the whole field discusses.
        """
        shared = (units @ self.documents).toarray()
        related = _normalised(units @ self.basis) @ self.latent.T
        return _INTERCEPT + shared * (1 + 2 * shared) / 3 + _LATENT_WEIGHT * related * related * related


@dataclass(frozen=True, eq=False)
class KernelRidge:
    weighting: Weighting
    kernel: Kernel
    cholesky: tuple[Scores, bool]
    targets: csr_array
    """Shape (topics, documents)."""

    def scores(self, documents: Documents) -> Scores:
        """Roughly the chance that a document like this one has the topic."""
        alike = self.kernel.to(self.weighting.units(documents))
        mixtures = cho_solve(self.cholesky, alike.T, check_finite=False)
        return np.ascontiguousarray((self.targets @ mixtures).T)


def fit_ridge(documents: Documents) -> KernelRidge:
    weighting = Weighting.within(documents)
    units = weighting.units(documents)
    kernel = _fit_kernel(units)
    size = units.shape[0]
    gram = np.empty((size, size), np.float32)
    for start in range(0, size, _ROWS_AT_ONCE):
        gram[start : start + _ROWS_AT_ONCE] = kernel.to(units[start : start + _ROWS_AT_ONCE])
    gram[np.diag_indices(size)] += _PENALTY
    # Transposed, the symmetric matrix is in LAPACK's order and is factorised without a copy.
    cholesky = cho_factor(gram.T, lower=True, overwrite_a=True, check_finite=False)
    # Each topic of a long document says less about it.
    lengths = np.diff(documents.topics.indptr).clip(1)
    say = ((lengths / lengths.mean()) ** -_LENGTH_DISCOUNT).astype(np.float32)
    return KernelRidge(weighting, kernel, cholesky, weighted(documents.topics.T.tocsr(), say))


def _weights(matrix: csr_array) -> Scores:
    # The offset keeps what every document has from counting for nothing.
    return np.sqrt(idf(matrix) + np.float32(0.01))


def _fit_kernel(units: csr_array) -> Kernel:
    basis = _leading_subspace(units)
    return Kernel(units.T.tocsr(), basis, _normalised(units @ basis))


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
