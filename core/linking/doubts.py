"""Reasons not to make a link that the detector would make. Wikipedia's own prose cannot teach them."""

import re

import numpy as np

from ..wikipedia.provider import Encyclopedia, Ids
from .classifiers import Features
from .places import Flags

_WORKS = "album|band|book|comic|film|game|magazine|musical|novel|opera|painting|play|poem|series|single|song"
_WORK_TITLE = re.compile(rf"\((?:[^()]* )?(?:{_WORKS}|EP|episode)\)$")
_WORK_CATEGORY = re.compile(
    rf"\d{{4}}s? .*\b(?:{_WORKS}|EP|debut|work)s$|.*\b(?:songs|albums|films|musical groups)\b"
)
_LIST_TITLE = re.compile(r"(?:Lists?|Index|Glossary|Outline|Timeline|Comparison) of ")
_LEAST_CLOSED = 0.1
_LEAST_FREQUENT, _FREQUENT_SHARE = 4, 0.03
# Relatedness, as a share of what is usual among the context's own articles.
_UNRELATED, _LOOSELY_TIED, _CLOSELY_TIED = np.log([0.1, 0.5, 1.5])


def is_adjective(features: Features) -> Flags:
    """A word that nearly always qualifies another: "robust" is not Robust statistics."""
    return (
        (features["is_one_word"] > 0.5)
        & ~features["is_title"]
        & (features["closed"] < _LEAST_CLOSED)
        & (features["is_acronym"] < 0.5)
    )


def is_stranger(features: Features) -> Flags:
    """An article that is filed somewhere, and that neither categories nor links tie to the context."""
    ties = np.max(
        [features["shared_links"], features["shared_categories"], features["links_from_context"]], axis=0
    )
    return features["has_categories"] & (ties < _UNRELATED)


def is_unsupported(features: Features, papers: Ids, paper_count: int) -> Flags:
    """A guess at a phrase that many papers use, though the rest of what they say hardly touches the article.

    Were "negative selection" the immunologist's, the papers would name its neighbours too.
    """
    is_sure_name = features["is_title"] | (features["is_redirect"] & (features["is_one_word"] < 1))
    is_guess = ~is_sure_name & ~features["is_abbreviated"] & (features["is_acronym"] < 0.5)
    is_frequent = papers >= max(_LEAST_FREQUENT, _FREQUENT_SHARE * paper_count)
    by_links = np.maximum(features["shared_links"], features["links_from_context"])
    return (
        is_guess & is_frequent & (by_links < _LOOSELY_TIED) & (features["shared_categories"] < _CLOSELY_TIED)
    )


def is_not_a_subject(
    articles: Ids, titles: list[str], is_capitalised: Flags, encyclopedia: Encyclopedia
) -> Flags:
    """A list, or a song, film or other work whose title the papers write as ordinary words."""
    parents = encyclopedia.categories(articles)
    categories, column = np.unique(parents.indices, return_inverse=True)
    of_works = np.array([bool(_WORK_CATEGORY.match(name)) for name in encyclopedia.titles(categories)], bool)
    rows = np.repeat(np.arange(len(articles)), np.diff(parents.indptr))
    is_work = np.bincount(rows[of_works[column]], minlength=len(articles)) > 0
    is_work |= np.array([bool(_WORK_TITLE.search(title)) for title in titles], bool)
    return (is_work & ~is_capitalised) | np.array([bool(_LIST_TITLE.match(title)) for title in titles], bool)
