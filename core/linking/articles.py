"""Linking to articles, after Milne and Witten (2008): choose each phrase's sense, then whether to link it."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..text.tokens import Tokens
from ..wikipedia.provider import Encyclopedia, Ids, Matches
from .abbreviations import Abbreviations
from .candidates import Candidates, Floats, find_candidates
from .classifiers import Classifier, Features, Weights
from .doubts import is_acronym, is_doubtful, is_not_a_subject
from .features import phrase_features, sense_features
from .places import NOWHERE, Flags, best_of_each, relabel, take, within_longer
from .usage import measure_usage
from .vocabulary import Grammar


@dataclass(frozen=True)
class Evidence:
    candidates: Candidates
    papers: Ids
    """How many use each phrase."""
    of_senses: Features
    of_phrases: Features


@dataclass(frozen=True)
class Linked:
    """Places of topics. `places.phrase` is a position in the other two."""

    places: Matches
    titles: list[str]
    confidence: Floats


@dataclass(frozen=True)
class Articles(Linked):
    is_name: Flags
    """Whether the phrase is the article's title or a redirect."""
    common: Matches
    """The places of phrases that are common in the encyclopedia, linked or not."""


NOTHING = Articles(NOWHERE, [], np.zeros(0), np.zeros(0, bool), NOWHERE)
_COMMON_SHARE = 0.001
_LEAST_COMMON = 10


def link_articles(
    tokens: Tokens,
    grammar: Grammar,
    abbreviations: Abbreviations,
    encyclopedia: Encyclopedia,
    weights: Weights,
    field: Mapping[int, float],
) -> Articles:
    evidence = gather_evidence(tokens, grammar, abbreviations, encyclopedia, field)
    if evidence is None:
        return NOTHING
    articles, features = disambiguate(evidence, weights.disambiguator)
    confidence = weights.detector.probabilities(features)
    is_name = features["is_title"] | features["is_redirect"]
    is_variant = features["is_bare_title"] | (features["is_one_word"] < 1)
    name, variant, word = weights.thresholds
    threshold = np.select([is_name, is_variant], [name, variant], word)
    doubtful = is_doubtful(features, confidence, evidence.papers, len(tokens.texts))
    chosen = np.flatnonzero((confidence >= threshold) & ~doubtful)
    titles = encyclopedia.titles(articles[chosen])
    is_capitalised = (features["capitalised"] + features["is_acronym"] > 0.5)[chosen]
    is_subject = ~is_not_a_subject(articles[chosen], titles, is_capitalised, encyclopedia)
    is_subject &= ~(
        is_acronym(titles)
        & (features["is_one_word"] > 0.5)[chosen]
        & ~is_capitalised
        & ~features["is_abbreviated"][chosen]
    )
    number = np.full(len(articles), -1)
    number[chosen[is_subject]] = np.flatnonzero(is_subject)
    candidates = evidence.candidates
    places = relabel(candidates.places, number)
    places = _longest(places, is_name[chosen], len(tokens.word))
    is_common = candidates.seen >= max(_COMMON_SHARE * encyclopedia.article_count, _LEAST_COMMON)
    return Articles(
        places,
        titles,
        confidence[chosen],
        is_name[chosen],
        take(candidates.places, is_common[candidates.places.phrase]),
    )


def _longest(places: Matches, is_name: Flags, token_count: int) -> Matches:
    """The longer of two nested places wins, unless only the shorter is a name of several words.

    Editors link "hierarchical clustering algorithm" to all sorts of pages.
    """
    is_term = is_name[places.phrase] & (places.length > 1)
    in_term = within_longer(places, take(places, is_term), token_count)
    return take(places, ~np.where(is_term, in_term, within_longer(places, places, token_count)))


def gather_evidence(
    tokens: Tokens,
    grammar: Grammar,
    abbreviations: Abbreviations,
    encyclopedia: Encyclopedia,
    field: Mapping[int, float],
) -> Evidence | None:
    """None where the encyclopedia knows no phrase of the texts."""
    candidates = find_candidates(tokens, grammar, abbreviations, encyclopedia)
    if not candidates.count:
        return None
    usage = measure_usage(tokens, grammar, candidates.places, candidates.count)
    return Evidence(
        candidates,
        usage.papers,
        sense_features(candidates, usage, encyclopedia, field),
        phrase_features(tokens, grammar, candidates, usage),
    )


def disambiguate(evidence: Evidence, disambiguator: Classifier) -> tuple[Ids, Features]:
    """The likeliest article of each phrase, and all that the detector knows about the pair."""
    senses = evidence.candidates.senses
    probability = disambiguator.probabilities(evidence.of_senses)
    best = best_of_each(senses.phrase, probability)
    chosen = {name: values[best] for name, values in evidence.of_senses.items()}
    return senses.article[best], {**evidence.of_phrases, **chosen, "sense_probability": probability[best]}
