"""Fitting the linker's classifiers, and validating them on collections that they have not seen."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from ...errors import TopicScopeError
from ...linking.classifiers import Classifier, scaled
from ...linking.places import Floats
from ...linking.sense_fit import MEASURES, SOURCES
from .labelled_phrases import Rows

_MIN_OF_EACH_CLASS = 50
_FOLDS = 5

_OF_RELATEDNESS = ("shared_links", "shared_categories", "links_from_context")
_OF_SENSE = (
    "commonness", "log_commonness", "sense_links", "is_title", "is_bare_title", "is_redirect", "has_title_rival",
    "generality", "has_categories", "support", *_OF_RELATEDNESS, *(f"{name}_behind_best" for name in _OF_RELATEDNESS),
)  # fmt: skip
_OF_PHRASE = (
    "term_odds", "is_one_word", "papers", "stressed", "standing_alone", "outside_names", "extended_left",
    "extended_right", "is_acronym", "is_capitalised", "is_known_by_abbreviation", "head_ordinariness",
    "head_is_academic", "head_is_vague", "head_is_adjective", "head_ends_phrases", "head_ed", "after_article",
    "before_content", "first_is_academic", "first_is_stop_or_number",
)  # fmt: skip
_OF_LINK = (*_OF_SENSE, "link_probability", "times_linked", "sense_odds")
_OF_NAME = ("is_title", "is_bare_title", "has_title_rival")
_OF_NEIGHBOURS = ("neighbours_in_papers", "neighbours_lift", "neighbours_met")
_OF_TITLE = (
    "has_bracket",
    "title_is_longer",
    "title_is_shorter",
    "capitals_only_in_title",
    "capitals_only_in_papers",
)
_OF_TEXT = tuple(f"{source}_{measure}" for source in SOURCES for measure in MEASURES)


@dataclass(frozen=True)
class Recipe:
    """How a classifier is fitted: on which features (all, if none are named), and how flexibly."""

    features: tuple[str, ...] = ()
    hidden_units: int = 0
    penalty: float = 1


TERM = Recipe(hidden_units=12, penalty=12)
DISAMBIGUATOR = Recipe(_OF_SENSE, hidden_units=16, penalty=6)
FIT = Recipe(
    (*_OF_LINK, "is_read", *_OF_NEIGHBOURS, *_OF_PHRASE, *_OF_TITLE, *_OF_TEXT), hidden_units=12, penalty=14
)
DETECTOR = FIT
FIT_WITHOUT_LINKS = Recipe((*_OF_NAME, *_OF_PHRASE, *_OF_TITLE, *_OF_TEXT), hidden_units=12, penalty=14)


def fit(examples: Sequence[Rows], recipe: Recipe) -> Classifier:
    labels = np.concatenate([np.zeros(0, bool), *(rows.labels for rows in examples)])
    if np.bincount(labels, minlength=2).min() < _MIN_OF_EACH_CLASS:
        raise TopicScopeError(
            "There are too few linked articles to learn from. Give some thousands of full articles."
        )
    features = {
        name: np.concatenate([rows.features[name] for rows in examples]).astype(float)
        for name in recipe.features or examples[0].features
    }
    ranges = {name: _rounded(np.quantile(values, [0.001, 0.999])) for name, values in features.items()}
    values = scaled(features, ranges).astype(float)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        if not recipe.hidden_units:
            linear = LogisticRegression(alpha=recipe.penalty, max_iter=500).fit(values, labels)
            return Classifier(ranges, [_rounded(linear.coef_.T)], [_rounded(linear.intercept_)])
        network = MLPClassifier((recipe.hidden_units,), alpha=recipe.penalty, solver="lbfgs", random_state=0)
        network.fit(values, labels)
    return Classifier(ranges, list(map(_rounded, network.coefs_)), list(map(_rounded, network.intercepts_)))


def cross_validate(examples: Sequence[Rows], recipe: Recipe, cut_off: float) -> tuple[float, float]:
    """Precision and recall, with each collection judged by a classifier that was fitted to others."""
    accepted, labels = [], []
    for fold in range(_FOLDS):
        model = fit([rows for number, rows in enumerate(examples) if number % _FOLDS != fold], recipe)
        for rows in examples[fold::_FOLDS]:
            accepted += (model.probabilities(rows.features) >= cut_off).tolist()
            labels += rows.labels.tolist()
    right = np.count_nonzero(np.logical_and(accepted, labels))
    return right / max(sum(accepted), 1), right / max(sum(labels), 1)


def _rounded(values: Floats) -> list:
    return values.round(4).tolist()
