"""The fitted scores that decide what a graph holds. Each is a logistic regression on named features."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

Features = Mapping[str, ArrayLike]
"""Arrays that broadcast to one shape."""
Weights = Mapping[str, float]
"""By feature, and for "bias"."""

VERSION = 1
SHIPPED_PATH = Path(__file__).with_name("scores.json")


@dataclass(frozen=True)
class GraphScores:
    topic: Weights
    """Whether a name would do as a heading."""
    member: Weights
    """Whether a paper is about a topic."""
    edge: Weights
    """Whether one topic is a subtopic of another."""
    synonym: Weights
    """Whether two topics are one."""

    def to_json(self) -> str:
        return json.dumps({"version": VERSION, **asdict(self)}, indent=2) + "\n"


@cache
def shipped_scores() -> GraphScores:
    stored = json.loads(SHIPPED_PATH.read_bytes())
    return GraphScores(**{name: weights for name, weights in stored.items() if name != "version"})


def probability(features: Features, weights: Weights) -> NDArray[np.float32]:
    # Small arrays first, so that few of the sums are of the full size.
    columns = sorted(features.items(), key=lambda item: np.size(item[1]))
    odds = np.array(weights["bias"], np.float32)
    for name, column in columns:
        odds = odds + np.asarray(column, np.float32) * np.float32(weights.get(name, 0))
    return (1 + np.tanh(odds / 2)) / 2
