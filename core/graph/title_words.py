"""Which papers use the words of a title."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import chain
from operator import and_

import numpy as np
from numpy.typing import NDArray

from ..text.tokens import Tokens
from ..text.words import singular
from .titles import ROOT, bare_title, lemmas, root

PaperSet = int
"""Bit n tells whether paper n is in the set, so that `&`, `|` and `bit_count` are quick at any size."""


class TitleWords:
    """For the words of some titles, the papers that use them."""

    def __init__(self, titles: Iterable[str], tokens: Tokens) -> None:
        self.paper_count = len(tokens.texts)
        wanted = set(map(root, set(chain.from_iterable(map(lemmas, titles)))))
        forms = [lemma if lemma[:ROOT] in wanted else "" for lemma in map(singular, tokens.vocabulary)]
        rows = {form: row for row, form in enumerate(dict.fromkeys(["", *forms]), -1)}
        row = np.array([rows[form] for form in forms], np.int32).take(tokens.word)
        del rows[""]
        users = paper_sets(row, tokens.text, len(rows), self.paper_count)
        self.by_lemma = defaultdict(int, zip(rows, users, strict=True))
        self.by_root: defaultdict[str, PaperSet] = defaultdict(int)
        for lemma, papers in self.by_lemma.items():
            self.by_root[lemma[:ROOT]] |= papers

    def users(self, title: str) -> PaperSet:
        """The papers that use all the words of a title, its bracket apart."""
        return reduce(and_, [self.by_lemma[word] for word in lemmas(bare_title(title))] or [0])

    def share(self, title: str) -> float:
        return self.users(title).bit_count() / max(self.paper_count, 1)


def title_share(titles: Sequence[str], tokens: Tokens) -> NDArray[np.float64]:
    """For each title, the share of the texts that hold all its words, in any order and number.

    >>> from topicscope.core.text.tokens import tokenize
    >>> title_share(["Decision tree", "Tree (graph theory)"], tokenize(["Trees for decisions", "A tree"]))
    array([0.5, 1. ])
    """
    return np.array(list(map(TitleWords(titles, tokens).share, titles)), np.float64)


def paper_sets(
    row: NDArray[np.integer], paper: NDArray[np.integer], rows: int, papers: int
) -> list[PaperSet]:
    """The papers that are paired with each row. Pairs whose row is -1 are passed over."""
    is_paired = np.zeros((rows + 1, papers), bool)
    is_paired[row, paper] = True
    packed, size = np.packbits(is_paired, axis=1, bitorder="little").tobytes(), (papers + 7) // 8
    return [int.from_bytes(packed[at * size : (at + 1) * size], "little") for at in range(rows)]
