"""Many texts cut into words at once, as arrays."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from .words import fold, word_key

Keys = NDArray[np.uint64]

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_POWERS = np.cumprod(np.full(64, _MULTIPLIER))
# What a character that is not part of a word folds to.
_GLUE, _STOP, _DOT, _APOSTROPHE, _SIGN, _FIRST_LETTER = 1, 2, 3, 4, 5, 6
_SEPARATORS = {
    **dict.fromkeys(" \t\u00a0\u2009\u202f\u00ad-‐‑–−_/", _GLUE),
    **dict.fromkeys("'’", _APOSTROPHE),
    **dict.fromkeys("+#", _SIGN),
    ".": _DOT,
}


@dataclass(frozen=True)
class Tokens:
    """The words of some texts, in order. Every array has one entry per word."""

    texts: Sequence[str]
    vocabulary: list[str]
    """The distinct words, in lower case and without accents, in an order that depends on them alone."""
    word: NDArray[np.int32]
    """Position in `vocabulary`."""
    key: Keys
    """Equal for words that differ only in case, accents or number."""
    text: NDArray[np.int32]
    start: NDArray[np.int32]
    end: NDArray[np.int32]
    capitals: NDArray[np.int32]
    """How many of its letters are A to Z."""
    joined: NDArray[np.bool_]
    """Whether a phrase can run from the word before into this one."""


def tokenize(texts: Sequence[str]) -> Tokens:
    """Cut texts into words. A possessive 's is dropped, and punctuation ends a phrase.

    >>> tokens = tokenize(["Alzheimer's disease, in C++"])
    >>> [tokens.vocabulary[word] for word in tokens.word], tokens.joined.tolist()
    (['alzheimer', 'disease', 'in', 'c++'], [False, True, False, True])
    """
    raw = np.frombuffer("\n".join(["", *texts, "", ""]).encode("utf-32-le", "replace"), np.uint32)
    folded = _fold(raw)
    inside = folded >= _FIRST_LETTER
    borders = np.flatnonzero(inside[1:] != inside[:-1]) + 1
    start, end = borders[::2], borders[1::2]
    vocabulary, word = _distinct_words(folded, inside, start, end)
    offsets = np.cumsum([1, *(len(text) + 1 for text in texts)])
    text = np.repeat(np.arange(len(texts), dtype=np.int32), np.diff(np.searchsorted(start, offsets)))
    after_stop = np.zeros(len(start) + 1, bool)
    after_stop[np.searchsorted(start, np.flatnonzero(folded == _STOP))] = True
    capital_letters = np.flatnonzero((raw >= ord("A")) & (raw <= ord("Z")) & inside)
    capitals = np.bincount(np.searchsorted(start, capital_letters, "right") - 1, minlength=len(start))
    return Tokens(
        texts=texts,
        vocabulary=vocabulary,
        word=word,
        key=np.fromiter(map(word_key, vocabulary), np.uint64, len(vocabulary))[word],
        text=text,
        start=(start - offsets[text]).astype(np.int32),
        end=(end - offsets[text]).astype(np.int32),
        capitals=capitals.astype(np.int32),
        joined=~after_stop[:-1],
    )


def extend(phrase: Keys, word: Keys) -> Keys:
    """The keys of phrases with one more word. A one-word phrase has its word's key."""
    return phrase * _MULTIPLIER + word


def phrase_keys(phrases: Sequence[str]) -> Keys:
    """The key that each phrase has in running text, or 0 where it has no words."""
    tokens = tokenize(phrases)
    lengths = np.bincount(tokens.text, minlength=len(phrases))
    first = np.cumsum(lengths) - lengths
    keys = np.zeros(len(phrases), np.uint64)
    for position in range(lengths.max(initial=0)):
        longer = np.flatnonzero(lengths > position)
        keys[longer] = extend(keys[longer], tokens.key[first[longer] + position])
    return keys


@cache
def _fold_table() -> NDArray[np.uint32]:
    """Filled as characters are met: folding all of Unicode would take a second."""
    return np.zeros(sys.maxunicode + 1, np.uint32)


def _fold(raw: NDArray[np.uint32]) -> NDArray[np.uint32]:
    table = _fold_table()
    folded = table[raw]
    if not folded.all():
        for code in np.flatnonzero(np.bincount(raw[folded == 0])).tolist():
            character = chr(code)
            is_letter = character.isalnum() and fold(character).isalnum()
            table[code] = ord(fold(character)) if is_letter else _SEPARATORS.get(character, _STOP)
        folded = table[raw]

    dots = np.flatnonzero(folded == _DOT)  # inside a name in C4.5, but otherwise the end of a sentence
    folded[dots] = np.where((raw[dots + 1] >= ord("0")) & (raw[dots + 1] <= ord("9")), _GLUE, _STOP)
    marks = np.flatnonzero(folded == _APOSTROPHE)
    possessive = marks[(folded[marks + 1] == ord("s")) & (folded[marks + 2] < _FIRST_LETTER)]
    folded[np.concatenate([marks, possessive + 1])] = _GLUE
    signs = np.flatnonzero(folded == _SIGN)
    for _ in range(2):  # C#, C++
        trailing = signs[(folded[signs - 1] >= _FIRST_LETTER) & (folded[signs + 1] < _FIRST_LETTER)]
        folded[trailing] = raw[trailing]
    folded[signs[folded[signs] == _SIGN]] = _STOP
    return folded


def _distinct_words(
    folded: NDArray[np.uint32], inside: NDArray[np.bool_], start: NDArray[np.intp], end: NDArray[np.intp]
) -> tuple[list[str], NDArray[np.int32]]:
    """Group equal words by a hash of their letters, so that only distinct ones become strings."""
    if not len(start):
        return [], np.zeros(0, np.int32)
    lengths = end - start
    first = np.cumsum(lengths) - lengths
    position = np.arange(lengths.sum(), dtype=np.int32) - np.repeat(first.astype(np.int32), lengths)
    hashes = np.add.reduceat(folded[inside] * _POWERS[position & 63], first)
    distinct, word = np.unique(hashes, return_inverse=True)
    example = np.empty(len(distinct), np.intp)
    example[word] = np.arange(len(word))
    letters = folded.tobytes().decode("utf-32-le")
    spans = zip(start[example].tolist(), end[example].tolist(), strict=True)
    return [letters[left:right] for left, right in spans], word.astype(np.int32)
