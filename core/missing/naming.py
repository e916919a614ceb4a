"""Whether a text already speaks of a topic, by one of its names or in nearly the same words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

import numpy as np

from ..graph.titles import bare_title, lemmas, stems
from ..linking.named import LEAST_LIKELIHOOD
from ..linking.places import position_in
from ..linking.vocabulary import Kind, kind_of
from ..text.tokens import Tokens, extend, phrase_keys
from .field import Field

_LONGEST_NAME = 8
_ENDING = re.compile(r"(?<=\w{4})(ication|ation|ator|ion|ier|er|or|ed|ic|al|ity|ness|iv|at|y)$")


class Names:
    """The phrases that stand for some topics: their titles, and what some fields' papers call them."""

    def __init__(self, names: Mapping[str, str], fields: Iterable[Field]) -> None:
        """`names` gives the topic of each title."""
        pairs = [(title, name) for title, name in names.items()]
        pairs += [
            (phrase, names[title]) for field in fields for phrase, title in _usage(field) if title in names
        ]
        self._topics: defaultdict[int, set[tuple[str, bool]]] = defaultdict(set)
        for key, (phrase, name) in zip(phrase_keys([pair[0] for pair in pairs]).tolist(), pairs, strict=True):
            self._topics[key].add((name, phrase.removesuffix("s").isupper() and phrase.isalpha()))
        self._keys = np.array(sorted(self._topics), np.uint64)

    def within(self, tokens: Tokens) -> list[set[str]]:
        """The topics that each text names. An abbreviation has to be in capitals: "who" is not the WHO."""
        found: list[set[str]] = [set() for _ in tokens.texts]
        continues = np.append(tokens.joined, False)
        first, keys = np.arange(len(tokens.key)), tokens.key
        for length in range(1, _LONGEST_NAME + 1):
            known = position_in(self._keys, keys) >= 0
            columns = tokens.text[first[known]], keys[known], tokens.capitals[first[known]] > 1
            for text, key, in_capitals in set(zip(*(column.tolist() for column in columns), strict=True)):
                found[text].update(
                    name for name, is_short in self._topics[key] if in_capitals or not is_short
                )
            longer = continues[first + length]
            first = first[longer]
            keys = extend(keys[longer], tokens.key[first + length])
        return found


def _usage(field: Field) -> Iterator[tuple[str, str]]:
    """The phrases of a field's mentions, each with the titles that it means often enough."""
    links, texts = field.links, [paper.text for paper in field.papers]
    columns = (column.tolist() for column in (links.paper, links.topic, links.start, links.end))
    meanings = Counter(
        (texts[paper][start:end], topic) for paper, topic, start, end in zip(*columns, strict=True)
    )
    uses: Counter[str] = Counter()
    for (phrase, _), count in meanings.items():
        uses[phrase] += count
    for (phrase, topic), count in meanings.items():
        if phrase and count >= LEAST_LIKELIHOOD * uses[phrase]:
            yield phrase, links.titles[topic]


class Wording:
    """The clauses of one text, as the roots of their words."""

    def __init__(self, tokens: Tokens, text: int) -> None:
        span = slice(*np.searchsorted(tokens.text, np.array([text, text + 1], tokens.text.dtype)))
        clauses = np.cumsum(~tokens.joined[span]).tolist()
        self._clauses: defaultdict[str, set[int | str]] = defaultdict(set)
        for word, clause in zip(tokens.word[span].tolist(), clauses, strict=True):
            self._clauses[_root(tokens.vocabulary[word])].add(clause)

    def add(self, title: str) -> None:
        """Count a title as one more clause."""
        for word in lemmas(bare_title(title)):
            self._clauses[_root(word)].add(title)

    def covers(self, title: str) -> bool:
        """Whether one clause holds all the telling words of a title, in any form and order."""
        roots = _telling_roots(title)
        return bool(roots) and bool(set.intersection(*(self._clauses[root] for root in roots)))


@lru_cache(maxsize=100_000)
def _telling_roots(title: str) -> tuple[str, ...]:
    """ "Cluster analysis" and "Clustering algorithm" are both told by "cluster"."""
    words = lemmas(bare_title(title))
    if len(words) > 1 and (kind_of(words[-1]) <= Kind.CONTAINER or words[-1] in ("analysis", "theory")):
        words = words[:-1]
    return tuple(map(_root, words))


@lru_cache(maxsize=200_000)
def _root(word: str) -> str:
    return _ENDING.sub("", "".join(stems(word)))
