"""What kind of word each word is, as far as word lists and endings can tell."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from ..text.lemmas import stop_words, word_list
from ..text.tokens import Tokens

_MODIFIER_ENDINGS = (
    "ed", "ous", "ive", "able", "ible", "ical", "less", "ful", "wise", "aware", "tial", "ural", "oral", "ular",
    "ntal", "rmal", "onal", "cial", "bial", "lial", "tual", "etic", "atic", "onic", "amic", "omic", "ific",
    "enic", "stic", "ptic", "opic", "phic", "linear",
)  # fmt: skip
_NOT_ADVERBS = ("anomaly", "assembly", "supply", "family", "poly", "fly", "italy", "megaly", "phyly")


class Kind(IntEnum):
    """From the words that say least about a field to those that say most."""

    FUNCTION = 0
    VERB = 1
    TALK = 2
    NUMBER = 3
    CONTAINER = 4
    GENERAL = 5
    MODIFIER = 6
    TECHNICAL = 7


class Cue(IntEnum):
    """The commonest English function words, by what they tell of their neighbours."""

    NONE = 0
    ARTICLE = 1
    OF = 2
    TO = 3
    SUBJECT = 4
    """What a verb follows."""
    OTHER = 5


_CUE_WORDS = {
    Cue.ARTICLE: "the a an their its our these",
    Cue.OF: "of",
    Cue.TO: "to",
    Cue.SUBJECT: "we they it can may might could will would should must not",
    Cue.OTHER: "and in is for with that this are on by as",
}
_CUES = {word: cue for cue, words in _CUE_WORDS.items() for word in words.split()}
_LISTS = {
    Kind.VERB: "verbs",
    Kind.GENERAL: "general",
    Kind.CONTAINER: "containers",
    Kind.TALK: "academic_words",
}


@dataclass(frozen=True)
class Grammar:
    """A rough parse. Every array has one entry per token."""

    kind: NDArray[np.uint8]
    before: NDArray[np.uint8]
    """The `Cue` that the word before it is, if no punctuation parts them."""
    after: NDArray[np.uint8]
    opens: NDArray[np.bool_]
    """Whether nothing before it belongs to the same term."""
    closes: NDArray[np.bool_]
    """Whether nothing after it does."""
    in_title: NDArray[np.bool_]
    in_english: NDArray[np.bool_]


def parse(tokens: Tokens) -> Grammar:
    kind = np.frombuffer(bytes(map(kind_of, tokens.vocabulary)), np.uint8).take(tokens.word)
    cue = np.frombuffer(bytes(map(_CUES.get, tokens.vocabulary, repeat(0))), np.uint8).take(tokens.word)
    title_ends = np.array([text.find("\n") for text in tokens.texts], np.int32)
    sizes = np.diff(np.searchsorted(tokens.text, np.arange(len(tokens.texts) + 1, dtype=np.int32)))
    return Grammar(
        kind=kind,
        before=np.roll(cue, 1) * tokens.joined,
        after=np.roll(cue * tokens.joined, -1),
        opens=~tokens.joined | (np.roll(kind <= Kind.TALK, 1) & ~tokens.hyphenated),
        closes=np.roll(~tokens.joined | (kind <= Kind.VERB), -1),
        in_title=tokens.start < np.repeat(title_ends, sizes),
        in_english=np.repeat(_are_english(kind, cue, sizes), sizes),
    )


def _are_english(
    kind: NDArray[np.uint8], cue: NDArray[np.uint8], sizes: NDArray[np.intp]
) -> NDArray[np.bool_]:
    """Whether each text has, if any function words, a fair share of the commonest English ones."""
    borders = np.append(0, np.cumsum(sizes))
    # "A" and "an" are words of many languages.
    markers, function_words = (
        np.diff(np.searchsorted(np.flatnonzero(flags), borders))
        for flags in (cue > Cue.ARTICLE, kind == Kind.FUNCTION)
    )
    return markers >= function_words // 8


@cache
def listed_words() -> dict[str, int]:
    """The words of the lists in `words/`, with their inflections."""
    listed: dict[str, int] = {}
    for kind, name in _LISTS.items():
        for word in _read(name):
            forms = [word, _plural(word), *(_participles(word) if kind is Kind.VERB else ())]
            listed.update(dict.fromkeys(forms, kind))
    del listed["news"]  # not the plural of "new"
    return listed | dict.fromkeys(stop_words(), Kind.FUNCTION)


@lru_cache(maxsize=200_000)
def kind_of(word: str) -> int:
    """The `Kind` of a word in lower case and without accents."""
    if (listed := listed_words().get(word)) is not None:
        return listed
    if word.isdigit():
        return Kind.NUMBER
    if len(word) > 4 and word.endswith("ly") and not word.endswith(_NOT_ADVERBS):
        return Kind.FUNCTION
    return Kind.MODIFIER if len(word) > 5 and word.endswith(_MODIFIER_ENDINGS) else Kind.TECHNICAL


def _read(name: str) -> frozenset[str]:
    return word_list(name)


def _plural(word: str) -> str:
    if word.endswith("y") and word[-2] not in "aeiou":
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "sh", "ch", "x")) else "s")


def _participles(verb: str) -> list[str]:
    """Every regular way to spell them: a form that English lacks does no harm."""
    stem = verb.removesuffix("e")
    return [stem + "ed", stem + "ing", verb[:-1] + "ied", verb + verb[-1] + "ed", verb + verb[-1] + "ing"]
