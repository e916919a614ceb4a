"""A learned policy: a weight for each feature."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import TopicScopeError
from ..graph.main_topic import field_scores
from .features import IN_SCORED_GRAPHS, MEANINGS, default_features
from .growing_state import Scores, State

VERSION = 2
SHIPPED_NAME = "Shipped model"
SHIPPED_PATH = Path(__file__).with_name("shipped_model.json")


@dataclass(frozen=True)
class Model:
    """A policy that starts with the field, and then scores topics by a weighted sum of their features."""

    name: str
    weights: Mapping[str, float]
    """By the feature names of `features.MEANINGS`."""

    def __call__(self, state: State) -> Scores:
        if not state.chosen:
            return field_scores(state.facts.graph)
        features = default_features(state)
        return np.array([self.weights.get(name, 0) for name in features]) @ np.array(list(features.values()))

    def __hash__(self) -> int:
        return hash((self.name, frozenset(self.weights.items())))

    def to_dict(self) -> dict[str, Any]:
        return {"version": VERSION, "name": self.name, "weights": dict(self.weights)}

    @classmethod
    def from_dict(cls, data: object) -> Model:
        match data:
            case {"version": int(version)} if version > VERSION:
                raise TopicScopeError(
                    f"This model has format version {version}, and this TopicScope reads up to {VERSION}. "
                    "Upgrade TopicScope to use it."
                )
            case {"version": int(version), "name": str(name), "weights": dict(weights)} if weights:
                _refuse_bad_weights(name, weights)
                return cls(name, weights if version == VERSION else _from_version_1(weights))
        raise TopicScopeError(
            'This is not a summary model: it needs "version", "name" and "weights". Train it again.'
        )


@cache
def shipped_model() -> Model:
    return Model.from_dict(json.loads(SHIPPED_PATH.read_bytes()))


def _from_version_1(weights: Mapping[str, float]) -> dict[str, float]:
    """Version 1 knew no scored graphs, so their own features take the shipped weights."""
    return {**weights, **{name: shipped_model().weights[name] for name in IN_SCORED_GRAPHS}}


def _refuse_bad_weights(name: str, weights: Mapping[str, Any]) -> None:
    for feature, weight in weights.items():
        if feature not in MEANINGS:
            raise TopicScopeError(f'The model "{name}" uses the unknown feature "{feature}". Train it again.')
        if type(weight) not in (int, float) or not math.isfinite(weight):
            raise TopicScopeError(
                f'In the model "{name}", the weight of "{feature}" is not a number. Train it again.'
            )
