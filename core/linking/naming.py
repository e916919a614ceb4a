"""A title for a phrase, from the ways in which the papers write it."""

import re
from collections import Counter

import numpy as np

from ..text.tokens import Tokens
from ..text.words import singular
from ..wikipedia.provider import Matches
from .places import spellings
from .vocabulary import Grammar

WORD = re.compile(r"[^\W_]+")
_SELDOM = 0.1
_LONGEST_ACRONYM = 5
_USES_OF_A_NAME = 5


def name_phrases(tokens: Tokens, grammar: Grammar, places: Matches) -> list[str]:
    """Each phrase as it is most often written, in the singular if that is in use, and in sentence case."""
    size = places.phrase.max(initial=-1) + 1
    written: list[Counter[str]] = [Counter() for _ in range(size)]
    in_prose = [0] * size
    uses = zip(
        places.phrase.tolist(),
        spellings(tokens, places),
        grammar.in_title[places.first].tolist(),
        strict=True,
    )
    for (phrase, spelling, in_title), count in Counter(uses).items():
        written[phrase][" ".join(spelling.split())] += count
        in_prose[phrase] += 0 if in_title else count
    names = _capitalised_words(tokens, grammar) if size else set()
    return [
        _commonest(counts)
        if prose >= _USES_OF_A_NAME and _name_share(counts) > 1 - 2 * _SELDOM
        else _sentence_case(_commonest(counts), names)
        for counts, prose in zip(written, in_prose, strict=True)
    ]


def _capitalised_words(tokens: Tokens, grammar: Grammar) -> set[str]:
    """Those that are seldom in lower case in the middle of a sentence."""
    in_prose, size = ~grammar.in_title & tokens.joined, len(tokens.vocabulary)
    capitalised = np.bincount(tokens.word[in_prose & (tokens.capitals > 0)], minlength=size)
    elsewhere = np.bincount(tokens.word[~in_prose], minlength=size)
    is_name = capitalised > (1 - _SELDOM) * (np.bincount(tokens.word, minlength=size) - elsewhere)
    return {tokens.vocabulary[word] for word in np.flatnonzero(is_name).tolist()}


def _name_share(counts: Counter[str]) -> float:
    """The share of the uses that have a capital on their first word and on their last."""
    names = (name for name in counts if name[0].isupper() and name.rpartition(" ")[2][0].isupper())
    return sum(counts[name] for name in names) / counts.total()


def _commonest(counts: Counter[str]) -> str:
    def merit(spelling: str) -> tuple[bool, float, str]:
        is_plural = singular(spelling.lower()) != spelling.lower()
        return "- " not in spelling, counts[spelling] * (_SELDOM if is_plural else 1), spelling

    return max(counts, key=merit, default="").replace("- ", "")


def _sentence_case(spelling: str, names: set[str]) -> str:
    def cased(found: re.Match[str]) -> str:
        word = found[0]
        is_plain = word[1:].islower() or (word.isupper() and len(word) > _LONGEST_ACRONYM)
        if not is_plain or not word.isalpha():
            return word
        return word if word.lower() in names else word.lower()

    title = WORD.sub(cased, spelling)
    opening = title.partition(" ")[0].partition("-")[0]
    return title[:1].upper() + title[1:] if opening.islower() else title
