"""The fitted classifiers, and the JSON file that holds their weights."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..errors import TopicScopeError
from .places import Floats

VERSION = 2
SHIPPED = Path(__file__).with_name("weights.json")

Features = Mapping[str, NDArray]


@dataclass(frozen=True)
class Classifier:
    """A logistic model, after any number of hidden layers of rectified units."""

    ranges: dict[str, list[float]]
    """The features in order, each with the range that it had in training."""
    weights: list[list[list[float]]]
    biases: list[list[float]]

    def probabilities(self, features: Features) -> Floats:
        values = scaled(features, self.ranges)
        for layer, (weights, biases) in enumerate(zip(self.weights, self.biases, strict=True)):
            values = (values.clip(min=0) if layer else values) @ np.array(weights, np.float32) + np.array(
                biases, np.float32
            )
        return logistic(values[:, 0].astype(float))


@dataclass(frozen=True)
class Weights:
    term: Classifier
    """Whether a phrase is a real term."""
    disambiguator: Classifier
    """Which of its articles a phrase means."""
    detector: Classifier
    """Whether an editor of Wikipedia would link the phrase to that article."""
    fit: Classifier
    """Whether that article is what the papers mean."""
    fit_without_links: Classifier
    """The same from titles, definitions and categories alone, as live Wikipedia gives them."""


def logistic(odds: Floats) -> Floats:
    return 1 / (1 + np.exp(-odds))


def log_odds(probabilities: Floats) -> Floats:
    probabilities = probabilities.clip(0.001, 0.999)
    return np.log(probabilities / (1 - probabilities))


def scaled(features: Features, ranges: dict[str, list[float]]) -> Floats:
    """Shape (rows, features), from -1 to 1. A larger Wikipedia cannot take a model outside what it saw."""
    low, high = np.array(list(ranges.values()), np.float32).T[:, :, None]
    values = np.array([features[name] for name in ranges], np.float32)
    values -= low
    values *= 2 / (high - low).clip(min=1e-9) * (high > low)
    values -= 1
    return values.clip(-1, 1, out=values).T


def weights_to_json(weights: Weights) -> str:
    return json.dumps({"version": VERSION, **asdict(weights)}) + "\n"


def read_weights(path: Path) -> Weights:
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] > VERSION:
            raise TopicScopeError(f"{path} was written by a newer TopicScope. Upgrade to use it.")
        if stored["version"] < VERSION:  # of its models, only the disambiguator is still in use
            return replace(shipped_weights(), disambiguator=Classifier(**stored["disambiguator"]))
        return Weights(*(Classifier(**stored[field.name]) for field in fields(Weights)))
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise TopicScopeError(
            f"Could not read linker weights from {path}: {error}. `topicscope fit-linker` writes such a file."
        ) from error


@cache
def shipped_weights() -> Weights:
    return read_weights(SHIPPED)
