"""Finding the names of topics in texts, with no Wikipedia at hand."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from ..linking.named import LEAST_LIKELIHOOD
from ..linking.places import position_in
from ..text.tokens import Tokens, extend, phrase_keys
from .field import Field

_LONGEST_NAME = 8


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
