"""Which papers use the words of a title."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from operator import and_

import numpy as np
from numpy.typing import NDArray

from ..text.tokens import Tokens
from ..text.words import singular
from .titles import bare_title, lemmas

PaperSet = int
"""Bit n tells whether paper n is in the set, so that `&`, `|` and `bit_count` are quick at any size."""


def title_share(titles: Sequence[str], tokens: Tokens) -> NDArray[np.float64]:
    """For each title, the share of the texts that hold all its words, in any order and number.

    >>> from core.text.tokens import tokenize
    >>> title_share(["Decision tree", "Tree (graph theory)"], tokenize(["Trees for decisions", "A tree"]))
    array([0.5, 1. ])
    """
    worded = [lemmas(bare_title(title)) for title in titles]
    using = papers_using((word for words in worded for word in words), tokens, singular)
    counts = [reduce(and_, map(using.__getitem__, words)).bit_count() if words else 0 for words in worded]
    return np.array(counts, np.float64) / max(len(tokens.texts), 1)


def papers_using(forms: Iterable[str], tokens: Tokens, form_of: Callable[[str], str]) -> dict[str, PaperSet]:
    """For each form, the texts that hold a word of that form."""
    rows = {form: row for row, form in enumerate(dict.fromkeys(forms))}
    row = np.array([rows.get(form_of(word), -1) for word in tokens.vocabulary], np.int32)[tokens.word]
    return dict(zip(rows, paper_sets(row, tokens.text, len(rows), len(tokens.texts)), strict=True))


def paper_sets(
    row: NDArray[np.integer], paper: NDArray[np.integer], rows: int, papers: int
) -> list[PaperSet]:
    """The papers that are paired with each row. Pairs whose row is -1 are passed over."""
    is_paired = np.zeros((rows + 1, papers), bool)
    is_paired[row, paper] = True
    return [int.from_bytes(bits, "little") for bits in np.packbits(is_paired[:-1], axis=1, bitorder="little")]
