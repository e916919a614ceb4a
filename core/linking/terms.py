"""A collection's own terms: the recurring noun phrases that the fitted model takes for real terms."""

from dataclasses import dataclass

import numpy as np

from ..text.tokens import Keys, Tokens, tokenize
from ..wikipedia.provider import Ids, Matches
from .classifiers import Classifier, Features, shipped_weights
from .grammar import WordClass, class_of
from .noun_phrases import NounPhrases, find_noun_phrases
from .places import NOWHERE, Flags, Floats, last, position_in, ranges
from .spelling_keys import keys_of_names
from .term_features import term_features
from .term_names import name_phrases

# Low, since a map weighs the probability itself. It keeps nearly all labelled terms.
MIN_TERM_PROBABILITY = 0.15
LIKELY_TERM = 0.5
_FEW_PAPERS = 20


@dataclass(frozen=True)
class Terms:
    """The features and the probability have a row for every phrase."""

    phrases: NounPhrases
    features: Features
    probability: Floats
    chosen: Ids


def find_terms(
    tokens: Tokens, model: Classifier, query: str = "", known: Matches = NOWHERE, wanted: Keys | None = None
) -> Terms:
    """What the user searched for is a term wherever two papers use it."""
    searched = _searched_keys(query)
    phrases = find_noun_phrases(tokens, known, searched if wanted is None else wanted)
    features = term_features(phrases)
    probability = model.probabilities(features)
    is_term = _are_terms(phrases, probability)
    is_term |= np.isin(phrases.keys, searched) & (phrases.papers >= min(len(tokens.texts), 2))
    return Terms(phrases, features, probability, np.flatnonzero(is_term))


def ranked_terms(tokens: Tokens, query: str = "") -> list[str]:
    """The names of a collection's terms as the papers spell them, those most worth looking up first.

    In a few papers, a term need not recur.
    """
    min_uses = 1 if len(tokens.texts) <= _FEW_PAPERS else 2
    phrases = find_noun_phrases(tokens, min_uses=min_uses)
    probability = shipped_weights().term.probabilities(term_features(phrases))
    merit = probability**2 * (phrases.papers + 2 * phrases.stressing_papers)
    merit[np.isin(phrases.keys, _searched_keys(query))] = np.inf
    chosen = np.flatnonzero(_is_well_formed(phrases) & (probability >= MIN_TERM_PROBABILITY) & phrases.recurs)
    return name_phrases(phrases, chosen[np.argsort(-merit[chosen], kind="stable")])


def _are_terms(phrases: NounPhrases, probability: Floats) -> Flags:
    """One that stands nowhere but inside one longer term is a fragment of it, as "vector machine" is."""
    is_term = phrases.recurs & _is_well_formed(phrases) & (probability >= MIN_TERM_PROBABILITY)
    holders = np.flatnonzero(is_term & (probability >= LIKELY_TERM) & (phrases.examples.length > 1))
    first, length = phrases.examples.first[holders], phrases.examples.length[holders]
    for size in range(1, length.max(initial=0)):
        longer = np.flatnonzero(length > size)
        offset = ranges(np.zeros(len(longer), np.intp), length[longer] - size + 1)
        row = longer.repeat(length[longer] - size + 1)
        part = position_in(phrases.keys, phrases.spelling.of(first[row] + offset, size))
        is_term[
            part[
                (part >= 0)
                & (phrases.uses[part] <= phrases.spelled_uses[holders[row]])
                & (part != holders[row])
            ]
        ] = False
    return is_term


def _is_well_formed(phrases: NounPhrases) -> Flags:
    """Wikipedia's anchors need not be: "in patients" is one."""
    first, grammar = phrases.examples.first, phrases.grammar
    opens = (grammar.word_class[first] > WordClass.VERB) | (grammar.after[first] == WordClass.HYPHEN)
    return opens & (grammar.word_class[last(phrases.examples)] > WordClass.VERB)


def _searched_keys(query: str) -> Keys:
    return keys_of_names([_subject_of(query)]) if query else np.zeros(0, np.uint64)


def _subject_of(query: str) -> str:
    """The query without the words at its ends that name nothing.

    >>> _subject_of("a survey of graph clustering methods")
    'graph clustering'
    """
    tokens = tokenize([query])
    named = np.flatnonzero([class_of(tokens.vocabulary[word]) > WordClass.ACADEMIC for word in tokens.word])
    return query[tokens.start[named[0]] : tokens.end[named[-1]]] if len(named) else ""
