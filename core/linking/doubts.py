"""Reasons not to make a link that the detector would make. Wikipedia's own prose cannot teach them."""

import re

import numpy as np

from ..text.grouping import group
from ..wikipedia.provider import Encyclopedia, Ids
from .candidates import Floats
from .classifiers import Features
from .places import Flags

_WORKS = "album|band|book|comic|film|game|magazine|musical|novel|opera|painting|play|poem|series|single|song"
_WORK_TITLE = re.compile(rf"\((?:[^()]* )?(?:{_WORKS}|EP|episode)\)$")
_WORK_CATEGORY = re.compile(
    rf"\d{{4}}s? .*\b(?:{_WORKS}|EP|debut|work)s$|.* (?:songs|albums|films|musical groups)\b"
)
_LIST_TITLE = re.compile(r"(?:Lists?|Index|Glossary|Outline|Timeline|Comparison) of ")
_SELDOM_CLOSED, _MOSTLY_QUALIFYING = 0.1, 0.35
_LIKELY, _SURE = 0.5, 0.7
_LEAST_FREQUENT, _FREQUENT_SHARE = 4, 0.03
# Relatedness, as a share of what is usual among the context's own articles.
_UNRELATED, _HARDLY_TIED, _LOOSELY_TIED, _TIED, _CLOSELY_TIED = np.log([0.1, 0.25, 0.5, 1, 1.5])


def is_doubtful(features: Features, confidence: Floats, papers: Ids, paper_count: int) -> Flags:
    """Each array has one entry per phrase. `papers` is how many use it."""
    is_frequent = papers >= max(_LEAST_FREQUENT, _FREQUENT_SHARE * paper_count)
    is_habit = papers >= _LEAST_FREQUENT - 1  # one paper that says "air flow" does not make air an adjective
    is_out_of_place = (is_figurative(features) & is_habit) | (is_homonym(features) & is_frequent)
    return (
        (is_adjective(features) & (is_habit | (features["is_everyday"] > 0.5)))
        | is_verb(features)
        | (is_stranger(features) & ~(features["is_title"] & (confidence >= _LIKELY)))
        | (is_unsupported(features) & is_frequent)
        | (is_out_of_place & (confidence < _SURE))
    )


def is_adjective(features: Features) -> Flags:
    """A word that nearly always qualifies another, or an everyday one that mostly does.

    "Robust" is not Robust statistics, nor "continuous" a Continuous function.
    """
    is_everyday = (features["is_everyday"] > 0.5) & ~features["is_bare_title"]
    least_closed = np.where(is_everyday, 0.5, _SELDOM_CLOSED)
    return _is_plain_word(features) & ~features["is_title"] & (features["closed"] < least_closed)


def is_verb(features: Features) -> Flags:
    """An everyday word that mostly stands where verbs do: what "can lead to" something is not Lead."""
    return _is_plain_word(features) & (features["is_everyday"] > 0.5) & (features["as_verb"] > 0.5)


def is_figurative(features: Features) -> Flags:
    """A qualifier whose article lies outside the field: "high-fidelity" pictures are not about sound."""
    is_literal = features["is_title"] & ((features["is_everyday"] < 0.5) | (features["is_one_word"] > 0.5))
    is_qualifier = (features["closed"] < _MOSTLY_QUALIFYING) & (
        _is_plain_word(features) | (features["hyphenated"] > 0.5)
    )
    return is_qualifier & ~is_literal & (_by_links(features) < _TIED)


def is_stranger(features: Features) -> Flags:
    """An article that is filed somewhere, and that neither categories nor links tie to the context."""
    return features["has_categories"] & (_ties(features) < _UNRELATED)


def is_homonym(features: Features) -> Flags:
    """A word whose article is hardly tied to the context, as "distillation" in papers on language models."""
    return (features["is_one_word"] > 0.5) & ~features["is_abbreviated"] & (_ties(features) < _HARDLY_TIED)


def is_unsupported(features: Features) -> Flags:
    """A guess at a phrase, though the rest of what the papers say hardly touches the article.

    Were "negative selection" the immunologist's, the papers would name its neighbours too.
    """
    is_sure_name = features["is_title"] | (features["is_redirect"] & (features["is_one_word"] < 1))
    is_guess = ~is_sure_name & ~features["is_abbreviated"] & (features["is_acronym"] < 0.5)
    return is_guess & (_by_links(features) < _LOOSELY_TIED) & (features["shared_categories"] < _CLOSELY_TIED)


def _is_plain_word(features: Features) -> Flags:
    return (features["is_one_word"] > 0.5) & (features["is_acronym"] < 0.5) & ~features["is_abbreviated"]


def _by_links(features: Features) -> Floats:
    return np.maximum(features["shared_links"], features["links_from_context"])


def _ties(features: Features) -> Floats:
    return np.maximum(_by_links(features), features["shared_categories"])


def is_acronym(titles: list[str]) -> Flags:
    """Titles that a word in lower case does not mean: plants have roots, and physicists have ROOT."""
    return np.array([title.isupper() and title.isalpha() for title in titles], bool)


def is_not_a_subject(
    articles: Ids, titles: list[str], is_capitalised: Flags, encyclopedia: Encyclopedia
) -> Flags:
    """A list, or a song, film or other work whose title the papers write as ordinary words."""
    written_plainly = np.flatnonzero(~is_capitalised)
    parents = encyclopedia.categories(articles[written_plainly])
    categories, column = group(parents.indices)
    of_works = np.array([bool(_WORK_CATEGORY.match(name)) for name in encyclopedia.titles(categories)], bool)
    rows = np.repeat(written_plainly, np.diff(parents.indptr))
    is_work = np.bincount(rows[of_works[column]], minlength=len(articles)) > 0
    is_work |= np.array([title[-1] == ")" and bool(_WORK_TITLE.search(title)) for title in titles], bool)
    return (is_work & ~is_capitalised) | np.array([bool(_LIST_TITLE.match(title)) for title in titles], bool)
