"""Whether a text says a title in nearly the same words, so that suggesting it would teach nothing."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache

import numpy as np

from ..graph.titles import bare_title, lemmas, stems
from ..linking.vocabulary import Kind, kind_of
from ..text.tokens import Tokens

_ENDING = re.compile(
    r"(?<=\w{4})(icational|ational|ication|ation|ator|ion|ier|er|or|ed|ic|al|ity|ness|iv|at|y)$"
)
_EMPTY_HEADS = ("analysis", "theory")


class Wording:
    """The clauses of some texts, as the roots of their words. Each of their topics counts as one more clause."""

    def __init__(self, tokens: Tokens, texts: range, topics: Iterable[str]) -> None:
        self._tokens, self._texts, self._topics = tokens, texts, topics

    def covers(self, roots: frozenset[str]) -> bool:
        """Whether one clause holds all these roots, in any order."""
        return bool(roots) and bool(set.intersection(*(self._clauses[root] for root in roots)))

    @cached_property
    def _clauses(self) -> defaultdict[str, set[int | str]]:
        tokens = self._tokens
        ends = np.array([self._texts.start, self._texts.stop], tokens.text.dtype)
        span = slice(*np.searchsorted(tokens.text, ends))
        clauses: defaultdict[str, set[int | str]] = defaultdict(set)
        for word, clause in zip(
            tokens.word[span].tolist(), np.cumsum(~tokens.joined[span]).tolist(), strict=True
        ):
            clauses[_root(tokens.vocabulary[word])].add(clause)
        for title in self._topics:
            for lemma in lemmas(bare_title(title)):
                clauses[_root(lemma)].add(title)
        return clauses


@lru_cache(maxsize=100_000)
def telling_roots(title: str, is_phrase: bool = False) -> frozenset[str]:
    """The roots of the words that set a title apart.

    An everyday word does so in an article's title ("Gene expression"), but not at the end of a phrase that
    merely recurs ("Migraine patients").

    >>> telling_roots("Cluster analysis") == telling_roots("Clustering algorithms")
    True
    """
    words = lemmas(bare_title(title))
    vaguest = Kind.GENERAL if is_phrase else Kind.CONTAINER
    has_empty_head = len(words) > 1 and (kind_of(words[-1]) <= vaguest or words[-1] in _EMPTY_HEADS)
    if has_empty_head and any(kind_of(word) > vaguest for word in words[:-1]):
        words = words[:-1]
    return frozenset(map(_root, words))


@lru_cache(maxsize=200_000)
def _root(word: str) -> str:
    return _ENDING.sub("", "".join(stems(word)))
