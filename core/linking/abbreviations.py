"""Abbreviations that the papers define, found after Schwartz and Hearst (2003)."""

import re
from dataclasses import dataclass

import numpy as np

from ..text.grouping import group, tally
from ..text.lemmas import word_list
from ..text.tokens import Tokens
from ..wikipedia.provider import Ids, Matches
from .places import (
    NOWHERE,
    Flags,
    best_of_each,
    by_text,
    keys_of,
    last,
    locate,
    position_in,
    take,
    token_at,
    total,
)

_SHORT = r"(?=[\w-]*[A-Z][\w-]*[A-Z])[^\W_][\w-]{1,11}"
_BRACKET = re.compile(rf"\((?:({_SHORT})[),;]|([A-Za-z][\w'’ -]{{8,80}})\))")
_SHORT_BEFORE = re.compile(rf"(?<![\w-])({_SHORT}) $")
_WORD = re.compile(r"[^\W_]+")
_NUMBERED = re.compile(r"[a-z]{3,}\d+")
_UNBROKEN = re.compile(r"[\w'’ ‐‑–/-]*")
_MAX_CHARACTERS = 120
_OPENING = 4
# A paper that does not define an abbreviation borrows the collection's meaning, if that is clear.
_MIN_AGREEMENT = 0.6
_MIN_DEFINING = 0.1
_WIDELY_DEFINED = 3
DISTINCTIVE_LETTERS = 4
"""An abbreviation this long seldom has two meanings."""


@dataclass(frozen=True)
class Abbreviations:
    """In both tables `phrase` numbers the distinct long forms, in an order that depends on them alone."""

    definitions: Matches
    """The long forms, where they define something."""
    uses: Matches
    """The short forms, wherever their meaning is known."""
    family: Ids
    """For each long form, a number that it shares with its slight variants."""

    @property
    def count(self) -> int:
        return int(self.definitions.phrase.max(initial=-1)) + 1


def find_abbreviations(tokens: Tokens) -> Abbreviations:
    """Read "support vector machine (SVM)" and "SVM (support vector machine)", and find every SVM."""
    found = [
        (number, *definition)
        for number, text in enumerate(tokens.texts)
        for bracket in _BRACKET.finditer(text)
        if (definition := _definition(text, bracket))
    ]
    if not found:
        return Abbreviations(NOWHERE, NOWHERE, NOWHERE.phrase)
    found += [half for definition in found if (half := _half_spelled_out(tokens, *definition))]
    texts, shorts, starts, ends = zip(*found, strict=True)
    first, after = token_at(tokens, np.array([texts, texts]), np.array([starts, ends]))
    length = (after - first).clip(min=1)
    _, meaning = group(keys_of(tokens, Matches(first, length, first)))
    spellings = [_WORD.findall(short.lower()) for short in shorts]
    names, short = np.unique([" ".join(words) for words in spellings], return_inverse=True)
    uses = _short_forms(tokens, names.tolist())
    definitions, defined = Matches(first, length, meaning), Matches(first, length, short)
    return Abbreviations(
        definitions,
        _with_meanings(tokens, uses, defined, meaning, np.char.str_len(names) >= DISTINCTIVE_LETTERS),
        _families(tokens, definitions, short),
    )


def _half_spelled_out(
    tokens: Tokens, text: int, short: str, start: int, end: int
) -> tuple[int, str, int, int] | None:
    """Whoever defines MRI has defined "MR imaging"."""
    head = tokens.texts[text][start:end].rstrip().rpartition(" ")[2]
    is_initial = len(short) > 2 and short.isupper() and short.isalpha() and head[:1].upper() == short[-1]
    return (text, f"{short[:-1]} {head}", start, end) if is_initial else None


def _families(tokens: Tokens, definitions: Matches, short: Ids) -> Ids:
    """A "graphic processing unit (GPU)" begins, ends and is abbreviated like a "graphics processing unit"."""
    rows = best_of_each(definitions.phrase, short)
    examples = take(definitions, rows)
    openings = [tokens.vocabulary[word][:_OPENING] for word in tokens.word[examples.first].tolist()]
    traits = zip(short[rows].tolist(), openings, tokens.keys_at(last(examples)).tolist(), strict=True)
    numbers: dict[tuple, int] = {}
    return np.array([numbers.setdefault(trait, len(numbers)) for trait in traits])


def _definition(text: str, bracket: re.Match[str]) -> tuple[str, int, int] | None:
    """The short form in the singular, and where the long form starts and ends."""
    before = text[max(0, bracket.start() - _MAX_CHARACTERS) : bracket.start()]
    if short := bracket[1]:
        clause, end = _UNBROKEN.match(before[::-1])[0][::-1], bracket.start()  # type: ignore[index]
    elif named := _SHORT_BEFORE.search(before[-14:]):
        short, clause, end = named[1], bracket[2], bracket.end(2)
    else:
        return None
    short = short.removesuffix("s")
    size = _long_form_size("".join(_WORD.findall(short.lower())), clause.lower())
    return (short, end - size, end) if size > len(short) + 3 else None


def _long_form_size(letters: str, clause: str) -> int:
    """How many of the clause's last characters the letters abbreviate, or 0.

    >>> _long_form_size("svm", "we train a support vector machine")
    22
    """
    plain = clause.replace("-", " ").rstrip(" ").rsplit(" ", len(letters))[-len(letters) :]
    if "".join([word[:1] for word in plain]) == letters:  # most are initials, which need no search
        return len(" ".join(plain)) + len(clause) - len(clause.rstrip(" -"))
    words = list(_WORD.finditer(clause))[-min(len(letters) + 4, 2 * len(letters)) :]
    stop_words = word_list("stop_words")
    named = [word for word in words if word[0] not in stop_words][-len(letters) :]
    if "".join(word[0][0] for word in named) == letters:
        return len(clause) - named[0].start()
    position = len(clause)
    for letter in letters[:0:-1]:
        position = max(clause.rfind(letter, 0, position), 0)
    openings = [word for word in words if word.start() < position and word[0][0] == letters[0]]
    if not openings or letters in (word[0] for word in words):
        return 0
    return len(clause) - openings[-1].start()


def _short_forms(tokens: Tokens, shorts: list[str]) -> Matches:
    """They have capitals, unless they can be nothing else: "Covid19" is COVID-19."""
    closed = [short.replace(" ", "") for short in shorts]
    places = locate(tokens, [*shorts, *(short + "s" for short in shorts), *closed])
    places = Matches(places.first, places.length, places.phrase % len(shorts))
    is_numbered = np.array([bool(_NUMBERED.fullmatch(short)) for short in closed])
    has_capitals = (tokens.capitals[places.first] >= 2) | (total(tokens.capitals, places) > places.length)
    return take(places, has_capitals | is_numbered[places.phrase])


def _with_meanings(tokens: Tokens, uses: Matches, defined: Matches, meaning: Ids, is_long: Flags) -> Matches:
    """Number each use by its paper's own meaning, or else by the collection's."""
    size, text_count = len(meaning), len(tokens.texts)
    pairs, counts = tally(defined.phrase * size + meaning)
    commonest = best_of_each(pairs // size, counts)
    defining = np.bincount(defined.phrase)
    using = np.bincount(by_text(tokens, uses)[0], minlength=len(defining))
    is_clear = (counts[commonest] >= _MIN_AGREEMENT * defining) & (
        (defining >= _MIN_DEFINING * using) | (defining >= _WIDELY_DEFINED) | is_long
    )
    usual = np.where(is_clear, pairs[commonest] % size, -1)
    local, row = np.unique(defined.phrase * text_count + tokens.text[defined.first], return_index=True)
    own = position_in(local, uses.phrase * text_count + tokens.text[uses.first])
    chosen = np.where(own >= 0, meaning[row[own]], usual[uses.phrase])
    return take(Matches(uses.first, uses.length, chosen), chosen >= 0)
