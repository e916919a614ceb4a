"""Dictionary facts about single words, and when two titles name the same thing."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files

lazy import wordfreq
lazy from simplemma.strategies import DefaultDictionaryFactory

from .words import fold, singular

RAREST = 2.5
"""The ordinariness of every word that is rarer than one in a million."""

_WORD = re.compile(r"[^\W_]+[+#]*")
_BRACKET_OR_POSSESSIVE = re.compile(r"(?<=\S) \([^()]*\)$|['’]s\b")
# Only a dictionary tells "antibiotics" from "physics", or "viruses" from "causes".
_UNCLEAR_ENDINGS = ("ics", "ses", "oes", "ves", "a", "ae", "i")
# Each pattern opens with a literal, so that a whole vocabulary is searched quickly as one text.
_BRITISH_TO_AMERICAN = [
    (re.compile(pattern, re.MULTILINE), american)
    for pattern, american in [
        (r"is(?<=\w{3}is)(?=e[dr]?$|ation|ing$|able$)", "iz"),
        (r"lys(?=e[dr]?$|ing$)", "lyz"),
        (r"our(?:(?<=\w{3}our)|(?<=^odour))(?=$|al|ed|ing|hood|able|ite|ful|less)", "or"),
        (r"ll(?<=\w{3}[ea]ll)(?<!stall)(?=ing$|ed$|er$|or$)", "l"),
        (r"re$(?<=\w\w[tb]re)", "er"),
        (r"ae(?:(?<=\wae)(?=[mdst]\w)|(?=tiol))", "e"),
        (r"oe(?:(?<=^oe)(?=[ds])|(?<=rhoe|pnoe)(?=a)|(?<=^[fc]oe)(?=t|li))", "e"),
        (r"logue$", "log"),
        (r"gramme$", "gram"),
        (r"ageing$", "aging"),
        (r"ence$(?<=defence|offence|licence)", "ense"),
        (r"sulph", "sulf"),
        (r"grey$", "gray"),
    ]
]
# "Three-dimensional" is "3D", and "type II" is "type 2".
_SHORT_SPELLINGS = {"two": "2", "three": "3", "four": "4", "ii": "2", "iii": "3", "dimensional": "d"}


def plain(text: str) -> str:
    """In lower case and without accents."""
    return text.lower() if text.isascii() else "".join(map(fold, text))


@lru_cache(maxsize=200_000)
def lemma(word: str) -> str:
    """An English word's dictionary form, in lower case and without accents.

    >>> [lemma(word) for word in ("Antibiotics", "mice", "tested", "learning", "autoencoders")]
    ['antibiotic', 'mouse', 'test', 'learn', 'autoencoder']
    """
    word = plain(word)
    found = _dictionary().get(word) or _dictionary().get(word.capitalize())
    return found.lower() if found else singular(word)


@lru_cache(maxsize=200_000)
def noun_key(word: str) -> str:
    """What a word shares with its plural and its British spelling. Learning stays apart from learn.

    >>> [noun_key(word) for word in ("Tumours", "analyses", "modelling", "bacteria")]
    ['tumor', 'analysis', 'modeling', 'bacterium']
    """
    return noun_keys([plain(word)])[0]


def noun_keys(words: Sequence[str]) -> list[str]:
    """The `noun_key` of many words that are `plain` already."""
    return american("\n".join(map(_in_singular, words))).split("\n")[: len(words)]


def american(words: str) -> str:
    """Plain singular words, one to a line, in American spelling. Some that have no other are changed too."""
    for pattern, spelling in _BRITISH_TO_AMERICAN:
        words = pattern.sub(spelling, words)
    return words


@lru_cache(maxsize=200_000)
def _in_singular(word: str) -> str:
    if len(word) > 4 and word.endswith(_UNCLEAR_ENDINGS):
        return lemma(word)
    return _SHORT_SPELLINGS.get(word) or singular(word)


def words_of(text: str) -> list[str]:
    """The words of a title, in lower case and without accents, a closing bracket or a possessive."""
    return _WORD.findall(_BRACKET_OR_POSSESSIVE.sub("", plain(text)))


def name_key(title: str) -> str:
    """Equal for titles that differ only in case, accents, hyphens, number, spelling or a closing bracket.

    >>> name_key("Multi-modal optimisation") == name_key("multimodal optimizations (computing)")
    True
    >>> name_key("Transport") == name_key("Transplant")
    False
    """
    return "".join(map(noun_key, words_of(title))) or title


def is_english_word(word: str) -> bool:
    """Whether the dictionary has a `plain` word."""
    return _dictionary().get(word) is not None


def is_stop_word(word: str) -> bool:
    """Whether a word only joins or points, in English or one of the other commonest languages of papers."""
    return plain(word) in stop_words()


@cache
def stop_words() -> frozenset[str]:
    return word_list("stop_words") | word_list("foreign_stop_words")


@cache
def word_list(name: str) -> frozenset[str]:
    """The words of a file in `lists/`."""
    lines = (files(__package__) / "lists" / f"{name}.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


def ordinariness(word: str) -> float:
    """A word's Zipf frequency in everyday English: 3 is one in a million words, and 6 one in a thousand.

    >>> ordinariness("cost") > 5 > ordinariness("migraine") > ordinariness("triptan") == RAREST
    True
    """
    return zipf_frequencies().get(plain(word), RAREST)


@cache
def zipf_frequencies(language: str = "en", least: float = RAREST) -> dict[str, float]:
    """The `plain` words of a language that have at least this Zipf frequency."""
    bands = wordfreq.get_frequency_list(language, "small")[: round(100 * (9 - least))]  # of a hundredth each
    return {plain(word): 9 - rank / 100 for rank in reversed(range(len(bands))) for word in bands[rank]}


@cache
def _dictionary() -> Mapping[str, str]:
    return DefaultDictionaryFactory().get_dictionary("en")
