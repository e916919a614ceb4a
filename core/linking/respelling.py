"""Finding Wikipedia's phrases in text that parts their words otherwise: "feed-forward", "Covid19"."""

import re
from dataclasses import replace
from itertools import compress, count

import numpy as np
from numpy.typing import NDArray

from ..text.grouping import group
from ..text.lemmas import is_english_word
from ..text.tokens import Tokens, phrase_keys
from ..wikipedia.provider import Encyclopedia, Ids, Matches
from .places import NOWHERE, join, last, take, total

_NUMBERED = re.compile(r"^([a-z]{3,})(\d+)$", re.MULTILINE)
_WINDOW = np.arange(-2, 5)


def find_known_phrases(tokens: Tokens, encyclopedia: Encyclopedia) -> Matches:
    """In another usual spelling and as written. The latter come last, and prevail."""
    parts = _find_respelled(tokens, encyclopedia), encyclopedia.find_phrases(tokens)
    return join(*parts, dtype=np.int32)  # they outnumber the tokens


def _respell(tokens: Tokens) -> tuple[list[str], NDArray[np.intp], Ids]:
    """New words, each token's word with those numbered after the vocabulary, and the tokens that they absorb."""
    vocabulary, number = tokens.vocabulary, dict(zip(tokens.vocabulary, count()))
    second = np.flatnonzero(tokens.hyphenated & tokens.joined)
    pairs, pair = group(tokens.word[second - 1] << 32 | tokens.word[second])
    closed = [vocabulary[both >> 32] + vocabulary[both & 0xFFFFFFFF] for both in pairs.tolist()]
    is_word = [word in number or is_english_word(word) for word in closed]
    is_closed = np.array(is_word, bool)[pair]
    numbered = _NUMBERED.findall("\n".join(vocabulary))

    renumbered = np.arange(len(vocabulary))
    renumbered[[number["".join(parts)] for parts in numbered]] = len(vocabulary) + np.arange(len(numbered))
    word = renumbered.take(tokens.word)
    word[second[is_closed] - 1] = len(vocabulary) + len(numbered) + np.cumsum(is_word)[pair[is_closed]] - 1
    return [*map(" ".join, numbered), *compress(closed, is_word)], word, second[is_closed]


def _find_respelled(tokens: Tokens, encyclopedia: Encyclopedia) -> Matches:
    """Only the few tokens around each respelled word are searched again."""
    respelled, word, second = _respell(tokens)
    if not respelled:
        return NOWHERE
    vocabulary = tokens.vocabulary
    is_near = np.zeros(len(word), bool)
    is_near[(np.flatnonzero(word >= len(vocabulary))[:, None] + _WINDOW).clip(0, len(word) - 1)] = True
    joined = tokens.joined & np.roll(is_near, 1)
    is_near[second] = False
    keys = np.concatenate([tokens.vocabulary_keys, phrase_keys(respelled)])
    windows = replace(tokens, word=word, joined=joined).without(~is_near)
    windows = replace(windows, vocabulary=[*vocabulary, *respelled], vocabulary_keys=keys)
    more = encyclopedia.find_phrases(windows)
    more = take(more, total(windows.word >= len(vocabulary), more) > 0)
    position = np.flatnonzero(is_near)
    first, end = position[more.first], position[last(more)] + 1
    end += np.isin(end, second)
    return Matches(first, end - first, more.phrase)
