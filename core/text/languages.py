"""Telling which words of a collection are in another language than English, and their stop words."""

from itertools import compress

import numpy as np
from numpy.typing import NDArray

from .lemmas import word_list, zipf_frequencies
from .tokens import Tokens

_LANGUAGES = (
    "ca", "cs", "da", "de", "es", "fi", "fr", "hu", "id", "it", "nb", "nl", "pl", "pt", "ro", "ru", "sv", "tr", "uk",
)  # fmt: skip
_STOP_WORD_ZIPF = 5.4
"""About the 400 commonest words of a language."""
_MAX_WORDS_WITHOUT_STOP_WORD = 12


def foreign_words(tokens: Tokens) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """For each token, whether its sentence is not in English, and whether it is a foreign stop word.

    In English text such a word counts only in lower case: "El Niño" stays whole.
    """
    english, foreign = (is_among(tokens, word_list(name)) for name in ("stop_words", "foreign_stop_words"))
    is_english, is_stop = (
        (english & (tokens.vocabulary_sizes > 2)).take(tokens.word),
        foreign.take(tokens.word),
    )
    is_english |= is_among(tokens, frozenset(["of", "we", "by"])).take(
        tokens.word
    )  # other short words are in many languages
    borders = np.append(np.flatnonzero(tokens.after_dot), len(tokens.word))
    sizes, text, in_title = np.diff(borders), tokens.text[borders[:-1]], tokens.in_title[borders[:-1]]
    for_english, against = (
        np.diff(np.flatnonzero(flags).searchsorted(borders))
        for flags in (is_english, is_stop & ((tokens.capitals == 0) | tokens.after_dot))
    )
    # A short sentence says too little, and goes with the rest of its paper.
    lead = against - for_english + (sizes > _MAX_WORDS_WITHOUT_STOP_WORD) * (for_english == 0) * ~in_title
    is_foreign = np.where((lead > 1) | (lead < 0), lead > 0, np.bincount(text, lead)[text] > 0)
    in_foreign = np.repeat(is_foreign, sizes)
    is_stop &= in_foreign | (tokens.capitals == 0)
    if len(set(text[is_foreign].tolist())) > 1:  # or else nothing in them recurs
        rows = np.flatnonzero(in_foreign)
        is_common = _commonest_words(tokens, rows, np.arange(is_foreign.sum()).repeat(sizes[is_foreign]))
        is_stop[rows] |= is_common & (
            (tokens.capitals[rows] == 0) | tokens.after_dot[rows] | tokens.in_title[rows]
        )
    return in_foreign, is_stop


def is_among(tokens: Tokens, words: frozenset[str]) -> NDArray[np.bool_]:
    """For each word of the vocabulary."""
    return np.fromiter(map(words.__contains__, tokens.vocabulary), bool, len(tokens.vocabulary))


def _commonest_words(tokens: Tokens, rows: NDArray[np.intp], sentence: NDArray[np.intp]) -> NDArray[np.bool_]:
    """Whether each of some tokens is among the commonest words of the language that suits its sentence best."""
    is_used = np.bincount(tokens.word[rows], minlength=len(tokens.vocabulary)) > 0
    words, word = (
        list(compress(tokens.vocabulary, is_used.tolist())),
        (is_used.cumsum() - 1)[tokens.word[rows]],
    )
    commonest = [zipf_frequencies(language, _STOP_WORD_ZIPF) for language in _LANGUAGES]
    is_common = np.array([[one in known for one in words] for known in commonest])[:, word]
    language = np.array([np.bincount(sentence, flags) for flags in is_common]).argmax(axis=0)
    return is_common[language[sentence], np.arange(len(rows))]
