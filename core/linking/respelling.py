"""Finding Wikipedia's phrases in text that parts their words otherwise: "feed-forward", "Covid19"."""

import re
from dataclasses import replace

import numpy as np

from ..text.grouping import group
from ..text.lemmas import is_english_word
from ..text.tokens import Tokens, phrase_keys
from ..wikipedia.provider import Encyclopedia, Matches
from .places import join, last, take, total

_NUMBERED = re.compile(r"^([a-z]{3,})(\d+)$", re.MULTILINE)
_WINDOW = np.arange(-2, 5)


def find_known_phrases(tokens: Tokens, encyclopedia: Encyclopedia) -> Matches:
    """As written and, where there is another usual spelling, in that one. The former come last and prevail."""
    second = np.flatnonzero(tokens.hyphenated & tokens.joined)
    pairs, pair = group(tokens.word[second - 1].astype(np.int64) << 32 | tokens.word[second])
    vocabulary, number = tokens.vocabulary, {word: at for at, word in enumerate(tokens.vocabulary)}
    closed = [vocabulary[both >> 32] + vocabulary[both & 0xFFFFFFFF] for both in pairs.tolist()]
    is_word = np.array([word in number or is_english_word(word) for word in closed], bool)
    second, pair = second[is_word[pair]], (is_word.cumsum() - 1)[pair[is_word[pair]]]
    numbered = _NUMBERED.findall("\n".join(vocabulary))
    respelled = [
        *(word for word, kept in zip(closed, is_word.tolist(), strict=True) if kept),
        *map(" ".join, numbered),
    ]

    renamed = np.arange(len(vocabulary))
    renamed[[number["".join(parts)] for parts in numbered]] = (
        len(vocabulary) + is_word.sum() + np.arange(len(numbered))
    )
    word = renamed.take(tokens.word)
    word[second - 1] = len(vocabulary) + pair
    is_near = np.zeros(len(word), bool)
    is_near[(np.flatnonzero(word >= len(vocabulary))[:, None] + _WINDOW).clip(0, len(word) - 1)] = True
    found = encyclopedia.find_phrases(tokens)
    if not is_near.any():
        return found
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
    return join(Matches(first, end - first, more.phrase), found)
