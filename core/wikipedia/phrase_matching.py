"""Phrases as keys, and finding the known ones in text.

Phrases are compared without regard to case. A word with several capitals has a second key as well, under
which only its uses in capitals are counted: that tells WHO from "who".
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..text.tokens import Keys, Tokens, extend
from .key_table import KeyTable, distinct
from .provider import Ids, Matches

LONGEST_PHRASE = 10
# Flags of a key in the phrase table, which can have both.
IS_PHRASE, IS_PREFIX = 1, 2
_IN_CAPITALS = np.uint64(0xA5C3_96E1_7B2D_4F08)


class SpanKeys(NamedTuple):
    span: Ids
    """Which span each key is of. An acronym has two keys, and a span with punctuation in it has none."""
    key: Keys
    prefixes: Keys
    """The keys of the phrases' prefixes. Matching extends a phrase only while it is a known prefix."""


def acronyms(tokens: Tokens) -> NDArray[np.bool_]:
    """Which words have several capitals, other than those in A RUN OF THREE."""
    capitals = np.zeros(len(tokens.capitals) + 4, bool)
    capitals[2:-2] = tokens.capitals >= 2
    run = capitals[:-2] & capitals[1:-1] & capitals[2:]
    run[2:] &= tokens.joined
    run[1:-1] &= tokens.joined
    return capitals[2:-2] & ~(run[:-2] | run[1:-1] | run[2:])


def span_keys(tokens: Tokens, first: Ids, stop: Ids) -> SpanKeys:
    """The keys of the phrases `tokens[first:stop]`."""
    length = stop - first
    span = np.flatnonzero((length > 0) & (length <= LONGEST_PHRASE))
    key = tokens.key[first[span]]
    acronym = (length[span] == 1) & (tokens.capitals[first[span]] >= 2)
    spans, keys, prefixes = [span[acronym]], [key[acronym] ^ _IN_CAPITALS], []
    for words in range(1, LONGEST_PHRASE + 1):
        whole = length[span] == words
        spans.append(span[whole])
        keys.append(key[whole])
        span, key = span[~whole], key[~whole]
        unbroken = tokens.joined[first[span] + words]
        span, key = span[unbroken], key[unbroken]
        prefixes.append(key)
        key = extend(key, tokens.key[first[span] + words])
    return SpanKeys(np.concatenate(spans), np.concatenate(keys), distinct(np.concatenate(prefixes)))


def find_phrases(table: KeyTable, roles: NDArray[np.uint8], tokens: Tokens) -> Matches:
    """The known phrases in some text. A known acronym takes the place of the ordinary word."""
    entries = table.find(tokens.vocabulary_keys).take(tokens.word)  # each distinct word is looked up once
    found = match(table, roles, tokens.key, tokens.joined, entries)
    capitals = match_acronyms(table, roles, tokens.key, acronyms(tokens))
    longer = np.searchsorted(found.length, 2)
    word_phrase = np.full(len(tokens.key), -1)
    word_phrase[found.first[:longer]] = found.phrase[:longer]
    word_phrase[capitals.first] = capitals.phrase
    words = np.flatnonzero(word_phrase >= 0)
    return Matches(
        first=np.concatenate([words, found.first[longer:]]),
        length=np.concatenate([np.ones_like(words), found.length[longer:]]),
        phrase=np.concatenate([word_phrase[words], found.phrase[longer:]]),
    )


def match(
    table: KeyTable, roles: NDArray[np.uint8], words: Keys, joined: NDArray[np.bool_], entry: Ids
) -> Matches:
    """Find the known phrases, shortest first, by extending all prefixes one word at a time.

    `entry` is each word's position in the table.
    """
    continues = np.append(joined, False)
    first, key = np.arange(len(words)), words
    firsts, phrases = [], []
    for length in range(1, LONGEST_PHRASE + 1):
        role = roles.take(entry)  # -1 is the table's last key, which has no role
        known = np.flatnonzero(role & IS_PHRASE != 0)
        firsts.append(first[known])
        phrases.append(entry[known])
        growing = np.flatnonzero((role & IS_PREFIX != 0) & continues[first + length])
        first = first[growing]
        if not len(first):
            break
        key = extend(key[growing], words[first + length])
        entry = table.find(key)
    lengths = np.repeat(np.arange(1, len(firsts) + 1), [len(found) for found in firsts])
    return Matches(np.concatenate(firsts), lengths, np.concatenate(phrases))


def match_acronyms(
    table: KeyTable, roles: NDArray[np.uint8], words: Keys, is_acronym: NDArray[np.bool_]
) -> Matches:
    first = np.flatnonzero(is_acronym)
    entry = table.find(words[first] ^ _IN_CAPITALS)
    known = roles.take(entry) & IS_PHRASE != 0
    return Matches(first[known], np.ones(known.sum(), np.intp), entry[known])
