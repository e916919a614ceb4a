"""Every run of words that may be a topic, with the key that its other spellings and abbreviations share."""

from typing import NamedTuple

import numpy as np

from ..text.grouping import group
from ..text.lemmas import ordinariness
from ..text.tokens import Keys, Tokens
from ..wikipedia.provider import Ids, Matches
from .abbreviations import Abbreviations, find_abbreviations
from .grammar import Grammar, WordClass
from .places import Flags, best_of_each, join, last, take, total
from .spelling_keys import SpellingKeys

_MAX_WORDS = 5
_ORDINARY_ZIPF = 3.5
_IN_CAPITALS = np.uint64(0x5851F42D4C957F2D)
_RUN, _VOUCHED_FOR = 1, 2


class Runs(NamedTuple):
    """Nested and overlapping ones included. Abbreviations come first."""

    first: Ids
    length: Ids
    key: Keys
    is_vouched_for: Flags
    """Whether it is worth keeping even if it does not recur: Wikipedia knows it, or it is an acronym."""
    abbreviation_count: int


def find_runs(tokens: Tokens, grammar: Grammar, spelling: SpellingKeys, known: Matches) -> Runs:
    """`known` holds the places of an encyclopedia's phrases."""
    abbreviations = find_abbreviations(tokens)
    shorts, defined = abbreviations.uses, join(abbreviations.uses, abbreviations.definitions)
    marks = np.zeros((int(known.length.max(initial=_MAX_WORDS)), len(tokens.word)), np.uint8)  # by length
    for length, is_run in enumerate(_noun_phrase_starts(tokens, grammar)):
        marks[length, : len(is_run)] = is_run
    known = take(known, _says_something(tokens, grammar, known))
    marks[known.length - 1, known.first] = _VOUCHED_FOR
    marks[0, grammar.is_acronym & (marks[0] > 0)] = _VOUCHED_FOR
    fitting = take(defined, defined.length <= len(marks))
    marks[fitting.length - 1, fitting.first] = 0
    for position in range(1, shorts.length.max(initial=0)):  # nothing starts or ends inside "SARS-CoV-2"
        inside = shorts.first[shorts.length > position] + position
        marks[:, inside] = 0
        for length in range(1, len(marks) + 1):
            marks[length - 1, inside[inside >= length] - length] = 0

    firsts = [np.flatnonzero(row > 0) for row in marks]
    keys = [spelling.of(first, length) for length, first in enumerate(firsts, 1)]
    keys[0][_acronyms_like_words(tokens, grammar, firsts[0])] ^= _IN_CAPITALS
    lengths = np.arange(1, len(marks) + 1, dtype=np.int16).repeat(list(map(len, firsts)))
    vouched = (row.take(first) == _VOUCHED_FOR for row, first in zip(marks, firsts, strict=True))
    return Runs(
        first=np.concatenate([defined.first, *firsts]),
        length=np.concatenate([defined.length.astype(np.int16), lengths]),
        key=np.concatenate([_long_form_keys(spelling, abbreviations)[defined.phrase], *keys]),
        is_vouched_for=np.concatenate([np.ones(len(defined.first), bool), *vouched]),
        abbreviation_count=len(shorts.first),
    )


def _noun_phrase_starts(tokens: Tokens, grammar: Grammar) -> list[Flags]:
    """For each length from 1, whether a run that is built like a noun phrase starts at each token.

    A stop word stands in one only as "of", or inside a compound such as "few-shot" or "text-to-image".
    """
    word_class, opens_compound = grammar.word_class, grammar.after == WordClass.HYPHEN
    is_content = word_class >= WordClass.PARTICIPLE
    ends_in_ed = np.array([word[-2:] == "ed" for word in tokens.vocabulary], bool).take(tokens.word)
    is_noun = (word_class >= WordClass.ACADEMIC) & ~(ends_in_ed & (word_class == WordClass.ADJECTIVE))
    is_gerund = (
        word_class == WordClass.PARTICIPLE
    ) & ~ends_in_ed  # "problem solving", but not "a problem arising"
    starts = [(is_noun | is_gerund) & (tokens.end - tokens.start > 1)]
    is_head = is_noun | ((word_class == WordClass.NUMBER) & np.roll(tokens.capitals > 0, 1))  # as in COVID-19
    continues = tokens.joined & (
        is_content | opens_compound | tokens.hyphenated | (word_class == WordClass.OF)
    )
    is_open = ((is_content & (word_class != WordClass.NUMBER)) | opens_compound) & ~tokens.hyphenated
    for length in range(2, min(_MAX_WORDS, len(word_class)) + 1):
        is_open = is_open[:-1] & continues[length - 1 :]
        starts.append(is_open & (is_head | is_gerund if length == 2 else is_head)[length - 1 :])
    return starts


def _says_something(tokens: Tokens, grammar: Grammar, known: Matches) -> Flags:
    """Wikipedia has an article called almost anything, "The One" and "To Be" included."""
    is_content = (grammar.word_class >= WordClass.ACADEMIC) & (tokens.end - tokens.start > 1)
    # In another language, an ordinary word is seldom the English word that it looks like.
    is_content &= ~grammar.is_foreign | (tokens.capitals > 0)
    opens = (grammar.word_class > WordClass.TO) & (grammar.word_class != WordClass.NUMBER)
    opens |= grammar.after == WordClass.HYPHEN
    closes = (grammar.word_class > WordClass.STOP) | tokens.hyphenated | (tokens.capitals > 0)
    return (total(is_content, known) > 0) & opens.take(known.first) & closes.take(last(known))


def _acronyms_like_words(tokens: Tokens, grammar: Grammar, token: Ids) -> Ids:
    """The rows of words such as WHO and ROOT."""
    rows = np.flatnonzero(grammar.is_acronym.take(token))
    words, word = group(tokens.word[token[rows]])
    is_word = np.array(
        [ordinariness(tokens.vocabulary[one]) >= _ORDINARY_ZIPF for one in words.tolist()], bool
    )
    return rows[is_word[word]]


def _long_form_keys(spelling: SpellingKeys, abbreviations: Abbreviations) -> Keys:
    """For each long form, the key of the commonest among its slight variants."""
    definitions, family = abbreviations.definitions, abbreviations.family
    examples = take(definitions, best_of_each(definitions.phrase))
    keys = spelling.of(examples.first, examples.length)
    return keys[best_of_each(family, np.bincount(definitions.phrase), keys)][family]
