"""Dictionary facts about single words, and when two titles name the same thing."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from math import log10
from typing import TYPE_CHECKING

from .words import fold, singular

if TYPE_CHECKING:
    from simplemma.strategies import DictionaryLookupStrategy

RAREST = 2.5
"""The ordinariness of every word that is rarer than one in a million."""

_WORD = re.compile(r"[^\W_]+[+#]*")
_BRACKET_OR_POSSESSIVE = re.compile(r"(?<=\S) \([^()]*\)$|['’]s\b")
# Only a dictionary tells "antibiotics" from "physics", or "viruses" from "causes".
_UNCLEAR_ENDINGS = ("ics", "ses", "oes", "ves", "a", "ae", "i")
_BRITISH_TO_AMERICAN = [
    (re.compile(pattern), american)
    for pattern, american in [
        (r"(?<=\w{3}[iy])s(?=e[dr]?$|ation|ing$|able$)", "z"),
        (r"(?:(?<=\w{3})|(?<=^od))our(?=$|al|ed|ing|hood|able|ite|ful|less)", "or"),
        (r"(?<=\w{3}[ea]l)l(?=ing$|ed$|er$|or$)", ""),
        (r"(?<=\w\w[tb])re$", "er"),
        (r"(?<=\w)ae(?=[mdst]\w)|^ae(?=ti)|^oe(?=[ds])|(?<=rh|pn)oe(?=a)|(?<=^f|^c)oe(?=t|li)", "e"),
        (r"(?<=log)ue$|(?<=gram)me$|(?<=^ag)e(?=ing$)", ""),
        (r"(?<=^defen|^offen|^licen)ce$", "se"),
        (r"sulph", "sulf"),
        (r"^grey", "gray"),
    ]
]
_MAY_BE_BRITISH = re.compile("|".join(pattern.pattern for pattern, _ in _BRITISH_TO_AMERICAN))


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
    found = _dictionary().get_lemma(word, "en") if word else None
    return found.lower() if found else singular(word)


@lru_cache(maxsize=200_000)
def noun_key(word: str) -> str:
    """What a word shares with its plural and its British spelling. Learning stays apart from learn.

    >>> [noun_key(word) for word in ("Tumours", "analyses", "modelling", "bacteria")]
    ['tumor', 'analysis', 'modeling', 'bacterium']
    """
    word = plain(word)
    key = lemma(word) if len(word) > 4 and word.endswith(_UNCLEAR_ENDINGS) else singular(word)
    if _MAY_BE_BRITISH.search(key):
        for pattern, american in _BRITISH_TO_AMERICAN:
            key = pattern.sub(american, key)
    return key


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


def is_stop_word(word: str) -> bool:
    """Whether a word only joins or points, in English or another of the languages in `stop_words.txt`."""
    return plain(word) in stop_words()


@cache
def stop_words() -> frozenset[str]:
    lines = (files(__package__) / "stop_words.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


def ordinariness(word: str) -> float:
    """A word's Zipf frequency in everyday English: 3 is one in a million words, and 6 one in a thousand.

    >>> ordinariness("cost") > 5 > ordinariness("migraine") > ordinariness("triptan") == RAREST
    True
    """
    frequency = _frequencies().get(plain(word))
    return log10(frequency) + 9 if frequency else RAREST


@cache
def _frequencies() -> dict[str, float]:
    import wordfreq  # here, as it takes a tenth of a second

    return wordfreq.get_frequency_dict("en", "small")


@cache
def _dictionary() -> "DictionaryLookupStrategy":
    from simplemma.strategies import DictionaryLookupStrategy

    return DictionaryLookupStrategy()
