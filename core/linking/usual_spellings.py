"""Which of a phrase's spellings names it, and by which the encyclopedia knows it."""

from typing import NamedTuple

import numpy as np

from ..text.grouping import group
from ..text.tokens import Keys, Tokens, extend
from ..text.words import singular
from ..wikipedia.provider import Ids, Matches
from .abbreviations import DISTINCTIVE_LETTERS
from .places import Flags, best_of_each, last, phrases_at, take

_SAMPLED_PAPERS = 30
# How much a use counts in a spelling that makes a poorer name.
_PLURAL = _CAPITALISED = _IN_TITLE = 0.15
_ABBREVIATED, _HYPHENATED = 0.4, 0.6


class UsualSpellings(NamedTuple):
    """Each has one row per phrase."""

    examples: Matches
    entry: Ids
    """Its number among the encyclopedia's phrases, or -1."""
    is_known_by_abbreviation: Flags


def usual_spellings(
    tokens: Tokens, places: Matches, is_short: Flags, papers: Ids, known: Matches
) -> UsualSpellings:
    """`papers` has a count for each phrase, and `known` holds the places of the encyclopedia's phrases."""
    rank = tokens.text_ranks.take(tokens.text.take(places.first))
    rows = _sample(places, is_short, rank, papers, len(tokens.texts))
    places, is_short = take(places, rows), is_short[rows]
    spelling = group(places.phrase.astype(np.int64) << 20 | _looks(tokens, places).view(np.int64))[1]
    chosen = np.zeros(spelling.max(initial=-1) + 1, np.int64)
    np.maximum.at(chosen, spelling, rank.take(rows) << 32 | np.arange(len(rows)))
    examples, is_short = take(places, chosen & 0xFFFFFFFF), is_short[chosen & 0xFFFFFFFF]

    head = last(examples)
    heads, word = group(tokens.word[head])
    is_plural = np.array([singular(one := tokens.vocabulary[at]) != one for at in heads.tolist()], bool)[word]
    merit = np.bincount(spelling).astype(float)
    merit[is_plural] *= _PLURAL
    merit[tokens.capitals[head] > 0] *= _CAPITALISED
    merit[tokens.in_title[head]] *= _IN_TITLE
    merit[is_short] *= _ABBREVIATED
    merit[tokens.hyphenated[head]] *= _HYPHENATED

    entry = phrases_at(known, examples, len(tokens.word))
    # What Wikipedia means by two or three capitals says nothing about the papers' abbreviation.
    entry[is_short & (tokens.end[head] - tokens.start[examples.first] < DISTINCTIVE_LETTERS)] = -1
    trust = (entry >= 0) * (2 - (is_short & (examples.length == 1)))
    best_known = best_of_each(examples.phrase, trust * (merit.max(initial=0) + 1) + merit)
    return UsualSpellings(
        take(examples, best_of_each(examples.phrase, merit)), entry[best_known], is_short[best_known]
    )


def _sample(places: Matches, is_short: Flags, rank: Ids, papers: Ids, paper_count: int) -> Ids:
    """The rows in the first papers by rank: enough of each phrase's, and all where it is seldom spelled out."""
    spelled_out = np.bincount(places.phrase, minlength=len(papers)) - np.bincount(
        places.phrase[is_short], minlength=len(papers)
    )
    last_rank = _SAMPLED_PAPERS * paper_count // np.minimum(papers, spelled_out).clip(min=1)
    is_sampled = rank < last_rank.take(places.phrase)
    is_missed = np.bincount(places.phrase.compress(is_sampled), minlength=len(papers)) == 0
    return np.flatnonzero(is_sampled | is_missed.take(places.phrase) if is_missed.any() else is_sampled)


def _looks(tokens: Tokens, places: Matches) -> Keys:
    """Twenty bits that are equal for the places of a phrase that are written alike."""
    first, head = places.first, last(places)
    letters = tokens.end.take(head) - tokens.start.take(first)
    traits = (
        tokens.word.take(head),
        tokens.capitals.take(head) > 0,
        tokens.hyphenated.take(head),
        tokens.in_title.take(head),
    )
    look = (2 * tokens.word.take(first) + (tokens.capitals.take(first) > 0)).astype(np.uint64)
    for trait in (letters, *traits, np.zeros(1)):  # the last round spreads the last trait over all bits
        look = extend(look, trait.astype(np.uint64))
    return look >> np.uint64(44)
