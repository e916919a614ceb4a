"""Reading each abbreviation as its long form, whatever Wikipedia takes it for."""

import numpy as np

from ..text.tokens import Tokens
from ..wikipedia.provider import Encyclopedia, Ids, Matches
from .abbreviations import Abbreviations
from .places import best_of_each, join, position_in, relabel, span_keys, spellings, take, within

_SHORTEST_TITLE = 4


def through_abbreviations(
    tokens: Tokens, matches: Matches, abbreviations: Abbreviations, encyclopedia: Encyclopedia
) -> tuple[Matches, Ids]:
    """The matches with each short form standing for its long form's phrase, and those phrases."""
    definitions, uses, size = abbreviations.definitions, abbreviations.uses, abbreviations.count
    if not size:
        return matches, uses.phrase
    spelled_out = _phrases_at(tokens, matches, definitions, size)
    of_family = np.full(size, -1)
    np.maximum.at(of_family, abbreviations.family, spelled_out)
    phrase = np.where(spelled_out >= 0, spelled_out, of_family[abbreviations.family])
    unknown = take(uses, phrase[uses.phrase] < 0)
    phrase = np.where(phrase >= 0, phrase, _particular(tokens, matches, unknown, size, encyclopedia))
    others = take(matches, ~within(matches, uses, len(tokens.word)))
    borrowing = take(definitions, spelled_out[definitions.phrase] < 0)
    return join(others, relabel(join(uses, borrowing), phrase)), phrase


def _particular(
    tokens: Tokens, matches: Matches, uses: Matches, size: int, encyclopedia: Encyclopedia
) -> Ids:
    """The phrases of the short forms that are too particular to mean anything else, or -1.

    They have several words, as COVID-19, or are an article's title to the letter, as CUDA.
    """
    phrase = _phrases_at(tokens, matches, uses, size)
    known = take(uses, phrase[uses.phrase] >= 0)
    examples = take(
        known,
        best_of_each(
            known.phrase, tokens.start[known.first] - tokens.end[known.first], tokens.capitals[known.first]
        ),
    )
    senses = encyclopedia.senses(phrase[examples.phrase])
    titles = set(encyclopedia.titles(senses.article[senses.is_title]))
    is_title = [len(short) >= _SHORTEST_TITLE and short in titles for short in spellings(tokens, examples)]
    phrase[examples.phrase[(examples.length == 1) & ~np.array(is_title, bool)]] = -1
    return phrase


def _phrases_at(tokens: Tokens, matches: Matches, places: Matches, size: int) -> Ids:
    """For each phrase of `places`, the match that stands at exactly one of its places, or -1."""
    is_start = np.zeros(len(tokens.word), bool)
    is_start[places.first] = True
    starting = take(matches, is_start[matches.first])
    starting = take(starting, np.argsort(span_keys(starting)))
    row = position_in(span_keys(starting), span_keys(places))
    phrase = np.full(size, -1)
    np.maximum.at(phrase, places.phrase[row >= 0], starting.phrase[row[row >= 0]])
    return phrase
