"""Scoring each paper with a model that was fitted without it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from ...papers.paper import Paper
from ..identity import Copies, content_hash
from .pca import fit_pca
from .ridge import fit_ridge
from .vectors import Documents, Generaliser, Scores, holder_counts

_LEAST_HOLDERS = 2
_BATCH = 500


@dataclass(frozen=True, eq=False)
class Popularity:
    """The baseline: the same topics for everyone."""

    shares: Scores

    def scores(self, documents: Documents) -> Scores:
        return np.tile(self.shares, (documents.topics.shape[0], 1))


def fit_popularity(documents: Documents) -> Popularity:
    return Popularity((holder_counts(documents.topics) / documents.topics.shape[0]).astype(np.float32))


FITTED_METHODS: dict[str, tuple[Callable[[Documents], Generaliser], int]] = {
    "ridge": (fit_ridge, 5_000),
    "pca": (fit_pca, 4_000),
    "popular": (fit_popularity, 1_000_000),
}
"""How to fit each method, and to how many documents at most: ridge and PCA take cubic time."""


class FoldedModels:
    """A background cut into folds by a hash of each document's content, so input order plays no part.

    The model that leaves out a paper's fold is fitted when it is first needed, and kept.
    """

    def __init__(self, papers: Sequence[Paper], documents: Documents, method: str) -> None:
        self._documents = documents
        self._fit, most = FITTED_METHODS[method]
        self._sample = sample_by_content(papers, np.diff(documents.topics.indptr) > 0, most)
        # A small background can spare few documents, and is quick to fit many times.
        folds = 20 if len(self._sample) <= 500 else 10 if len(self._sample) <= 2_000 else 5
        self._fold = {document: content_hash(papers[document]) % folds for document in self._sample.tolist()}
        self._models: dict[frozenset[int], tuple[Generaliser, NDArray[np.intp]] | None] = {}
        self._fitting = Lock()

    def scores(
        self, papers: Sequence[Paper], documents: Documents, copies: Copies
    ) -> Iterator[tuple[list[int], Scores]]:
        """Batches of positions in `papers`, with a score for each topic, or -inf where it is no candidate.

        Documents that share no topic with the rest of the background are left out.
        """
        groups = defaultdict(list)
        # In an order of their own, so that rounding is repeatable.
        for position in sorted(range(len(papers)), key=lambda at: content_hash(papers[at])):
            groups[frozenset(self._fold[copy] for copy in copies[position] if copy in self._fold)].append(
                position
            )
        for left_out, group in groups.items():
            if not (fitted := self._fitted(left_out)):
                continue
            model, holders = fitted
            known = np.array(group)[documents.topics[group] @ holders > 0].tolist()
            for start in range(0, len(known), _BATCH):
                batch = known[start : start + _BATCH]
                rows = documents.rows(batch)
                scores = np.full((len(batch), len(holders)), -np.inf, np.float32)
                scores[:, holders > 0] = model.scores(rows.with_topics(holders > 0))
                scores[:, holders < _LEAST_HOLDERS] = -np.inf
                scores[rows.topics.nonzero()] = -np.inf
                yield batch, scores

    def _fitted(self, left_out: frozenset[int]) -> tuple[Generaliser, NDArray[np.intp]] | None:
        """A model of the topics that the other folds have, and how many of their documents have each topic."""
        with self._fitting:
            if left_out not in self._models:
                others = self._documents.rows([at for at, fold in self._fold.items() if fold not in left_out])
                holders = holder_counts(others.topics)
                is_enough = others.topics.shape[0] >= _LEAST_HOLDERS
                self._models[left_out] = (
                    (self._fit(others.with_topics(holders > 0)), holders) if is_enough else None
                )
            return self._models[left_out]


def sample_by_content(papers: Sequence[Paper], is_usable: NDArray[np.bool_], most: int) -> NDArray[np.intp]:
    """The positions of up to `most` usable papers, chosen and ordered by a hash of their content."""
    usable = np.flatnonzero(is_usable)
    hashes = np.array([content_hash(papers[at]) for at in usable.tolist()], np.uint64)
    return usable[np.argsort(hashes)[:most]]
