"""A name for a phrase, in sentence case, from the way in which the papers write it."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from ..text.lemmas import plain
from ..text.tokens import Tokens
from ..wikipedia.provider import Ids
from .noun_phrases import NounPhrases
from .places import last, spellings, take

_WORD = re.compile(r"[^\W_]+")
_FROM_ACCENT = re.compile(r"[À-ÖØ-öø-ɏ][^\W_]*")
_GAP = re.compile(r"\s*-\s*|[\s\u00ad]+")
_CAPITALISED_ODDS, _AMID_LOWER_CASE_ODDS = 9, 1
_LONGEST_ACRONYM = 5
_MIN_USES_OF_PROPER_NAME = 5


def name_phrases(phrases: NounPhrases, chosen: Ids) -> list[str]:
    tokens, examples = phrases.tokens, take(phrases.examples, chosen)
    # Authors capitalise any term in a title, and where they define its abbreviation.
    uses = phrases.uses[chosen]
    is_proper_name = (uses >= _MIN_USES_OF_PROPER_NAME) & (phrases.spelled_uses[chosen] == uses)
    is_proper_name &= ~tokens.in_title[examples.first] & (tokens.capitals[last(examples)] > 0)
    cases, names = _usual_cases(tokens), []
    columns = examples.first.tolist(), examples.length.tolist(), is_proper_name.tolist()
    for name, token, length, as_written in zip(spellings(tokens, examples), *columns, strict=True):
        if not name.replace(" ", "", length - 1).isalnum():
            name = _without_gaps(
                name, {tokens.vocabulary[word] for word in tokens.word[token : token + length].tolist()}
            )
        if not as_written and not (name.islower() and cases.keys().isdisjoint(name.split())):
            name = _WORD.sub(lambda word: _in_sentence(word[0], cases), name)
        names.append(name if name[1:2].isupper() else _capitalised(name))
    return names


def with_accents(names: list[str], tokens: Tokens) -> list[str]:
    """Names with the accents that a third or more of the papers' uses have, and that some exports lose."""
    accented = Counter(word for text in tokens.texts if not text.isascii() for word in _accented_words(text))
    if not accented:
        return list(names)
    uses = dict(zip(tokens.vocabulary, tokens.word_counts.tolist(), strict=True))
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


def _accented_words(text: str) -> Iterator[str]:
    """Searching for the accent is far quicker than looking at every word."""
    for found in _FROM_ACCENT.finditer(text):
        start = found.start()
        while start and text[start - 1].isalnum():
            start -= 1
        yield text[start : found.end()].lower()


def _without_gaps(spelling: str, words: set[str]) -> str:
    """Close what blanked markup and broken words have left: "N  -body", "detec- tion"."""
    spelling = _GAP.sub(lambda gap: "-" if "-" in gap[0] else " " * (gap[0][0] != "\u00ad"), spelling)
    return re.sub(
        r"(\w+)-(\w+)",
        lambda parts: joined if plain(joined := parts[1] + parts[2]) in words else parts[0],
        spelling,
    )


def _usual_cases(tokens: Tokens) -> dict[str, str]:
    """The words that keep a capital, or several, in the middle of a sentence."""
    rows = np.flatnonzero(tokens.capitals > 0)
    word, size = tokens.word[rows], len(tokens.vocabulary)
    in_lower_case = tokens.word_counts - np.bincount(word, minlength=size)
    in_prose = tokens.joined[rows] & ~tokens.in_title[rows]
    capitalised = np.bincount(word[in_prose], minlength=size)
    in_capitals = np.bincount(word[tokens.capitals[rows] == tokens.vocabulary_sizes[word]], minlength=size)
    is_amid_lower_case = (tokens.capitals[rows - 1] == 0) & (tokens.capitals.take(rows + 1, mode="clip") == 0)
    amid_lower_case = np.bincount(word[in_prose & is_amid_lower_case], minlength=size)
    # "The Fourier series" shows a name, where "Gaussian Splatting" may be a habit of writing terms.
    is_proper = (capitalised > _CAPITALISED_ODDS * in_lower_case) | (
        amid_lower_case > _AMID_LOWER_CASE_ODDS * in_lower_case
    )
    is_acronym = 2 * in_capitals > tokens.word_counts
    words = (
        (tokens.vocabulary[one], is_acronym[one])
        for one in np.flatnonzero(is_proper & (tokens.word_counts > 1)).tolist()
    )
    return {word: word.upper() if acronym else word.capitalize() for word, acronym in words}


def _in_sentence(word: str, cases: dict[str, str]) -> str:
    is_plain = word[1:].islower() or (word.isupper() and len(word) > _LONGEST_ACRONYM)
    if not is_plain or not word.isalpha():
        return word
    usual = cases.get(plain(word), "")
    return word.upper() if usual.isupper() else word.capitalize() if usual else word.lower()


def _capitalised(name: str) -> str:
    return name[:1].upper() + name[1:] if name[:1] < "\u0370" else name  # a Greek letter is a symbol
