"""Linking to articles, after Milne and Witten (2008): choose each phrase's sense, then whether to link it."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..text.tokens import Tokens
from ..wikipedia.provider import Encyclopedia, Ids, Matches
from .abbreviations import Abbreviations
from .candidates import Candidates, Floats, find_candidates
from .classifiers import Classifier, Features, Weights
from .features import phrase_features, sense_features
from .places import NOWHERE, best_of_each, renumber, take, within_longer
from .usage import measure_usage
from .vocabulary import Grammar


@dataclass(frozen=True)
class Evidence:
    candidates: Candidates
    of_senses: Features
    of_phrases: Features


@dataclass(frozen=True)
class Linked:
    """Places of topics. `places.phrase` is a position in the other two."""

    places: Matches
    titles: list[str]
    confidence: Floats


NOTHING = Linked(NOWHERE, [], np.zeros(0))


def link_articles(
    tokens: Tokens,
    grammar: Grammar,
    abbreviations: Abbreviations,
    encyclopedia: Encyclopedia,
    weights: Weights,
    field: Mapping[int, float],
) -> Linked:
    evidence = gather_evidence(tokens, grammar, abbreviations, encyclopedia, field)
    if evidence is None:
        return NOTHING
    articles, features = disambiguate(evidence, weights.disambiguator)
    confidence = weights.detector.probabilities(features)
    places = evidence.candidates.places
    places = take(places, (confidence >= weights.threshold)[places.phrase])
    places, kept = renumber(take(places, ~within_longer(places, places, len(tokens.word))))
    return Linked(places, encyclopedia.titles(articles[kept]), confidence[kept])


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
