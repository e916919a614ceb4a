"""How close a sequence of topics is to a labelled one, and the expert that gets closest."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...summary.growing_state import GraphFacts, Scores, State

SAME_TOPIC_BONUS = 0.1
"""The paper's α."""


def precision(predicted: Sequence[int], truth: Sequence[int | None]) -> float:
    """The share of the labelled topics that were predicted, in any order.

    >>> precision([3, 1, 4, 5], [1, 2, 3, 4])
    0.75
    """
    return len(set(predicted) & set(truth)) / len(truth)


def match(facts: GraphFacts, predicted: Sequence[int], truth: Sequence[int | None]) -> float:
    """Like precision, with part marks for a topic that holds much the same papers as a labelled one."""
    return float(_matches(facts, np.array([predicted], np.intp), truth)[0])


def expert_scores(state: State, truth: Sequence[int]) -> Scores:
    """For each topic, the match of the summary that adds it with as many of the labelled topics."""
    return _matches(state.facts, state.extended, truth[: len(state.chosen) + 1])


def _matches(facts: GraphFacts, sequences: NDArray[np.intp], truth: Sequence[int | None]) -> Scores:
    """Each labelled topic in turn takes the most similar topic that is left, in every row at once."""
    rows = np.arange(len(sequences))
    taken = np.zeros(sequences.shape, bool)
    total = np.zeros(len(sequences))
    for topic in [topic for topic in truth if topic is not None][: sequences.shape[1]]:
        similarity = np.where(
            taken, -1, facts.overlap(topic)[sequences] + SAME_TOPIC_BONUS * (sequences == topic)
        )
        best = similarity.argmax(axis=1)
        taken[rows, best] = True
        total += similarity[rows, best]
    return total / len(truth) / (1 + SAME_TOPIC_BONUS)
