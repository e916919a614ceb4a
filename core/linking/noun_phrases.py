"""The candidates for a collection's topics: runs of words that recur, and those that Wikipedia knows."""

from dataclasses import dataclass
from functools import cached_property
from math import sqrt

import numpy as np

from ..text.grouping import group, tally
from ..text.tokens import Keys, Tokens
from ..wikipedia.provider import Ids, Matches
from .grammar import Grammar, parse
from .places import NOWHERE, Flags
from .runs import find_runs
from .spelling_keys import SpellingKeys
from .usual_spellings import usual_spellings


@dataclass(frozen=True)
class NounPhrases:
    """A phrase holds all spellings of some words. Phrases are numbered in the order of their keys."""

    tokens: Tokens
    grammar: Grammar
    spelling: SpellingKeys
    keys: Keys
    places: Matches
    """Nested and overlapping ones included."""
    is_short: Flags
    """For each place, whether it is an abbreviation of the phrase."""
    examples: Matches
    """For each phrase, a place of its usual spelling."""
    entry: Ids
    """For each phrase, its number among the encyclopedia's phrases, or -1."""
    is_known_by_abbreviation: Flags
    uses: Ids
    papers: Ids
    stressing_papers: Ids
    """Those that repeat it or have it in their title."""
    recurs: Flags

    @property
    def count(self) -> int:
        return len(self.keys)

    @cached_property
    def spelled_uses(self) -> Ids:
        """Those that are not abbreviated."""
        return self.uses - np.bincount(self.places.phrase[self.is_short], minlength=self.count)


def min_papers(paper_count: int) -> int:
    """How many papers make a phrase recurring: 2 of 600, 3 of 1,000, 10 of 10,000."""
    return min(max(2, round(0.1 * sqrt(paper_count))), max(paper_count, 1))


def find_noun_phrases(
    tokens: Tokens, known: Matches = NOWHERE, wanted: Keys | None = None, min_uses: int = 2
) -> NounPhrases:
    """The phrases that recur, stand at the `known` places of an encyclopedia, or have a `wanted` key.

    With a `min_uses` of 1, every phrase counts as recurring.
    """
    grammar, spelling = parse(tokens), SpellingKeys(tokens)
    runs = find_runs(tokens, grammar, spelling, known)
    keys, phrase = group(runs.key)
    is_kept = np.zeros(len(keys), bool) if wanted is None else np.isin(keys, wanted)
    is_kept[phrase.compress(runs.is_vouched_for)] = True

    least = min_papers(len(tokens.texts)) if min_uses > 1 else 1
    uses = np.bincount(phrase, minlength=len(keys))
    rows = np.flatnonzero((is_kept | (uses >= max(least, min_uses))).take(phrase))
    papers, stressing = _count_papers(tokens, runs.first.take(rows), phrase := phrase.take(rows), len(keys))
    recurs = (papers >= least) & (uses >= min_uses)
    is_kept |= recurs

    is_place = is_kept.take(phrase)
    rows, phrase = rows.compress(is_place), (is_kept.cumsum() - 1).take(phrase.compress(is_place))
    places = Matches(runs.first.take(rows), runs.length.take(rows).astype(np.intp), phrase)
    is_short = rows < runs.abbreviation_count
    examples, entry, is_known_by_abbreviation = usual_spellings(
        tokens, places, is_short, papers[is_kept], known
    )
    return NounPhrases(
        tokens, grammar, spelling, keys[is_kept], places, is_short, examples, entry, is_known_by_abbreviation,
        uses[is_kept], papers[is_kept], stressing[is_kept], recurs[is_kept],
    )  # fmt: skip


def _count_papers(tokens: Tokens, first: Ids, phrase: Ids, size: int) -> tuple[Ids, Ids]:
    """How many papers use each phrase, and how many stress it. A use in a title counts twice."""
    bits = len(tokens.texts).bit_length()
    pairs = phrase << bits | tokens.text.take(first)
    pairs, counts = tally(np.concatenate([pairs, pairs.compress(tokens.in_title.take(first))]))
    pairs >>= bits
    return np.bincount(pairs, minlength=size), np.bincount(pairs.compress(counts > 1), minlength=size)
