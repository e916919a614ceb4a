"""The articles that each phrase can mean, and the likeliest of them, after Milne and Witten (2008)."""

from collections.abc import Mapping
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray

from ..text.grouping import group
from ..wikipedia.provider import Encyclopedia, Ids, Senses
from .classifiers import Features
from .noun_phrases import NounPhrases
from .places import Flags, Floats, take, within_longer
from .relatedness import relatedness

_MIN_LINK_PROBABILITY = 0.002
_FIRM_LINK_PROBABILITY = 0.15
_MIN_COMMONNESS = 0.02
_MAX_SENSES = 30


@dataclass(frozen=True)
class Candidates:
    """One row per pair of a phrase and an article, grouped by phrase."""

    phrase: Ids
    article: Ids
    features: Features

    @property
    def is_named(self) -> Flags:
        """Whether the phrase is the article's title, with or without its bracket, or a redirect."""
        return self.features["is_title"] | self.features["is_redirect"] | self.features["is_bare_title"]

    def rows(self, chosen: Ids | Flags) -> Candidates:
        features = {name: values[chosen] for name, values in self.features.items()}
        return Candidates(self.phrase[chosen], self.article[chosen], features)


def link_probability(linked: Floats, seen: Floats) -> Floats:
    """The share of the articles with a phrase that link it, drawn to a quarter where they are few."""
    return (linked + 0.5) / (np.maximum(seen, linked) + 2)


def find_candidates(
    phrases: NounPhrases, term_probability: Floats, encyclopedia: Encyclopedia, field: Mapping[int, float]
) -> Candidates | None:
    """The context is every sense, by how sure and how frequent it is, and the articles of the `field`."""
    known = np.flatnonzero(phrases.entry >= 0)
    linked, seen = encyclopedia.phrase_counts(phrases.entry[known])
    probability = link_probability(linked, seen)
    free = _share_outside_names(phrases, known[probability >= _FIRM_LINK_PROBABILITY])[known]
    is_worth = (probability >= _MIN_LINK_PROBABILITY) & ((free > 0) | phrases.recurs[known])
    known, linked, probability, free = (
        known[is_worth],
        linked[is_worth],
        probability[is_worth],
        free[is_worth],
    )
    senses = _plausible(encyclopedia.senses(phrases.entry[known]), linked)
    if not len(senses.phrase):
        return None

    commonness, papers = _commonness(senses, linked), (phrases.papers[known] ** 0.75)[senses.phrase]
    articles, row = group(np.concatenate([senses.article, np.fromiter(field, np.intp, len(field))]))
    sureness = (probability * free * (0.5 + term_probability[known]))[senses.phrase] * papers * commonness**2
    weights = np.bincount(row, np.concatenate([sureness, list(field.values())]), len(articles)).astype(float)
    row = row[: len(commonness)]
    related = {name: values[row] for name, values in relatedness(articles, weights, encyclopedia).items()}
    features: dict[str, NDArray] = {
        "commonness": commonness,
        "log_commonness": np.log(commonness),
        "sense_links": np.log1p(senses.links),
        "is_title": senses.is_title,
        "is_bare_title": senses.is_bare_title,
        "is_redirect": senses.is_redirect,
        "has_title_rival": (np.bincount(senses.phrase, senses.is_title)[senses.phrase] > 0)
        & ~senses.is_title,
        "generality": np.log1p(encyclopedia.in_link_counts(senses.article)),
        "has_categories": np.diff(encyclopedia.categories(senses.article).indptr) > 0,
        # Other phrases for the same article speak for it.
        "support": np.log1p(10 * (weights[row] - sureness).clip(min=0) / papers),
        "link_probability": np.log(probability)[senses.phrase],
        "times_linked": np.log1p(linked)[senses.phrase],
        "outside_names": free[senses.phrase],
        **related,
    }
    for name, values in related.items():
        best = np.full(len(known), -np.inf)
        np.maximum.at(best, senses.phrase, values)
        features[f"{name}_behind_best"] = best[senses.phrase] - values
    return Candidates(known[senses.phrase], senses.article, features)


def _share_outside_names(phrases: NounPhrases, firm: Ids) -> Floats:
    """The share of each phrase's uses that are not inside a longer one that editors mostly link."""
    is_firm = np.bincount(firm, minlength=phrases.count) > 0
    places = take(phrases.places, (phrases.entry >= 0).take(phrases.places.phrase))
    names = take(places, (places.length > 1) & is_firm.take(places.phrase))
    is_outside = ~within_longer(places, names, len(phrases.tokens.word))
    return np.bincount(places.phrase[is_outside], minlength=phrases.count) / phrases.uses


def _commonness(senses: Senses, linked: Floats) -> Floats:
    """For each sense, its share of the phrase's links. Being named by the phrase counts as a link."""
    prior = np.where(senses.is_title | senses.is_redirect, 1, 0.2)
    known = np.maximum(linked, np.bincount(senses.phrase, senses.links, len(linked)))
    return (senses.links + prior) / (known + np.bincount(senses.phrase, prior, len(linked)).clip(min=1))[
        senses.phrase
    ]


def _plausible(senses: Senses, linked: Floats) -> Senses:
    """The senses that a phrase names, however rare, and the common ones that editors link it to."""
    rank = np.arange(len(senses.phrase)) - np.searchsorted(senses.phrase, senses.phrase)
    is_named = senses.is_title | senses.is_redirect | senses.is_bare_title | (senses.links == 0)
    is_common = senses.links >= _MIN_COMMONNESS * linked[senses.phrase]
    kept = (is_named | is_common) & ((rank < _MAX_SENSES) | senses.is_title)
    return Senses(*(getattr(senses, field.name)[kept] for field in fields(Senses)))
