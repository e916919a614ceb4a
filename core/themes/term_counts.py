"""Counting the words and word pairs of texts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..text.grouping import group, tally
from ..text.lemmas import stop_words
from ..text.tokens import Keys, Tokens, extend, tokenize

TITLE_WEIGHT = 3
"""A word of the title counts as this many of the abstract."""


@dataclass(frozen=True)
class TermCounts:
    """The terms of some texts, in the order of their keys."""

    keys: Keys
    counts: csr_array
    """Shape (texts, terms)."""
    names: tuple[str, ...]


def count_terms(tokens: Tokens, min_texts: int) -> TermCounts:
    """Words and pairs of adjacent words, without stop words, that at least `min_texts` texts use."""
    is_content = np.array([is_content_word(word) for word in tokens.vocabulary], bool)
    word_keys, lemma_of = group(tokens.vocabulary_keys)
    at = np.flatnonzero(is_content[tokens.word])
    lemma, text = lemma_of[tokens.word[at]], tokens.text[at]
    is_pair = (np.diff(at) == 1) & tokens.joined[at[1:]]
    codes = np.concatenate([lemma, (lemma[:-1][is_pair] + 1) * len(word_keys) + lemma[1:][is_pair]])
    text = np.concatenate([text, text[1:][is_pair]])
    is_title = tokens.in_title[at]
    is_title = np.concatenate([is_title, is_title[1:][is_pair]])

    # One sort of (term, text) cells gives both the counts and how many texts use each term.
    text_count = max(len(tokens.texts), 1)
    cells = codes * text_count + text
    cells, counts = tally(np.concatenate([cells, *[cells[is_title]] * (TITLE_WEIGHT - 1)]))
    codes, users = tally(cells // text_count)
    is_kept = users >= min_texts
    in_kept = np.repeat(is_kept, users)
    first, second = np.divmod(codes[is_kept], max(len(word_keys), 1))
    keys = np.where(first > 0, extend(word_keys[first - 1], word_keys[second]), word_keys[second])
    order = np.argsort(keys)
    by_term = csr_array(
        (
            counts[in_kept].astype(np.float32),
            (cells[in_kept] % text_count).astype(np.int32),
            np.concatenate([[0], users[is_kept].cumsum()]).astype(np.int32),
        ),
        shape=(len(keys), len(tokens.texts)),
    )
    words = _commonest_spellings(tokens, lemma_of, len(word_keys))
    names = np.where(first > 0, words[first - 1] + " " + words[second], words[second])
    return TermCounts(keys[order], by_term[order].T.tocsr(), tuple(names[order]))


def word_use(names: Sequence[str], keys: Keys, users: csr_array) -> csr_array:
    """Shape (names, texts): the share of a name's words that a text uses. `users` is (terms, texts), 0 or 1."""
    tokens = tokenize(names)
    is_content = np.array(list(map(is_content_word, tokens.vocabulary)), bool)[tokens.word]
    name, words = tokens.text[is_content], tokens.key[is_content]
    term = np.searchsorted(keys, words)
    is_known = np.append(keys, np.uint64(0))[term] == words
    shares = 1 / np.bincount(name)[name[is_known]].astype(np.float32)
    return csr_array((shares, (name[is_known], term[is_known])), shape=(len(names), len(keys))) @ users


def is_content_word(word: str) -> bool:
    return len(word) > 1 and word not in stop_words() and not word.isdigit()


def _commonest_spellings(tokens: Tokens, lemma_of: NDArray[np.intp], lemma_count: int) -> NDArray[np.object_]:
    by_use = np.argsort(np.bincount(tokens.word, minlength=len(lemma_of)), kind="stable")
    words = np.empty(lemma_count, object)
    words[lemma_of[by_use]] = np.array(tokens.vocabulary, object)[by_use]
    return words
