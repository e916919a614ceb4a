"""From papers to the words that are worth linking. Every character keeps its offset."""

import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress, count

import numpy as np

from ..papers.clean import ENTITY, TAG
from ..papers.copyright import without_notice
from ..papers.paper import Paper
from ..text.lemmas import zipf_frequencies
from ..text.tokens import Tokens, tokenize
from ..text.words import singular, word_key
from ..wikipedia.provider import Ids
from .boilerplate import without_boilerplate
from .places import token_at

_BREAK = "|"
"""Stands for what was blanked, where no phrase may run across it."""

_MARKUP = [(TAG, " "), (re.compile(r"&(?:nbsp|ndash|#45|#160);"), " "), (ENTITY, _BREAK)]
_PRICE = r"\d[\d.,]*[A-Za-z]{0,2}[ ,.;)-]+[a-z]{2}"
_MATHEMATICS = [
    (re.compile(r"\$(?=[A-Za-z]\$-)|\$(?<=\$[A-Za-z]\$)(?=-)"), " "),  # the k of $k$-means stays
    (re.compile(rf"\$(?:\$[^$]{{1,500}}\$|(?!{_PRICE})[^$]{{1,300}})\$"), _BREAK),
]
_COMMANDS = [
    (re.compile(r"\\\((?=[A-Za-z]\\\)-)"), " "),  # and so does the N of \(N\)-body
    (re.compile(r"\\\)(?<=  [A-Za-z]\\\))(?=-)"), " "),
    (
        re.compile(r"\\(?:\(.{1,300}?\\\)|\[.{1,500}?\\\]|(?:cite\w*|ref|label|url|begin|end)\{[^}]*\})"),
        _BREAK,
    ),
    (re.compile(r"\\(?:emph|text[a-z]{2}|it|bf|em|rm|sc)\b|[{}~]"), " "),
    (re.compile(r"\\[A-Za-z]+"), _BREAK),
]
# Patterns are tried only on the texts that hold their cue, which is far quicker than searching.
_CUES = {
    "\n": [(re.compile(r"\r?\n(?=[ \t]*[a-z])"), " ")],  # a line wrapped inside a sentence
    **dict.fromkeys("<&", _MARKUP),
    "://": [(re.compile(r"https?://\S+"), _BREAK)],
    "www.": [(re.compile(r"www\.\S+"), _BREAK)],
    "@": [(re.compile(r"(?<!\S)[\w.+-]+@[\w-]+\.[a-z]\S+"), _BREAK)],
    "$": _MATHEMATICS,
    "\\": _COMMANDS,
}
# As in "(primordial) black holes".
_OPTIONAL_WORD = re.compile(r"\(([a-z]{4,}-?(?=\) ?[a-z])|[A-Z][a-z]{3,}(?=\) [A-Z]))\)")
_BROKEN_WORD = re.compile(r"-(?<=[^\W\d]-) {1,3}(?=[a-z])")
_SOFTLY_BROKEN_WORD = re.compile(rf"{_BROKEN_WORD.pattern}|\u00ad *(?=[a-z])")
_LONGEST_SYLLABLE = 4
_ORDINARY = 3.5
"""Below this Zipf frequency, word lists hold endings such as "ing" too."""


def prepare(papers: Sequence[Paper]) -> Tokens:
    """The words of each paper's text, without markup and notices, and with broken words made whole."""
    titles = _blank([paper.title.replace("\n", " ") for paper in papers])
    abstracts = map(_blank_notice, _blank([paper.abstract for paper in papers]))
    tokens = tokenize([f"{title}\n{abstract}" for title, abstract in zip(titles, abstracts, strict=True)])
    return without_boilerplate(_heal(tokens))


def _blank(texts: list[str]) -> list[str]:
    for cue, patterns in _CUES.items():
        for number in [number for number, text in enumerate(texts) if cue[0] in text and cue in text]:
            for pattern, filler in patterns:
                texts[number] = _fill(pattern, filler, texts[number])
    return [
        _OPTIONAL_WORD.sub(lambda found: f" {found[1]} ", text) if "(" in text else text for text in texts
    ]


def _blank_notice(abstract: str) -> str:
    kept = without_notice(abstract)
    if kept is abstract:
        return abstract
    if (start := abstract.find(kept)) >= 0:
        return (_BREAK * start + kept).ljust(len(abstract), _BREAK)
    opening = _shared_opening(abstract, kept)  # the notice stood in the middle
    ending = _shared_opening(abstract[len(opening) :][::-1], kept[len(opening) :][::-1])[::-1]
    return opening.ljust(len(abstract) - len(ending), _BREAK) + ending


def _shared_opening(one: str, other: str) -> str:
    return one[: bisect(range(len(other)), False, key=lambda end: not one.startswith(other[: end + 1]))]


def _fill(pattern: re.Pattern[str], filler: str, text: str) -> str:
    return pattern.sub(lambda found: (_BREAK if found.lastgroup == "block" else filler) * len(found[0]), text)


def _heal(tokens: Tokens) -> Tokens:
    """Join "detect- ing", but not "gradient- based" or "low- and high-dose"."""
    breaks = [
        (number, found.end())
        for number, text in enumerate(tokens.texts)
        for found in (_SOFTLY_BROKEN_WORD if "\u00ad" in text else _BROKEN_WORD).finditer(text)
    ]
    if not breaks:
        return tokens
    right = token_at(tokens, *np.array(breaks).T)
    halves = np.stack([tokens.word[right - 1], tokens.word[right]], axis=1)
    stands_whole = tokens.word_counts > np.bincount(halves.ravel(), minlength=len(tokens.vocabulary))
    whole = set(compress(tokens.vocabulary, stands_whole.tolist()))
    pairs = [(tokens.vocabulary[head], tokens.vocabulary[tail]) for head, tail in halves.tolist()]
    is_broken = np.array([_is_one_word(head, tail, whole) for head, tail in pairs]) & tokens.joined[right]
    is_broken[1:] &= ~(is_broken[:-1] & (np.diff(right) == 1))
    words = [head + tail for (head, tail), broken in zip(pairs, is_broken, strict=True) if broken]
    return _merge(tokens, right[is_broken], words) if words else tokens


def _is_one_word(head: str, tail: str, whole: set[str]) -> bool:
    def is_known(word: str) -> bool:
        return zipf_frequencies().get(word, 0) >= _ORDINARY or not whole.isdisjoint(
            (word, singular(word), word + "s")
        )

    if is_known(head + tail):
        return True
    is_ending = len(tail) <= _LONGEST_SYLLABLE or tail.endswith(("tion", "tions", "ment"))
    return not is_known(tail) and (is_ending or len(head) <= _LONGEST_SYLLABLE or not is_known(head))


def _merge(tokens: Tokens, right: Ids, words: list[str]) -> Tokens:
    """Make one of `words` from each of the tokens at `right` and the one before it."""
    new = sorted(set(words).difference(tokens.vocabulary))
    position = dict(zip(tokens.vocabulary + new, count()))
    dropped = np.zeros(len(tokens.word), bool)
    dropped[right] = True
    keys = np.append(tokens.vocabulary_keys, np.fromiter(map(word_key, new), np.uint64))
    merged = replace(tokens, vocabulary=tokens.vocabulary + new, vocabulary_keys=keys).without(dropped)
    left = right - 1 - np.arange(len(right))
    merged.word[left], merged.end[left] = [position[healed] for healed in words], tokens.end[right]
    return merged
