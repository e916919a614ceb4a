"""The methods that can be chosen, by name."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from .pca import fit_pca
from .ridge import fit_ridge
from .vectors import Model, Scores


@dataclass(frozen=True)
class Method:
    label: str
    fit: Callable[[csr_array], Model]
    most_documents: int
    """Fitting takes time cubic in the number of documents, so a larger background is sampled."""


@dataclass(frozen=True, eq=False)
class Popularity:
    """The baseline: the same topics for everyone."""

    shares: Scores

    def scores(self, vectors: csr_array) -> Scores:
        return np.tile(self.shares, (vectors.shape[0], 1))


def fit_popularity(matrix: csr_array) -> Popularity:
    return Popularity(np.asarray(matrix.sum(axis=0) / matrix.shape[0], np.float32))


DEFAULT_METHOD = "ridge"
METHODS = {
    "ridge": Method("Similar documents", fit_ridge, 6_000),
    "pca": Method("Eigenarticles (PCA)", fit_pca, 4_000),
    "popular": Method("Most popular topics", fit_popularity, 1_000_000),
}
