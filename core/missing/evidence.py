"""Why a topic was suggested: the similar documents that discuss it, and what they share with the paper."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..papers.paper import Paper
from .background import Background
from .corpus import row
from .vectors import cosine_weights, unit_rows

_MOST_SHOWN = 3


@dataclass(frozen=True)
class Evidence:
    because: tuple[str, ...]
    """The paper's own topics that led to the suggestion, the strongest first."""
    similar: tuple[Paper, ...]
    """The closest documents that discuss it."""
    support: int
    """How many documents discuss it and share a topic with the paper."""


class Witnesses:
    """The documents of a background, ready to be compared with any paper."""

    def __init__(self, background: Background) -> None:
        self._background = background
        self._corpus = background.corpus
        self._weights = cosine_weights(self._corpus.matrix)
        self._units = unit_rows(self._corpus.matrix, self._weights)
        self._holders = self._corpus.matrix.T.tocsr()

    def evidence(self, paper: Paper, present: Sequence[str], titles: Sequence[str]) -> list[Evidence]:
        """The evidence for each of some topics that one paper lacks."""
        positions = self._corpus.positions
        own = np.array([positions[title] for title in present if title in positions], np.intp)
        shared = self._units[:, own].toarray() * self._weights[own]
        shared[self._background.folds.twins(paper)] = 0
        return [self._weigh(own, shared, positions[title]) for title in titles]

    def _weigh(self, own: np.ndarray, shared: np.ndarray, topic: int) -> Evidence:
        holders = row(self._holders, topic)
        likeness = shared[holders].sum(axis=1)
        closest = np.lexsort((self._background.folds.hashes[holders], -likeness))
        closest = closest[likeness[closest] > 0]
        # Against how common the own topic is, so that the field's name does not explain everything.
        pull = likeness[closest] @ shared[holders[closest]] / np.sqrt(self._corpus.counts[own])
        strongest = np.argsort(-pull, kind="stable")[:_MOST_SHOWN]
        return Evidence(
            because=tuple(self._corpus.titles[own[place]] for place in strongest if pull[place] > 0),
            similar=tuple(self._corpus.papers[holder] for holder in holders[closest[:_MOST_SHOWN]]),
            support=len(closest),
        )
