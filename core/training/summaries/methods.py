"""The two named ways to learn a policy: the paper's, and the default."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ...graph.main_topic import field_scores
from ...summary.features import MEANINGS, feature_matrix
from ...summary.growing_state import State
from ...summary.labelled import Labelled
from ...summary.model import Model
from ...summary.paper_features import paper_features
from .group_labels import GroupLabel
from .metrics import expert_scores
from .rankers import Choice, Weights, softmax_rank, svm_rank

Chosen = tuple[int, ...]

STARTING_WEIGHTS = {
    "theme": 7.0, "heading": 3.5, "broad first": 9.0, "word of the query": 0.5, "same words": -1.5,
    "repeat": -4.0, "crowded": -7.0, "new papers": 7.0,
}  # fmt: skip
"""Where fitting starts. With few labels it strays little, and they say nothing about late topics."""
FIXED = ("crowded",)
"""This weight keeps a map readable, which no label measures."""
SVM_COST = 100.0
PULL_TO_START = 0.15
PULL_TO_PRIOR = 0.6


class Method(ABC):
    """Features, an expert and a learner. Folds revisit states, so a method remembers those it has met."""

    def __init__(self) -> None:
        self._features = cache(self._stacked_features)
        self._start = cache(self.start)
        self._expert = cache(lambda label, chosen: self.expert(State(label.facts, chosen), label))

    @abstractmethod
    def features(self, state: State) -> NDArray[np.float64]:
        """Shape (topics, features)."""

    @abstractmethod
    def expert(self, state: State, label: Labelled) -> list[int]:
        """The topics that it would be right to add."""

    @abstractmethod
    def fit(self, choices: Sequence[Choice], labels: Sequence[Labelled]) -> Weights: ...

    def start(self, label: Labelled) -> Chosen:
        """The topics that are chosen without weights."""
        return ()

    def predict(self, weights: Weights, label: Labelled) -> Chosen:
        state = State(label.facts, self._start(label))
        while len(state.chosen) < min(len(label.sequence), label.facts.topic_count):
            state = state.then(state.best(self._features(label, _unordered(state.chosen)) @ weights))
        return state.chosen

    def states(self, label: Labelled, sequence: Chosen) -> list[Chosen]:
        """The states on the way to a sequence in which weights decide."""
        return [_unordered(sequence[:size]) for size in range(len(self._start(label)), len(sequence))]

    def choice(self, label: Labelled, chosen: Chosen) -> Choice:
        features, right = self._features(label, chosen), self._expert(label, chosen)
        return Choice(features[right], np.delete(features, [*chosen, *right, *label.unseen], axis=0))

    def _stacked_features(self, label: Labelled, chosen: Chosen) -> NDArray[np.float64]:
        return self.features(State(label.facts, chosen))


class PaperMethod(Method):
    """Section 4 of the paper: its features, the expert that minimises the matching loss, and SVM-rank."""

    def features(self, state: State) -> NDArray[np.float64]:
        return np.column_stack(list(paper_features(state).values()))

    def expert(self, state: State, label: Labelled) -> list[int]:
        return [state.best(expert_scores(state, label.topics))]

    def fit(self, choices: Sequence[Choice], labels: Sequence[Labelled]) -> Weights:
        return svm_rank(choices, SVM_COST)


class DefaultMethod(Method):
    """The field first, features of the candidate, and any labelled topic not yet chosen taken as right."""

    def __init__(self, prior: Model | None = None) -> None:
        super().__init__()
        start = prior.weights if prior else STARTING_WEIGHTS
        self._prior = np.array([start.get(name, 0) for name in MEANINGS], float)
        self._pull = PULL_TO_PRIOR if prior else PULL_TO_START

    def features(self, state: State) -> NDArray[np.float64]:
        return feature_matrix(state)

    def expert(self, state: State, label: Labelled) -> list[int]:
        return [topic for topic in label.topics if topic not in state.chosen]

    def choice(self, label: Labelled, chosen: Chosen) -> Choice:
        if not isinstance(label, GroupLabel):
            return super().choice(label, chosen)
        features, rewards = self._features(label, chosen), label.rewards(chosen)
        right = np.flatnonzero(rewards)
        return Choice(
            features[right], np.delete(features, [*chosen, *right], axis=0), rewards[right], label.weight
        )

    def fit(self, choices: Sequence[Choice], labels: Sequence[Labelled]) -> Weights:
        # The more collections there are, the further they can draw the weights from the prior.
        collections = {label.collection for label in labels}
        return softmax_rank(
            choices,
            self._prior,
            self._pull / len(collections),
            [list(MEANINGS).index(name) for name in FIXED],
        )

    def start(self, label: Labelled) -> Chosen:
        return (State(label.facts).best(field_scores(label.graph)),)


def _unordered(chosen: Chosen) -> Chosen:
    """Features depend on which topic came first, but not on the order of the rest."""
    return (*chosen[:1], *sorted(chosen[1:]))
