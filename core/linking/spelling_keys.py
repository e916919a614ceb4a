"""A number for any run of words that all its spellings share: `name_key`, in bulk."""

from collections.abc import Sequence

import numpy as np

from ..text.lemmas import noun_keys
from ..text.tokens import Keys, Tokens, tokenize
from ..wikipedia.provider import Ids

_BASE = 0x9E3779B97F4A7C15
_INVERSE = pow(_BASE, -1, 2**64)


class SpellingKeys:
    """A polynomial hash of a run's letters, modulo 2**64, read off prefix sums.

    It ignores where words part, so "feed-forward" equals "feedforward" and "Covid19" equals "COVID-19".
    """

    def __init__(self, tokens: Tokens) -> None:
        words = [word.encode() for word in noun_keys(tokens.vocabulary)]
        sizes = np.fromiter(map(len, words), np.intp, len(words))
        letters = np.frombuffer(b"".join(words), np.uint8)
        starts = sizes.cumsum() - sizes
        powers, inverses = (
            _products(np.full(sizes.max(initial=0), base, np.uint64)) for base in (_BASE, _INVERSE)
        )
        sums = running_sums(
            letters * powers[np.arange(len(letters)) - starts.repeat(sizes)] * np.uint64(_BASE)
        )
        of_words = sums[starts + sizes] - sums[starts]
        self._sums = running_sums(
            of_words.take(tokens.word) * _products(powers[sizes].take(tokens.word))[:-1]
        )
        self._inverses = _products(inverses[sizes].take(tokens.word))

    def of(self, first: Ids, length: Ids | int) -> Keys:
        return (self._sums.take(first + length) - self._sums.take(first)) * self._inverses.take(first)


def keys_of_names(names: Sequence[str]) -> Keys:
    tokens = tokenize(names)
    lengths = np.bincount(tokens.text, minlength=len(names))
    return SpellingKeys(tokens).of(lengths.cumsum() - lengths, lengths)


def running_sums(values: Keys) -> Keys:
    """The sum of the values before each position, and of all."""
    sums = np.zeros(len(values) + 1, np.uint64)
    np.cumsum(values, out=sums[1:])
    return sums


def _products(values: Keys) -> Keys:
    products = np.ones(len(values) + 1, np.uint64)
    np.cumprod(values, out=products[1:])
    return products
