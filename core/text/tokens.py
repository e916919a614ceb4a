"""Many texts cut into words at once, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from .grouping import group
from .words import fold, word_key

Keys = NDArray[np.uint64]
Codes = NDArray[np.uint8]

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_BLOCK = 8
_FIRST_BYTES = np.array([256**count - 1 for count in range(_BLOCK + 1)], np.uint64)
# What a character that is not part of a word folds to.
_GLUE, _STOP, _DOT, _APOSTROPHE, _SIGN, _FIRST_LETTER = 1, 2, 3, 4, 5, 6
_FOREIGN = 128
_SEPARATORS = {
    **dict.fromkeys(" \t\u00a0\u2009\u202f\u00ad-‐‑–−_/", _GLUE),
    **dict.fromkeys("'’", _APOSTROPHE),
    **dict.fromkeys("+#", _SIGN),
    ".": _DOT,
}


@dataclass(frozen=True)
class Tokens:
    """The words of some texts, in order. From `word` on, every array has one entry per word."""

    texts: Sequence[str]
    vocabulary: list[str]
    """The distinct words, in lower case and without accents, in an order that depends on them alone."""
    vocabulary_keys: Keys
    """Equal for words that differ only in case, accents or number."""
    word: NDArray[np.intp]
    """Position in `vocabulary`."""
    text: NDArray[np.int32]
    start: NDArray[np.int32]
    end: NDArray[np.int32]
    capitals: NDArray[np.int32]
    """How many of its letters are A to Z."""
    joined: NDArray[np.bool_]
    """Whether a phrase can run from the word before into this one."""
    hyphenated: NDArray[np.bool_]
    """Whether a hyphen stands right before it."""
    after_dot: NDArray[np.bool_]
    """Whether a full stop or a line break stands between it and the word before."""

    @cached_property
    def key(self) -> Keys:
        """Each word's entry in `vocabulary_keys`."""
        return self.vocabulary_keys.take(self.word)

    def keys_at(self, positions: NDArray[np.integer]) -> Keys:
        return self.vocabulary_keys.take(self.word.take(positions))

    @cached_property
    def vocabulary_sizes(self) -> NDArray[np.intp]:
        """How many letters each word of the vocabulary has."""
        return np.fromiter(map(len, self.vocabulary), np.intp, len(self.vocabulary))

    @cached_property
    def word_counts(self) -> NDArray[np.intp]:
        """How often each word of the vocabulary stands."""
        return np.bincount(self.word, minlength=len(self.vocabulary))

    @cached_property
    def in_title(self) -> NDArray[np.bool_]:
        """Whether each word stands before its text's first line break."""
        title_ends = np.array([text.find("\n") for text in self.texts], np.int32)
        sizes = np.diff(self.text.searchsorted(np.arange(len(self.texts) + 1, dtype=np.int32)))
        return self.start < title_ends.repeat(sizes)

    @cached_property
    def text_hashes(self) -> Keys:
        return np.array([crc32(text.encode("utf-8", "replace")) for text in self.texts], np.uint64)

    @cached_property
    def text_ranks(self) -> NDArray[np.intp]:
        """An order of the texts that depends on them alone, for breaking ties and drawing samples."""
        return np.argsort(self.text_hashes).argsort()

    def without(self, dropped: NDArray[np.bool_]) -> Tokens:
        """The other words, with the same texts and vocabulary."""
        kept = ~dropped
        columns = (getattr(self, field.name)[kept] for field in fields(self)[3:])
        return Tokens(self.texts, self.vocabulary, self.vocabulary_keys, *columns)


def tokenize(texts: Sequence[str]) -> Tokens:
    """Cut texts into words. A possessive 's is dropped, and punctuation ends a phrase.

    >>> tokens = tokenize(["Alzheimer's disease, in C++"])
    >>> [tokens.vocabulary[word] for word in tokens.word], tokens.joined.tolist()
    (['alzheimer', 'disease', 'in', 'c++'], [False, True, False, True])
    """
    whole = "\n".join(["", "", *texts, "\n" * _BLOCK])  # padded, so that every look around a word is in range
    plain = whole.encode("ascii", "replace")
    folded, foreign, foreign_letters = _fold(whole, plain)
    _settle_marks(folded, np.frombuffer(plain, np.uint8))
    inside = folded >= _FIRST_LETTER
    borders = np.flatnonzero(inside[1:] != inside[:-1])
    start, end = borders[::2] + 1, borders[1::2] + 1
    del borders  # 50,000 papers take gigabytes, so what is large is freed early
    vocabulary, word = _distinct_words(
        whole, folded, _hashes(folded, start, end, foreign, foreign_letters), start, end
    )
    offsets = np.cumsum([2, *(len(text) + 1 for text in texts)])
    word_counts = np.diff(np.searchsorted(start, offsets))
    text_start = np.repeat(offsets[:-1].astype(np.int32), word_counts)
    after_stop, after_dot = np.zeros((2, len(start) + 1), bool)
    stops = np.flatnonzero(folded == _STOP)
    following, mark = np.searchsorted(start, stops), np.frombuffer(plain, np.uint8).take(stops)
    after_stop[following] = True
    after_dot[following[(mark == ord(".")) | (mark == ord("\n"))]] = True
    capital_letters = np.flatnonzero(_within(np.frombuffer(plain, np.uint8), "A", "Z") & inside)
    capitals = np.bincount(np.searchsorted(start, capital_letters, "right") - 1, minlength=len(start))
    word_keys = np.fromiter(map(word_key, vocabulary), np.uint64, len(vocabulary))
    return Tokens(
        texts=texts,
        vocabulary=vocabulary,
        vocabulary_keys=word_keys,
        word=word,
        text=np.repeat(np.arange(len(texts), dtype=np.int32), word_counts),
        start=np.subtract(start, text_start, dtype=np.int32),
        end=np.subtract(end, text_start, dtype=np.int32),
        capitals=capitals.astype(np.int32),
        joined=~after_stop[:-1],
        hyphenated=np.frombuffer(plain, np.uint8).take(start - 1) == ord("-"),
        after_dot=after_dot[:-1],
    )


def extend(phrase: Keys, word: Keys) -> Keys:
    """The keys of phrases with one more word. A one-word phrase has its word's key."""
    return phrase * _MULTIPLIER + word


def phrase_keys(phrases: Sequence[str]) -> Keys:
    """The key that each phrase has in running text, or 0 where it has no words."""
    return text_keys(tokenize(phrases))


def text_keys(tokens: Tokens) -> Keys:
    """The key of each whole text as a phrase."""
    lengths = np.bincount(tokens.text, minlength=len(tokens.texts))
    first = np.cumsum(lengths) - lengths
    keys = np.zeros(len(lengths), np.uint64)
    for position in range(lengths.max(initial=0)):
        longer = np.flatnonzero(lengths > position)
        keys[longer] = extend(keys[longer], tokens.key[first[longer] + position])
    return keys


@lru_cache(maxsize=20_000)
def _code(character: str) -> int:
    """The folded letter, or the kind of separator."""
    is_letter = character.isalnum() and fold(character).isalnum()
    return ord(fold(character)) if is_letter else _SEPARATORS.get(character, _STOP)


_ASCII_CODES = bytes(_code(chr(byte)) for byte in range(128)) * 2


def _fold(whole: str, plain: bytes) -> tuple[Codes, NDArray[np.intp], Keys]:
    """A byte for each character, and the places and codes of the letters that do not fit in one."""
    folded = np.frombuffer(plain.translate(_ASCII_CODES), np.uint8).copy()
    unknown = np.flatnonzero(np.frombuffer(plain, np.uint8) == ord("?"))
    codes = np.fromiter(map(_code, map(whole.__getitem__, unknown.tolist())), np.uint64, len(unknown))
    folded[unknown] = np.minimum(codes, _FOREIGN)
    return folded, unknown[codes >= _FOREIGN], codes[codes >= _FOREIGN]


def _settle_marks(folded: Codes, plain: Codes) -> None:
    """Make each dot, apostrophe and sign a letter, glue or a stop, by what stands around it."""
    dots = np.flatnonzero(folded == _DOT)  # the end of a sentence, except in C4.5 and E. coli
    after_initial = _within(plain[dots - 1], "A", "Z") & (folded[dots - 2] < _FIRST_LETTER)
    in_species = after_initial & (folded[dots + 1] == _GLUE) & _within(plain[dots + 2], "a", "z")
    folded[dots] = np.where(in_species | _within(plain[dots + 1], "0", "9"), _GLUE, _STOP)
    marks = np.flatnonzero(folded == _APOSTROPHE)
    possessive = marks[(folded[marks + 1] == ord("s")) & (folded[marks + 2] < _FIRST_LETTER)]
    folded[np.concatenate([marks, possessive + 1])] = _GLUE
    signs = np.flatnonzero(folded == _SIGN)
    for _ in range(2):  # C#, C++
        trailing = signs[(folded[signs - 1] >= _FIRST_LETTER) & (folded[signs + 1] < _FIRST_LETTER)]
        folded[trailing] = plain[trailing]
    folded[signs[folded[signs] == _SIGN]] = _STOP


def _within(codes: Codes, first: str, last: str) -> NDArray[np.bool_]:
    return codes - np.uint8(ord(first)) <= ord(last) - ord(first)


def _hashes(
    folded: Codes, start: NDArray[np.intp], end: NDArray[np.intp], foreign: NDArray[np.intp], letters: Keys
) -> Keys:
    """A hash of each word, which reads eight letters at a time."""
    blocks: Keys = np.ndarray(len(folded) - _BLOCK + 1, "<u8", folded.data, strides=1)
    length = end - start
    hashes = scramble(blocks[start] & _FIRST_BYTES.take(length, mode="clip"))
    longer, done = np.flatnonzero(length > _BLOCK), _BLOCK
    while len(longer):
        left = length[longer] - done
        block = blocks[start[longer] + done] & _FIRST_BYTES.take(left, mode="clip")
        hashes[longer] = scramble(hashes[longer] + block)
        longer, done = longer[left > _BLOCK], done + _BLOCK
    word = np.searchsorted(start, foreign, "right") - 1
    np.add.at(hashes, word, scramble(scramble(letters << 32 | (foreign - start[word]).astype(np.uint64))))
    return hashes


def scramble(numbers: Keys) -> Keys:
    """Makes keys that are close look unrelated. Overwrites its argument."""
    numbers ^= numbers >> 32
    numbers *= _MULTIPLIER
    numbers ^= numbers >> 29
    return numbers


def _distinct_words(
    whole: str, folded: Codes, hashes: Keys, start: NDArray[np.intp], end: NDArray[np.intp]
) -> tuple[list[str], NDArray[np.intp]]:
    """Group equal words by their hashes, so that only distinct ones become strings, and all in one go."""
    distinct, word = group(hashes)
    example = np.empty(len(distinct), np.intp)
    example[word] = np.arange(len(word))
    start, end = start[example], end[example]
    sizes = end - start + 1
    stops = np.cumsum(sizes)
    letters = folded.take(np.arange(sizes.sum()) + np.repeat(start - stops + sizes, sizes))
    letters[stops - 1] = ord("\n")
    vocabulary = letters.tobytes().decode("latin-1").split("\n")[:-1]
    for foreign in set(np.searchsorted(stops, np.flatnonzero(letters == _FOREIGN), "right").tolist()):
        vocabulary[foreign] = "".join(map(fold, whole[start[foreign] : end[foreign]]))
    return vocabulary, word
