"""The methods that can be chosen, by name."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .pca import fit_pca
from .ridge import fit_ridge
from .vectors import Documents, Model, Scores, holder_counts


@dataclass(frozen=True)
class Method:
    label: str
    fit: Callable[[Documents], Model]
    most_documents: int
    """Fitting takes time cubic in the number of documents, so a larger background is sampled."""
    favours_telling: bool = False
    """Whether vague topics are marked down. The paper's method and the baseline stay as they are defined."""


@dataclass(frozen=True, eq=False)
class Popularity:
    """The baseline: the same topics for everyone."""

    shares: Scores

    def scores(self, documents: Documents) -> Scores:
        return np.tile(self.shares, (documents.topics.shape[0], 1))


def fit_popularity(documents: Documents) -> Popularity:
    return Popularity((holder_counts(documents.topics) / documents.topics.shape[0]).astype(np.float32))


DEFAULT_METHOD = "ridge"
METHODS = {
    "ridge": Method("Similar documents", fit_ridge, 5_000, favours_telling=True),
    "pca": Method("Eigenarticles (PCA)", fit_pca, 4_000),
    "popular": Method("Most popular topics", fit_popularity, 1_000_000),
}
