"""A learned policy: a weight for each feature."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import TopicScopeError
from ..graph.main_topic import field_scores
from ..graph.topic_graph import TopicGraph
from .features import GENERAL, IN_SCORED_GRAPHS, MEANINGS, SCORED_ONLY, default_features
from .state import Scores, State

VERSION = 2
SHIPPED_NAME = "Shipped model"
SHIPPED_PATH = Path(__file__).with_name("shipped_model.json")
_SHIPPED_IN_VERSION_1 = {
    "mentions": 0.924, "papers": 3.443, "breadth": -5.295, "gathering": 2.303, "category": 1.175,
    "unsaid": -0.472, "one word": -1.937, "technical name": 0.969, "word of the field": 0.328,
    "part of the field's name": -0.814, "under the field": 2.082, "overlap": 1.088, "repeat": -3.296,
    "new papers": 7.0,
}  # fmt: skip


@dataclass(frozen=True)
class Model:
    """A policy that starts with the field, and then scores topics by a weighted sum of their features."""

    name: str
    weights: Mapping[str, float]
    """By the feature names of `features.MEANINGS`."""

    def __call__(self, state: State) -> Scores:
        if not state.chosen:
            return field_scores(state.facts.graph)
        weights = self.weights_for(state.facts.graph)
        features = default_features(state)
        return np.array([weights[name] for name in features]) @ np.array(list(features.values()))

    def weights_for(self, graph: TopicGraph) -> Mapping[str, float]:
        """The weight of each feature in one kind of graph."""
        return self._scored if graph.is_scored else self._unscored

    @cached_property
    def _unscored(self) -> dict[str, float]:
        return {name: self.weights.get(name, 0) for name in GENERAL}

    @cached_property
    def _scored(self) -> dict[str, float]:
        names = (*GENERAL, *SCORED_ONLY)
        return {
            name: self.weights.get(name, 0) + self.weights.get(name + IN_SCORED_GRAPHS, 0) for name in names
        }

    def __hash__(self) -> int:
        return hash((self.name, frozenset(self.weights.items())))

    def to_dict(self) -> dict[str, Any]:
        return {"version": VERSION, "name": self.name, "weights": dict(self.weights)}

    @classmethod
    def from_dict(cls, data: object) -> "Model":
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
    """Unscored graphs keep these weights. Scored ones get the shipped weights, plus what training changed."""
    shipped = shipped_model()._scored
    offsets = {
        name + IN_SCORED_GRAPHS: round(shipped[name] - _SHIPPED_IN_VERSION_1.get(name, 0), 3)
        for name in GENERAL
    }
    return {**weights, **offsets, **{name: shipped[name] for name in SCORED_ONLY}}


def _refuse_bad_weights(name: str, weights: Mapping[str, Any]) -> None:
    for feature, weight in weights.items():
        if feature not in MEANINGS:
            raise TopicScopeError(f'The model "{name}" uses the unknown feature "{feature}". Train it again.')
        if type(weight) not in (int, float) or not math.isfinite(weight):
            raise TopicScopeError(
                f'In the model "{name}", the weight of "{feature}" is not a number. Train it again.'
            )
