"""A background corpus with its fitted models."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from threading import Lock

import numpy as np

from .corpus import Corpus
from .folds import Folds
from .methods import DEFAULT_METHOD, METHODS
from .vectors import Model, Scores

LEAST_DOCUMENTS = 10
"""In a smaller background, topics go together by chance."""

_LEAST_HOLDERS = 2
_BATCH = 500


class Background:
    """Each model is fitted when it is first needed, and kept."""

    def __init__(self, corpus: Corpus, method: str = DEFAULT_METHOD) -> None:
        self.corpus = corpus
        self.method = METHODS[method]
        self.folds = Folds(corpus, self.method.most_documents)
        self._models: dict[frozenset[int], tuple[Model, np.ndarray]] = {}
        self._fitting = Lock()

    @property
    def is_too_small(self) -> bool:
        return len(self.folds.documents) < LEAST_DOCUMENTS

    def scores(self, corpus: Corpus) -> Iterator[tuple[Sequence[int], Scores]]:
        """Batches of positions in `corpus`, with a score for each of the background's topics.

        The score is -inf for a document's own topics and for those that are no candidates. Documents
        that share no topic with the rest of the background are left out.
        """
        if self.is_too_small:
            return
        vectors = corpus.vectors(self.corpus.positions, len(self.corpus.titles))
        for barred, papers in self._by_barred_folds(corpus).items():
            if len(self.folds.outside(barred)) < _LEAST_HOLDERS:
                continue
            model, holders = self._fitted(barred)
            known = np.array(papers)[vectors[papers] @ holders > 0].tolist()
            for start in range(0, len(known), _BATCH):
                batch = known[start : start + _BATCH]
                scores = np.full((len(batch), len(holders)), -np.inf, np.float32)
                scores[:, holders > 0] = model.scores(vectors[batch][:, holders > 0])
                scores[:, holders < _LEAST_HOLDERS] = -np.inf
                scores[vectors[batch].nonzero()] = -np.inf
                yield batch, scores

    def _by_barred_folds(self, corpus: Corpus) -> dict[frozenset[int], list[int]]:
        """Papers by the model that scores them, in an order of their own so that rounding is repeatable."""
        groups = defaultdict(list)
        for paper in sorted(range(len(corpus.papers)), key=corpus.topics_of):
            groups[self.folds.barred(corpus.papers[paper])].append(paper)
        return groups

    def _fitted(self, barred: frozenset[int]) -> tuple[Model, np.ndarray]:
        """A model of the topics that the other folds have, and how many of their documents have each topic."""
        with self._fitting:
            if barred not in self._models:
                matrix = self.corpus.matrix[self.folds.outside(barred)]
                holders = np.bincount(matrix.indices, minlength=matrix.shape[1])
                self._models[barred] = self.method.fit(matrix[:, holders > 0]), holders
            return self._models[barred]
