"""A background corpus with its fitted models."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from threading import Lock

import numpy as np
from scipy.sparse import csr_array

from ..errors import TopicScopeError
from ..papers.paper import Paper
from .corpus import Corpus
from .folds import Folds, content_hash
from .methods import DEFAULT_METHOD, METHODS
from .vectors import Documents, Model, Scores, holder_counts

LEAST_DOCUMENTS = 10
"""In a smaller background, topics go together by chance."""

_LEAST_HOLDERS = 2
_BATCH = 500


class Background:
    """Each model is fitted when it is first needed, and kept."""

    def __init__(self, corpus: Corpus, words: csr_array, method: str = DEFAULT_METHOD) -> None:
        self.corpus = replace(corpus, matrix=corpus.matrix + corpus.subjects(corpus.positions))
        self.documents = self.aligned(corpus, words)
        if method not in METHODS:
            raise TopicScopeError(f"There is no method {method!r}. Choose one of {', '.join(METHODS)}.")
        self.method = METHODS[method]
        self.folds = Folds(corpus, self.method.most_documents)
        self._models: dict[frozenset[int], tuple[Model, np.ndarray]] = {}
        self._fitting = Lock()

    @property
    def is_too_small(self) -> bool:
        return len(self.folds.documents) < LEAST_DOCUMENTS

    def aligned(self, corpus: Corpus, words: csr_array) -> Documents:
        """Documents with their topics in the background's columns."""
        columns = self.corpus.positions
        subjects = corpus.subjects(columns).astype(np.int8)
        return Documents((corpus.vectors(columns, len(columns)) + (subjects > 0)) + subjects, words)

    def scores(self, papers: Sequence[Paper], documents: Documents) -> Iterator[tuple[Sequence[int], Scores]]:
        """Batches of positions in `papers`, with a score for each of the background's topics.

        The score is -inf for a document's own topics and for those that are no candidates. Documents
        that share no topic with the rest of the background are left out.
        """
        if self.is_too_small:
            return
        for barred, group in self._by_barred_folds(papers).items():
            if len(self.folds.outside(barred)) < _LEAST_HOLDERS:
                continue
            model, holders = self._fitted(barred)
            known = np.array(group)[documents.topics[group] @ holders > 0].tolist()
            for start in range(0, len(known), _BATCH):
                batch = known[start : start + _BATCH]
                rows = documents.rows(batch)
                scores = np.full((len(batch), len(holders)), -np.inf, np.float32)
                scores[:, holders > 0] = model.scores(rows.with_topics(holders > 0))
                scores[:, holders < _LEAST_HOLDERS] = -np.inf
                scores[rows.topics.nonzero()] = -np.inf
                yield batch, scores

    def _by_barred_folds(self, papers: Sequence[Paper]) -> dict[frozenset[int], list[int]]:
        """Papers by the model that scores them, in an order of their own so that rounding is repeatable."""
        groups = defaultdict(list)
        for position in sorted(range(len(papers)), key=lambda at: content_hash(papers[at])):
            groups[self.folds.barred(papers[position])].append(position)
        return groups

    def _fitted(self, barred: frozenset[int]) -> tuple[Model, np.ndarray]:
        """A model of the topics that the other folds have, and how many of their documents have each topic."""
        with self._fitting:
            if barred not in self._models:
                others = self.documents.rows(self.folds.outside(barred))
                holders = holder_counts(others.topics)
                self._models[barred] = self.method.fit(others.with_topics(holders > 0)), holders
            return self._models[barred]
