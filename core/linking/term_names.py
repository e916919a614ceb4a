"""A name for a phrase, in sentence case, from the way in which the papers write it."""

import re
from collections import Counter

import numpy as np

from ..text.lemmas import plain
from ..text.tokens import Tokens
from ..wikipedia.provider import Ids
from .noun_phrases import NounPhrases
from .places import spellings, take

_WORD = re.compile(r"[^\W_]+")
_LATIN_ACCENT = re.compile("[À-ÖØ-öø-ɏ]")
_GAP = re.compile(r"\s*-\s*|[\s\u00ad]+")
_MIN_SHARE_CAPITALISED = 0.9
_LONGEST_ACRONYM = 5
_MIN_USES_OF_PROPER_NAME = 5


def name_phrases(phrases: NounPhrases, chosen: Ids) -> list[str]:
    tokens, examples = phrases.tokens, take(phrases.examples, chosen)
    is_abbreviated = phrases.spelled_uses < phrases.uses
    # Authors capitalise any term in a title, and where they define its abbreviation.
    is_as_written = ((phrases.uses >= _MIN_USES_OF_PROPER_NAME) & ~is_abbreviated)[chosen] & ~tokens.in_title[
        examples.first
    ]
    proper, names = _proper_words(tokens), []
    for spelling, token, length, as_written in zip(
        spellings(tokens, examples),
        examples.first.tolist(),
        examples.length.tolist(),
        is_as_written.tolist(),
        strict=True,
    ):
        if not spelling.replace(" ", "", length - 1).isalnum():
            spelling = _without_gaps(
                spelling, {tokens.vocabulary[word] for word in tokens.word[token : token + length]}
            )
        if not (as_written or spelling.islower()):
            spelling = _WORD.sub(lambda word: _in_sentence(word[0], proper), spelling)
        names.append(spelling if spelling[1:2].isupper() else _capitalised(spelling))
    return names


def with_accents(names: list[str], tokens: Tokens) -> list[str]:
    """Names with the accents that the papers mostly put on their words, and that some exports lose."""
    accented = Counter(
        word.lower()
        for text in tokens.texts
        if not text.isascii() and _LATIN_ACCENT.search(text)
        for word in _WORD.findall(text)
        if not word.isascii() and _LATIN_ACCENT.search(word)
    )
    if not accented:
        return names
    uses = dict(zip(tokens.vocabulary, np.bincount(tokens.word).tolist(), strict=False))
    usual = {
        plain(word): word
        for word, count in sorted(accented.items(), key=lambda item: item[::-1])
        if 3 * count >= uses.get(plain(word), 0) > 0
    }

    def restored(found: re.Match[str]) -> str:
        word = usual.get(found[0].lower(), found[0])
        return word.capitalize() if found[0].istitle() else word if found[0].islower() else found[0]

    return [
        name if usual.keys().isdisjoint(_WORD.findall(name.lower())) else _WORD.sub(restored, name)
        for name in names
    ]


def _without_gaps(spelling: str, words: set[str]) -> str:
    """Close what blanked markup and broken words have left: "N  -body", "detec- tion"."""
    spelling = _GAP.sub(lambda gap: "-" if "-" in gap[0] else " " * (gap[0][0] != "\u00ad"), spelling)
    return re.sub(
        r"(\w+)-(\w+)",
        lambda parts: joined if plain(joined := parts[1] + parts[2]) in words else parts[0],
        spelling,
    )


def _proper_words(tokens: Tokens) -> set[str]:
    """Those that are seldom in lower case in the middle of a sentence."""
    in_prose, size = ~tokens.in_title & tokens.joined, len(tokens.vocabulary)
    capitalised = np.bincount(tokens.word[in_prose & (tokens.capitals > 0)], minlength=size)
    in_lower_case = np.bincount(tokens.word[tokens.capitals == 0], minlength=size)
    is_proper = capitalised > _MIN_SHARE_CAPITALISED * (capitalised + in_lower_case)
    return {tokens.vocabulary[word] for word in np.flatnonzero(is_proper).tolist()}


def _in_sentence(word: str, proper: set[str]) -> str:
    is_plain = word[1:].islower() or (word.isupper() and len(word) > _LONGEST_ACRONYM)
    return word.lower() if is_plain and word.isalpha() and plain(word) not in proper else word


def _capitalised(name: str) -> str:
    return name[:1].upper() + name[1:] if name[:1] < "\u0370" else name  # a Greek letter is a symbol
