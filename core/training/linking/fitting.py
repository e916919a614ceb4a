"""Fitting the disambiguator and the detector to Wikipedia's own links."""

import warnings
from collections.abc import Sequence

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import precision_recall_curve
from sklearn.neural_network import MLPClassifier

from ...errors import TopicScopeError
from ...linking.articles import disambiguate
from ...linking.candidates import Floats
from ...linking.classifiers import Classifier, Features, Thresholds, Weights, scaled
from ...linking.places import Flags
from .examples import Example

Rows = tuple[Features, Flags]

_HIDDEN_UNITS = 16
_LEAST_OF_EACH_CLASS = 50
# How much more recall counts than precision. Editors leave most true mentions unlinked, the plainest most
# of all, so a link that they did not make is seldom wrong when the phrase is the article's own name.
_RECALL_WEIGHTS = Thresholds(name=5, variant=3, word=2)


def fit(examples: Sequence[Example]) -> Weights:
    disambiguator = _fit_classifier(*_stack([_sense_rows(example) for example in examples]))
    features, labels = _stack([_phrase_rows(example, disambiguator) for example in examples])
    detector = _fit_classifier(features, labels)
    probabilities = detector.probabilities(features)
    thresholds = (_best_threshold(labels, probabilities, weight) for weight in _RECALL_WEIGHTS)
    return Weights(disambiguator, detector, Thresholds(*thresholds))


def _sense_rows(example: Example) -> Rows:
    """The senses of the phrases whose meaning an article shows, and whether each is the one meant.

    It shows the meaning by linking the phrase, or by linking just one of its several senses under any name.
    """
    senses = example.evidence.candidates.senses
    pair, sense = np.nonzero(example.phrase[:, None] == senses.phrase)
    is_meant = np.where(
        example.is_anchor[pair],
        senses.article[sense] == example.target[pair],
        example.links_to(example.text[pair], senses.article[sense]),
    )
    is_implied = (np.bincount(pair, is_meant) == 1) & (np.bincount(pair) > 1)
    shown = (example.is_anchor | is_implied)[pair]
    return {name: values[sense[shown]] for name, values in example.evidence.of_senses.items()}, is_meant[
        shown
    ]


def _phrase_rows(example: Example, disambiguator: Classifier) -> Rows:
    """Each phrase of each article, and whether the article links to its likeliest sense by it or by name."""
    articles, features = disambiguate(example.evidence, disambiguator)
    rows = {name: values[example.phrase] for name, values in features.items()}
    is_name = np.any([rows["is_title"], rows["is_redirect"], rows["is_bare_title"]], axis=0)
    return rows, example.links_to(example.text, articles[example.phrase]) & (example.is_anchor | is_name)


def _stack(parts: Sequence[Rows]) -> Rows:
    labels = np.concatenate([np.zeros(0, bool), *(part[1] for part in parts)])
    if np.bincount(labels, minlength=2).min() < _LEAST_OF_EACH_CLASS:
        raise TopicScopeError(
            "These dumps have too few linked articles to learn from. Give some thousands of full articles."
        )
    return {name: np.concatenate([part[0][name] for part in parts]) for name in parts[0][0]}, labels


def _fit_classifier(features: Features, labels: Flags) -> Classifier:
    ranges = {
        name: _rounded(np.quantile(values.astype(float), [0.001, 0.999])) for name, values in features.items()
    }
    model = MLPClassifier(
        (_HIDDEN_UNITS,),
        alpha=0.05,
        batch_size=min(500, len(labels)),
        learning_rate_init=0.005,
        max_iter=40,
        random_state=0,
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(scaled(features, ranges), labels)
    return Classifier(ranges, list(map(_rounded, model.coefs_)), list(map(_rounded, model.intercepts_)))


def _best_threshold(labels: Flags, probabilities: Floats, recall_weight: float) -> float:
    """The one with the highest F-measure.

    For calibrated probabilities that is the measure over 1 + β², which is steadier than the curve's own peak.
    """
    precision, recall, _ = precision_recall_curve(labels, probabilities)
    return round(
        float(np.max(precision * recall / (recall_weight**2 * precision + recall).clip(min=1e-9))), 4
    )


def _rounded(values: Floats) -> list:
    return values.round(4).tolist()
