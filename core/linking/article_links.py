"""Which phrases are linked to an article: the likeliest sense of each, if it fits the papers."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ..wikipedia.provider import Encyclopedia, Ids
from .classifiers import Classifier, Features, Weights, log_odds, logistic
from .disambiguation import Candidates, find_candidates
from .paper_samples import sample_papers
from .places import Flags, Floats, best_of_each
from .sense_fit import link_features, text_features, title_features
from .terms import LIKELY_TERM, MIN_TERM_PROBABILITY, Terms

MAX_READ = 400
"""With an index, only this many leading phrases have their articles read and their own papers looked at."""
# Below even odds, because editors leave most true mentions unlinked.
MIN_LINK_ODDS = -2.25
# The fit that is needed grows with the logarithm of the phrase's papers, up to this many.
_MANY_PAPERS = 20
_MIN_FIT_OF_ONE_PAPER, _MIN_FIT_OF_NAME, _MIN_FIT_OF_GUESS = 0.4, 0.6, 0.9
_ORDINARY_ZIPF = 3
# From this many papers on, their usage tells better than Wikipedia's editors whether a phrase is a topic.
_ENOUGH_PAPERS = 6
# Live, a link can only come from one of the field's own leading articles, which is strong evidence.
_WEIGHT_OF_FIELD_LINKS = 2


def link_articles(
    terms: Terms, encyclopedia: Encyclopedia, weights: Weights, field: Mapping[int, float]
) -> Ids:
    """The article of each phrase, or -1. `field` weighs further articles that belong to the context."""
    article = np.full(terms.phrases.count, -1)
    senses = find_candidates(terms.phrases, terms.probability, encyclopedia, field)
    if senses is None:
        return article
    is_topic = terms.probability >= MIN_TERM_PROBABILITY
    if encyclopedia.article_count:
        senses = with_fit_features(likeliest(senses, weights.disambiguator), terms, encyclopedia, MAX_READ)
        fit = weights.fit.probabilities(senses.features)
        is_topic[senses.phrase] &= _is_term(terms)[senses.phrase]
        is_topic[senses.phrase] |= _would_be_linked(senses, fit, terms, weights.detector)
    else:
        senses = with_fit_features(senses, terms, encyclopedia)
        odds = log_odds(weights.fit_without_links.probabilities(senses.features))
        fit = logistic(odds + _WEIGHT_OF_FIELD_LINKS * senses.features["sense_links"])
    fit[_is_namesake(senses.features)] = 0
    best = best_of_each(senses.phrase, fit)
    best = best[(is_topic[senses.phrase] & (fit >= _min_fit(senses, terms)))[best]]
    article[senses.phrase[best]] = senses.article[best]
    return article


def likeliest(senses: Candidates, disambiguator: Classifier) -> Candidates:
    """One sense for each phrase."""
    probability = disambiguator.probabilities(senses.features)
    senses = replace(senses, features={**senses.features, "sense_odds": log_odds(probability)})
    return senses.rows(best_of_each(senses.phrase, probability))


def with_fit_features(
    senses: Candidates, terms: Terms, encyclopedia: Encyclopedia, max_read: int | None = None
) -> Candidates:
    """The costly features are those of the `max_read` leading phrases, and 0 for the others."""
    phrases, phrase = terms.phrases, senses.phrase
    is_read = np.zeros(len(phrase), bool)
    is_read[np.argsort(-(phrases.papers * terms.probability)[phrase], kind="stable")[:max_read]] = True
    features = {
        **{name: values[phrase] for name, values in terms.features.items()},
        **senses.features,
        **title_features(phrases, phrase, encyclopedia.titles(senses.article)),
        "term_odds": log_odds(terms.probability[phrase]),
        "is_known_by_abbreviation": phrases.is_known_by_abbreviation[phrase],
        "is_read": is_read,
    }
    read = senses.rows(is_read)
    sample = sample_papers(phrases, read.phrase)
    costly: Features = {
        **text_features(phrases, sample, read.phrase, read.article, encyclopedia),
        **link_features(phrases, sample, read, senses, encyclopedia),
    }
    for name, values in costly.items():
        features[name] = np.zeros(len(phrase))
        features[name][is_read] = values
    return replace(senses, features=features)


def _is_term(terms: Terms) -> Flags:
    return terms.phrases.recurs & (
        (terms.probability >= LIKELY_TERM) | (terms.phrases.papers >= _ENOUGH_PAPERS)
    )


def _would_be_linked(senses: Candidates, fit: Floats, terms: Terms, detector: Classifier) -> Flags:
    """Wikipedia's prose cannot teach that papers' words for themselves, such as "results", are no topics."""
    odds = log_odds(fit) + log_odds(detector.probabilities(senses.features))
    is_rare = ~terms.phrases.recurs[senses.phrase] | (terms.phrases.papers[senses.phrase] < _ENOUGH_PAPERS)
    return (odds >= MIN_LINK_ODDS) & is_rare & (senses.features["academic_share"] < 1)


def _min_fit(senses: Candidates, terms: Terms) -> Floats:
    """A wrong sense costs more the more papers use the phrase, and the phrase can then stand in for it.

    The most is asked of a guess: an article for an ordinary word, or one that would rename the papers' term.
    """
    features = senses.features
    is_ordinary = (
        features["is_one_word"] & ~features["is_acronym"] & (features["head_ordinariness"] > _ORDINARY_ZIPF)
    )
    of_many = np.where(senses.is_named & ~is_ordinary, _MIN_FIT_OF_NAME, _MIN_FIT_OF_GUESS)
    stakes = np.log(terms.phrases.papers[senses.phrase].clip(max=_MANY_PAPERS)) / np.log(_MANY_PAPERS)
    return _MIN_FIT_OF_ONE_PAPER + stakes * (of_many - _MIN_FIT_OF_ONE_PAPER)


def _is_namesake(features: Features) -> Flags:
    """Ordinary words in lower case do not mean a title that needs capitals: the program ROOT, or a song."""
    return (
        features["is_title"]
        & features["capitals_only_in_title"]
        & (features["head_ordinariness"] > _ORDINARY_ZIPF)
    )
