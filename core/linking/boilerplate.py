"""Dropping the sentences that papers share word for word, such as "Download PDF" or a funder's notice."""

from dataclasses import replace

import numpy as np

from ..text.grouping import group, tally
from ..text.lemmas import stop_words
from ..text.tokens import Tokens
from .places import Flags

# Two papers can share a sentence by being versions of one another.
_MIN_PAPERS = 3


def without_boilerplate(tokens: Tokens) -> Tokens:
    """Dates and other numbers may differ between the copies. Titles are never touched."""
    if len(tokens.texts) < _MIN_PAPERS or not len(tokens.word):
        return tokens
    is_number = np.fromiter(map(str.isdigit, tokens.vocabulary), bool, len(tokens.vocabulary))
    opens = tokens.after_dot & (tokens.capitals > 0)  # not after "e.g."
    opens[1:] |= (tokens.text[1:] != tokens.text[:-1]) | (tokens.in_title[1:] != tokens.in_title[:-1])
    opens[0] = True
    first = np.flatnonzero(opens)
    sentence = group(
        np.add.reduceat(np.where(is_number, 0, tokens.vocabulary_keys).take(tokens.word), first)
    )[1]
    text, in_abstract = tokens.text[first], ~tokens.in_title[first]
    pairs = tally(sentence[in_abstract].astype(np.int64) << 32 | text[in_abstract])[0]
    is_repeated = in_abstract & (np.bincount(pairs >> 32, minlength=len(first))[sentence] >= _MIN_PAPERS)
    if not is_repeated.any():
        return tokens
    is_all_repeated = np.bincount(text, in_abstract & ~is_repeated, len(tokens.texts)) == 0
    is_repeated &= ~_suits_title(tokens, is_all_repeated)[text]
    stop = np.append(first[1:], len(opens))
    texts = list(tokens.texts)
    spans = text[is_repeated], tokens.start[first[is_repeated]], tokens.end[stop[is_repeated] - 1]
    for number, start, end in zip(*(column.tolist() for column in spans), strict=True):
        texts[number] = texts[number][:start] + "|" * (end - start) + texts[number][end:]
    return replace(tokens, texts=texts).without(np.repeat(is_repeated, stop - first))


def _suits_title(tokens: Tokens, asked: Flags) -> Flags:
    """Which of the texts asked about have no title, or share a word with it, as a cookie notice would not."""
    rows = np.flatnonzero(asked.take(tokens.text))
    is_stop = np.fromiter(map(stop_words().__contains__, tokens.vocabulary), bool, len(tokens.vocabulary))
    rows = rows[~is_stop[tokens.word[rows]]]
    pairs, in_title = tokens.text[rows].astype(np.int64) << 32 | tokens.word[rows], tokens.in_title[rows]
    shared = np.intersect1d(tally(pairs[in_title])[0], tally(pairs[~in_title])[0], assume_unique=True)
    titled = np.bincount(pairs[in_title] >> 32, minlength=len(asked)) > 0
    return asked & (~titled | (np.bincount(shared >> 32, minlength=len(asked)) > 0))
