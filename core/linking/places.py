"""Runs of tokens, in bulk. A `Matches` holds them, whatever its `phrase` column numbers."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..text.grouping import group, tally
from ..text.tokens import Keys, Tokens, extend, text_keys, tokenize
from ..wikipedia.provider import Ids, Matches

Flags = NDArray[np.bool_]
Floats = NDArray[np.floating]

NOWHERE = Matches(*np.zeros((3, 0), np.intp))


def take(places: Matches, chosen: Ids | Flags) -> Matches:
    rows = chosen.nonzero()[0] if chosen.dtype == bool else chosen
    return Matches(places.first[rows], places.length[rows], places.phrase[rows])


def relabel(places: Matches, labels: Ids) -> Matches:
    """The places with `labels[phrase]` for their phrase, without those where that is negative."""
    label = labels[places.phrase]
    return take(Matches(places.first, places.length, label), label >= 0)


def join(*parts: Matches, dtype: type[np.integer] = np.intp) -> Matches:
    columns = zip(*((part.first, part.length, part.phrase) for part in parts), strict=True)
    return Matches(*(np.concatenate(column, dtype=dtype) for column in columns))


def renumber(places: Matches) -> tuple[Matches, Ids]:
    """The places with their phrases numbered from 0 without gaps, and the old number of each."""
    old, new = group(places.phrase)
    return Matches(places.first, places.length, new), old


def last(places: Matches) -> Ids:
    return places.first + places.length - 1


def phrases_at(known: Matches, places: Matches, token_count: int) -> Ids:
    """For each place, the phrase of the last of `known` that has the same span, or -1."""
    is_start = np.zeros(token_count, bool)
    is_start[places.first] = True
    known = take(known, is_start.take(known.first))
    spans, wanted = (some.length.astype(np.int64) << 32 | some.first for some in (known, places))
    order = np.argsort(spans, kind="stable")
    row = spans.take(order).searchsorted(wanted, "right") - 1
    span, phrase = (np.append(values.take(order), np.int64(-1))[row] for values in (spans, known.phrase))
    return np.where(span == wanted, phrase, -1)


def total(values: NDArray[np.integer] | Flags, places: Matches) -> Ids:
    """The sum over each place of a value that every token has."""
    sums = values.take(places.first).astype(np.int32)
    longer, position = (places.length > 1).nonzero()[0], 1
    while len(longer):
        sums[longer] += values.take(places.first[longer] + position)
        position += 1
        longer = longer[places.length[longer] > position]
    return sums


def within_longer(places: Matches, others: Matches, token_count: int) -> Flags:
    """Whether each place lies inside a longer one of `others`."""
    # For each token, the most tokens that a place can have from there and still be a proper part.
    room = np.zeros(token_count, np.int16)
    for position in range(others.length.max(initial=0)):
        others = take(others, others.length > position)
        np.maximum.at(room, others.first + position, (others.length - max(position, 1)).astype(np.int16))
    return room.take(places.first) >= places.length


def by_text(tokens: Tokens, places: Matches) -> tuple[Ids, Ids, Ids]:
    """The distinct pairs of phrase and text, sorted, and how many places each pair has."""
    text_count = max(len(tokens.texts), 1)
    pairs = places.phrase.astype(np.int64) * text_count + tokens.text[places.first]
    pairs, counts = tally(pairs)
    return pairs // text_count, pairs % text_count, counts


def position_in(known: NDArray[np.integer], wanted: NDArray[np.integer]) -> Ids:
    """Where each wanted value stands among the known ones, which are sorted, or -1."""
    if not len(known):
        return np.full(len(wanted), -1)
    position = known[:-1].searchsorted(wanted)
    return np.where(known[position] == wanted, position, -1)


def best_of_each(groups: Ids, *merits: NDArray) -> Ids:
    """The row of each group with the most of the first merit. Later merits break ties."""
    order = np.lexsort((*reversed(merits), groups))
    is_last = np.ones(len(order), bool)
    is_last[:-1] = groups[order[1:]] != groups[order[:-1]]
    return order[is_last]


def token_at(tokens: Tokens, text: Ids, offset: Ids) -> Ids:
    """The first token that starts at or after each offset into a text."""
    starts = tokens.text.astype(np.int64)
    starts <<= 32
    starts |= tokens.start
    return np.searchsorted(starts, text.astype(np.int64) << 32 | offset)


def spellings(tokens: Tokens, places: Matches) -> list[str]:
    columns = tokens.text[places.first], tokens.start[places.first], tokens.end[last(places)]
    spans = zip(*(column.tolist() for column in columns), strict=True)
    return [tokens.texts[text][start:end] for text, start, end in spans]


def keys_of(tokens: Tokens, places: Matches) -> Keys:
    keys = tokens.keys_at(places.first)
    for position in range(1, places.length.max(initial=0)):
        longer = np.flatnonzero(places.length > position)
        keys[longer] = extend(keys[longer], tokens.keys_at(places.first[longer] + position))
    return keys


def locate(tokens: Tokens, phrases: Sequence[str]) -> Matches:
    """Every place where one of a few phrases stands. Of phrases with one key, the first stands for all."""
    if not phrases:
        return NOWHERE
    wanted = tokenize(phrases)
    keys, which = np.unique(text_keys(wanted), return_index=True)
    openers = np.sort(wanted.key[np.diff(wanted.text, prepend=-1) > 0])
    word_keys = tokens.vocabulary_keys
    first = np.flatnonzero((position_in(openers, word_keys) >= 0).take(tokens.word))
    continues = np.append(
        (position_in(np.sort(wanted.key), word_keys) >= 0).take(tokens.word) & tokens.joined, False
    )
    running, found = tokens.keys_at(first), [NOWHERE]
    for length in range(1, np.bincount(wanted.text).max(initial=0) + 1):
        found.append(
            relabel(
                Matches(first, np.full(len(first), length), position_in(keys, running)), np.append(which, -1)
            )
        )
        longer = continues[first + length]
        first = first[longer]
        running = extend(running[longer], tokens.keys_at(first + length))
    return join(*found)


def ranges(starts: Ids, sizes: Ids) -> Ids:
    """The numbers of several ranges, one after another.

    >>> ranges(np.array([5, 0]), np.array([2, 3])).tolist()
    [5, 6, 0, 1, 2]
    """
    return np.arange(sizes.sum()) + np.repeat(starts - sizes.cumsum() + sizes, sizes)
