"""How much of a collection uses the words of a title."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..text.tokens import Tokens, tokenize
from .titles import bare_title


def title_share(titles: Sequence[str], tokens: Tokens) -> NDArray[np.float64]:
    """For each title, the share of the texts that hold all its words, in any order and number.

    >>> title_share(["Decision tree", "Tree (graph theory)"], tokenize(["Trees for decisions", "A tree"]))
    array([0.5, 1. ])
    """
    share = np.zeros(len(titles))
    named = tokenize([bare_title(title) for title in titles])
    if not len(named.key) or not len(tokens.key):
        return share
    words, word_of_named = np.unique(named.key, return_inverse=True)
    worded, first = np.unique(named.text, return_index=True)
    holding_all = np.bitwise_and.reduceat(_texts_holding(words, tokens)[word_of_named], first)
    share[worded] = np.bitwise_count(holding_all).sum(axis=1) / len(tokens.texts)
    return share


def _texts_holding(words: NDArray[np.uint64], tokens: Tokens) -> NDArray[np.uint64]:
    """One row of bits for each of some sorted word keys, and one bit for each text."""
    keys = np.zeros(len(tokens.vocabulary), np.uint64)
    keys[tokens.word] = tokens.key
    row = np.searchsorted(words, keys).clip(max=len(words) - 1)
    row[words[row] != keys] = len(words)  # a spare row takes the words of no title
    holding = np.zeros((len(words) + 1, -(-len(tokens.texts) // 64) * 64), bool)
    holding[row[tokens.word], tokens.text] = True
    return np.packbits(holding[:-1], axis=1).view(np.uint64)
