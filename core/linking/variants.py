"""Folding the variants of a phrase together, and naming the result."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ..text.tokens import Tokens
from ..text.words import fold, singular
from ..wikipedia.provider import Matches
from .abbreviations import Abbreviations
from .naming import WORD, name_phrases
from .places import best_of_each, by_text, position_in, relabel, spellings, take, within
from .usage import measure_usage
from .vocabulary import Grammar

_BRITISH = re.compile(r"(?<=[iy])s(?=e|ation|ing)|(?<=o)u(?=r)|(?<=l)l(?=ing|ed)")
_MOST = 0.7


def fold_variants(
    tokens: Tokens, grammar: Grammar, abbreviations: Abbreviations, places: Matches
) -> tuple[Matches, list[str]]:
    """The places numbered by topic, and each topic's title: that of its most used variant."""
    size = places.phrase.max(initial=-1) + 1
    is_short = within(places, abbreviations.uses, len(tokens.word))
    titles = name_phrases(tokens, grammar, take(places, ~is_short))
    shorts = take(places, is_short)
    pairs = [
        *_equal(enumerate(map(spelling_key, titles))),
        *_equal(_abbreviated(tokens, shorts, titles)),
        *_nested(tokens, places, titles),
    ]
    if all(one == other for one, other in pairs):
        return places, titles
    ends = np.array(pairs, np.intp).reshape(-1, 2).T
    _, topic = connected_components(
        coo_array((np.ones(len(pairs)), tuple(ends)), shape=(size, size)), directed=False
    )
    usage = measure_usage(tokens, grammar, places, size)
    return relabel(places, topic), [titles[best] for best in best_of_each(topic, usage.whole).tolist()]


def spelling_key(title: str) -> str:
    """What the spellings of one name share.

    >>> spelling_key("Multi-modal optimisation") == spelling_key("multimodal optimizations")
    True
    """
    return _BRITISH.sub(lambda found: "z" * (found[0] == "s"), "".join(_words(title)))


def _words(title: str) -> tuple[str, ...]:
    plain = title.lower() if title.isascii() else "".join(map(fold, title))
    return tuple(map(singular, WORD.findall(plain)))


def _equal(keyed: Iterable[tuple[int, Hashable]]) -> Iterator[tuple[int, int]]:
    seen: dict[Hashable, int] = {}
    return ((phrase, seen.setdefault(key, phrase)) for phrase, key in keyed)


def _abbreviated(tokens: Tokens, shorts: Matches, titles: Sequence[str]) -> Iterator[tuple[int, Hashable]]:
    """Long forms are variants if they have the same abbreviation and the same last word."""
    for phrase, short in set(zip(shorts.phrase.tolist(), spellings(tokens, shorts), strict=True)):
        yield phrase, (spelling_key(short), _words(titles[phrase])[-1:])


def _nested(tokens: Tokens, places: Matches, titles: Sequence[str]) -> Iterator[tuple[int, int]]:
    """A phrase is short for a longer one that holds it, if most of its papers use that one too."""
    phrase, text, _ = by_text(tokens, places)
    papers = np.split(text, np.searchsorted(phrase, np.arange(1, len(titles))))
    numbers = {_words(title): phrase for phrase, title in enumerate(titles)}
    for words, longer in numbers.items():
        for shorter in (numbers.get(part) for part in (words[1:], words[2:], words[:-1]) if len(part) > 1):
            if shorter is not None and np.mean(position_in(papers[longer], papers[shorter]) >= 0) >= _MOST:
                yield longer, shorter
