"""Whether a text already says a topic: in another form, order or spelling, or by another of its names."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import Stemmer

from ..graph.names import name_words
from ..text.lemmas import is_stop_word, noun_key, noun_keys, ordinariness, plain, words_of
from ..text.tokens import tokenize

WINDOW = 25
"""A text says a name if all of the name's stems stand within this many words."""
EVERYDAY = 4.7
_RARER_BY = 0.9
"""Zipf frequencies, on which 1 is a factor of ten."""
_MOST_TITLE_WORDS = 30
_TEXTS_AT_ONCE = 5000
_SHORTEST_RUN_TOGETHER = 7
_SHORTEST_INITIALS = 3
_ABBREVIATION = re.compile(r"([A-Z][a-z]?[A-Z]\w{0,4}?)s?")
_NON_ASCII = re.compile(r"[^\x00-\x7f]")
_NOT_ALPHANUMERIC = bytes(code for code in range(128) if not chr(code).isalnum())


@dataclass(frozen=True, slots=True)
class Names:
    """What a topic is called."""

    stems: tuple[frozenset[str], ...]
    """For each name, the stems of the words that it cannot do without. An abbreviation stays in capitals."""
    letters: tuple[bytes, ...]
    """The longer names with their words run together, which is the same however they are hyphenated."""
    rarest: str
    """The stem of the title's rarest word."""


def names_of(titles: Sequence[str], phrases: Iterable[str] = ()) -> Names:
    """The names of a topic with these titles, its own first, that papers mention by these phrases."""
    stems, letters = set(), set()
    for name in (*titles, *phrases):
        if short := _ABBREVIATION.fullmatch(name):
            stems.add(frozenset([short[1].upper()]))
            continue
        words = essential_words(name)
        stems.add(frozenset(stems_of(words)))
        letters.add("".join(words).encode())
        letters.add("".join(words_of(name)).removesuffix("s").encode())
    for title in titles:
        initials = "".join(word[0] for word in words_of(title) if not is_stop_word(word))
        if len(initials) >= _SHORTEST_INITIALS:
            stems.add(frozenset([initials.upper()]))
    letters = {name for name in letters if len(name) >= _SHORTEST_RUN_TOGETHER}
    shortest = [name for name in letters if not any(other in name for other in letters - {name})]
    (rarest,) = stems_of([min(name_words(titles[0]), key=ordinariness, default="")])
    return Names(tuple(filter(None, stems)), tuple(shortest), rarest)


class StemmedText:
    def __init__(self, text: str, stems: list[str], abbreviations: list[str], title_words: int) -> None:
        self._text, self._sequence = text, stems
        self._stems, self._title = {*stems, *abbreviations}, set(stems[:title_words])

    def says(self, names: Names) -> bool:
        """
        >>> (text,) = stemmed(["A randomised, double-blind, placebo-controlled trial of feed-forward nets"])
        >>> [text.says(names_of([title])) for title in ("Randomized controlled trial", "Feedforward", "Pain")]
        [True, True, False]
        """
        for stems in names.stems:
            if stems <= self._stems and (len(stems) == 1 or self._are_close(stems)):
                return True
        return any(map(self._letters.__contains__, names.letters))

    def nearly_says(self, names: Names) -> bool:
        """Whether it has the rarest word of a topic's title, or half of a name in its own title.

        Such a topic is often the text's own subject in other words, as "Coronavirus disease" or "Fairness
        criteria" would be, and seldom news to its author.
        """
        return names.rarest in self._stems or any(
            2 * len(stems & self._title) >= len(stems) for stems in names.stems
        )

    def _are_close(self, stems: frozenset[str]) -> bool:
        words, start = self._sequence, 0
        with suppress(ValueError):  # one of the stems does not occur again
            while True:
                places = [words.index(stem, start) for stem in stems]
                if max(places) - min(places) < WINDOW:
                    return True
                start = max(places) - WINDOW + 1
        return False

    @cached_property
    def _letters(self) -> bytes:
        text = self._text if self._text.isascii() else _NON_ASCII.sub(_folded, self._text)
        return text.lower().encode().translate(None, _NOT_ALPHANUMERIC)


def _folded(character: re.Match[str]) -> str:
    return plain(character[0]) if character[0].isalnum() else ""


def stemmed(texts: Sequence[str]) -> Iterator[StemmedText]:
    """The texts as they were written, since a name may stand in the mathematics that linking leaves out."""
    for start in range(0, len(texts), _TEXTS_AT_ONCE):
        yield from _stemmed(texts[start : start + _TEXTS_AT_ONCE])


def _stemmed(texts: Sequence[str]) -> Iterator[StemmedText]:
    tokens = tokenize(texts)
    stems = np.array(_stems(noun_keys(tokens.vocabulary)), object)[tokens.word]
    in_capitals = np.flatnonzero(tokens.capitals > 1)
    is_plural = (tokens.capitals < tokens.end - tokens.start)[in_capitals]
    abbreviations = [
        tokens.vocabulary[word].removesuffix("s" * plural).upper()
        for word, plural in zip(tokens.word[in_capitals].tolist(), is_plural.tolist(), strict=True)
    ]
    borders = np.searchsorted(tokens.text, np.arange(len(texts) + 1, dtype=np.int32))
    words, capitals = borders.tolist(), np.searchsorted(in_capitals, borders).tolist()
    first_line = np.bincount(tokens.text[tokens.in_title], minlength=len(texts))
    title_words = np.where(first_line <= _MOST_TITLE_WORDS, first_line, 0).tolist()
    for at, text in enumerate(texts):
        yield StemmedText(
            text,
            stems[words[at] : words[at + 1]].tolist(),
            abbreviations[capitals[at] : capitals[at + 1]],
            title_words[at],
        )


def essential_words(name: str) -> tuple[str, ...]:
    """A name's words, without an everyday last word that adds nothing to a much rarer one.

    >>> essential_words("Cluster analysis"), essential_words("Decision trees")
    (('cluster',), ('decision', 'tree'))
    """
    words = name_words(name)
    if len(words) < 2 or len(words[-1]) <= 2:  # the D of Vitamin D is common, but essential
        return words
    least = max(EVERYDAY, min(map(ordinariness, words[:-1])) + _RARER_BY)
    return words[:-1] if ordinariness(words[-1]) >= least else words


def stems_of(words: Iterable[str]) -> list[str]:
    """A stem is shared by a word's inflections, derivations and British spelling.

    >>> stems_of(["heterogeneous", "heterogeneity", "randomised", "randomization"])
    ['heterogen', 'heterogen', 'random', 'random']
    """
    return _stems(map(noun_key, words))


def _stems(keys: Iterable[str]) -> list[str]:
    stemmer = Stemmer.Stemmer("english", maxCacheSize=0)  # one for each call, as threads cannot share it
    return list(stemmer.stemWords(keys))
