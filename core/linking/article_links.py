"""Which phrases are linked to an article: the likeliest sense of each, if it fits the papers."""

from collections.abc import Mapping

import numpy as np

from ..wikipedia.provider import Encyclopedia, Ids
from .classifiers import Weights, log_odds
from .disambiguation import Candidates, find_candidates
from .places import best_of_each
from .sense_fit import text_features
from .terms import Terms

MIN_FIT = 0.5


def link_articles(
    terms: Terms, encyclopedia: Encyclopedia, weights: Weights, field: Mapping[int, float]
) -> Ids:
    """The article of each phrase, or -1."""
    article = np.full(terms.phrases.count, -1)
    if (senses := likeliest_senses(terms, encyclopedia, weights, field)) is not None:
        fit = (weights.fit if encyclopedia.article_count else weights.fit_without_links).probabilities(
            senses.features
        )
        best = best_of_each(senses.phrase, fit)
        best = best[fit[best] >= MIN_FIT]
        article[senses.phrase[best]] = senses.article[best]
    return article


def likeliest_senses(
    terms: Terms, encyclopedia: Encyclopedia, weights: Weights, field: Mapping[int, float]
) -> Candidates | None:
    """With all that is known of their fit. Without counts of links there is no likeliest, and all stay."""
    senses = find_candidates(terms.phrases, terms.probability, encyclopedia, field)
    if senses is None:
        return None
    probability = weights.disambiguator.probabilities(senses.features)
    if encyclopedia.article_count:
        best = best_of_each(senses.phrase, probability)
        senses, probability = senses.rows(best), probability[best]
    phrase = senses.phrase
    features = {
        **{name: values[phrase] for name, values in terms.features.items()},
        **senses.features,
        **text_features(terms.phrases, phrase, senses.article, encyclopedia),
        "sense_odds": log_odds(probability),
        "term_odds": log_odds(terms.probability[phrase]),
        "is_known_by_abbreviation": terms.phrases.is_known_by_abbreviation[phrase],
    }
    return Candidates(phrase, senses.article, features)
