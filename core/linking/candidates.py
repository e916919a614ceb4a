"""The phrases of a collection that the encyclopedia knows, and what each can mean."""

from dataclasses import dataclass, fields, replace

import numpy as np
from numpy.typing import NDArray

from ..text.tokens import Tokens
from ..text.words import word_key
from ..wikipedia.provider import Encyclopedia, Ids, Matches, Senses
from .abbreviations import Abbreviations
from .places import Flags, position_in, renumber, take, total, within
from .short_forms import through_abbreviations
from .vocabulary import Grammar, Kind

Floats = NDArray[np.floating]

_LEAST_LINK_PROBABILITY = 0.002
_FIRM_LINK_PROBABILITY = 0.15
_LEAST_COMMONNESS = 0.02
_MOST_SENSES = 30
_LONGEST_WORDLIKE_ACRONYM = 3


@dataclass(frozen=True)
class Candidates:
    """Phrases are numbered from 0, and each has at least one place and one sense."""

    places: Matches
    senses: Senses
    linked: Floats
    seen: Floats
    is_abbreviated: Flags

    @property
    def count(self) -> int:
        return len(self.linked)

    @property
    def commonness(self) -> Floats:
        """For each sense, its share of the phrase's links. Being named by the phrase counts as a link."""
        senses = self.senses
        named = senses.is_title | senses.is_redirect
        prior = np.where(named, 1, 0.2)
        known = np.maximum(self.linked, np.bincount(senses.phrase, senses.links, self.count))
        return (senses.links + prior) / (known + np.bincount(senses.phrase, prior).clip(min=1))[senses.phrase]


def link_probability(linked: Floats, seen: Floats) -> Floats:
    """The share of the articles with a phrase that link it, drawn to a quarter where they are few."""
    return (linked + 0.5) / (np.maximum(seen, linked) + 2)


def find_candidates(
    tokens: Tokens, grammar: Grammar, abbreviations: Abbreviations, encyclopedia: Encyclopedia
) -> Candidates:
    matches = encyclopedia.find_phrases(tokens)
    matches = take(matches, _says_something(tokens, grammar, matches))
    matches, abbreviated = through_abbreviations(tokens, matches, abbreviations, encyclopedia)
    places, phrases = renumber(matches)
    linked, seen = encyclopedia.phrase_counts(phrases)
    is_everyday = np.zeros(len(phrases), bool)
    is_everyday[places.phrase] = (places.length == 1) & (grammar.kind[places.first] <= Kind.GENERAL)
    senses = _plausible(encyclopedia.senses(phrases), linked, is_everyday)

    probability = link_probability(linked, seen) * (np.bincount(senses.phrase, minlength=len(phrases)) > 0)
    firm = take(places, (places.length > 1) & (probability >= _FIRM_LINK_PROBABILITY)[places.phrase])
    places = take(places, (probability >= _LEAST_LINK_PROBABILITY)[places.phrase])
    places, kept = renumber(take(places, (places.length > 1) | ~within(places, firm, len(tokens.word))))
    number = position_in(kept, senses.phrase)
    senses = replace(rows_of(senses, number >= 0), phrase=number[number >= 0])
    return Candidates(places, senses, linked[kept], seen[kept], np.isin(phrases[kept], abbreviated))


def rows_of(senses: Senses, rows: Ids | Flags) -> Senses:
    return Senses(*(getattr(senses, field.name)[rows] for field in fields(Senses)))


def _says_something(tokens: Tokens, grammar: Grammar, matches: Matches) -> Flags:
    """Wikipedia has an article called almost anything, "State of the art" and "Large numbers" included."""
    size = tokens.end - tokens.start
    is_acronym = (tokens.capitals > 1) & (size <= _LONGEST_WORDLIKE_ACRONYM)  # WHO, but not RESULTS
    # In another language, an ordinary word is seldom the English word that it looks like.
    is_content = (grammar.kind > Kind.NUMBER) & (size > 1) & (grammar.in_english | (tokens.capitals > 0))
    starts_with_the = tokens.key[matches.first] == word_key("the")
    return (total(is_content | is_acronym, matches) > 0) & ~starts_with_the


def _plausible(senses: Senses, linked: Floats, is_everyday: Flags) -> Senses:
    """The senses that a phrase names, however rare, and the common ones that editors link it to.

    An everyday word has only the former: editors link "structure" to whatever they mean by it just then.
    """
    rank = np.arange(len(senses.phrase)) - np.searchsorted(senses.phrase, senses.phrase)
    is_named = senses.is_title | senses.is_redirect | senses.is_bare_title | (senses.links == 0)
    is_common = (senses.links >= _LEAST_COMMONNESS * linked[senses.phrase]) & ~is_everyday[senses.phrase]
    return rows_of(senses, (is_named | is_common) & ((rank < _MOST_SENSES) | senses.is_title))
