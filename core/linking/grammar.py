"""A rough parse: each word's class, from word lists, its ending and its neighbours."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from ..text.grouping import group
from ..text.languages import foreign_words
from ..text.lemmas import word_list, zipf_frequencies
from ..text.tokens import Tokens
from ..wikipedia.phrase_matching import acronyms
from .places import Flags


class WordClass(IntEnum):
    """Stop words come first, then verbs, then what terms are made of."""

    PUNCTUATION = 0
    ARTICLE = 1
    OF = 2
    TO = 3
    SUBJECT = 4
    """What a verb follows: "we", "can"."""
    AUXILIARY = 5
    PREPOSITION = 6
    STOP = 7
    VERB = 8
    PARTICIPLE = 9
    """Of a verb of academic prose: "proposed", "developing"."""
    NUMBER = 10
    ACADEMIC = 11
    """How papers of any field talk about themselves: "novel", "approach"."""
    ADJECTIVE = 12
    NOUN = 13
    """And whatever else is left."""
    HYPHEN = 14


_CLOSED_CLASSES = {
    WordClass.ARTICLE: "the a an their its our these",
    WordClass.OF: "of",
    WordClass.TO: "to",
    WordClass.SUBJECT: "we they it can may might could will would should must not",
    WordClass.AUXILIARY: "is are was were has have be been",
    WordClass.PREPOSITION: "in for with on by from about into via between",
}
_ADJECTIVE_ENDINGS = (
    "ed", "ous", "ive", "able", "ible", "ical", "less", "ful", "wise", "aware", "tial", "ural", "oral", "ular",
    "ntal", "rmal", "onal", "cial", "bial", "lial", "tual", "etic", "atic", "onic", "amic", "omic", "ific",
    "enic", "stic", "ptic", "opic", "phic", "linear",
)  # fmt: skip
_NOT_ADVERBS = ("anomaly", "assembly", "supply", "family", "poly", "fly", "italy", "megaly", "phyly")
_LONGEST_WORDLIKE_ACRONYM = 4
_MIN_SHARE_AS_NOUN = 0.08


@dataclass(frozen=True)
class Grammar:
    """Every array has one entry per token."""

    word_class: NDArray[np.uint8]
    before: NDArray[np.uint8]
    """The class of the word before it, or the punctuation or hyphen that parts them."""
    after: NDArray[np.uint8]
    is_acronym: Flags
    """A short word in capitals, which may mean something else than in lower case: WHO, but not RESULTS."""
    is_foreign: Flags


def parse(tokens: Tokens) -> Grammar:
    of_vocabulary = np.frombuffer(bytes(map(class_of, tokens.vocabulary)), np.uint8).copy()
    word_class = of_vocabulary.take(tokens.word)
    before, after = np.roll(word_class, 1) * tokens.joined, np.roll(word_class * tokens.joined, -1)

    # A listed verb can be a noun in this field, as in "the yield" and "of pose estimation".
    as_noun = ((before == WordClass.ARTICLE) | (before == WordClass.OF)) & (word_class == WordClass.VERB)
    uses_as_noun = np.bincount(tokens.word.compress(as_noun), minlength=len(of_vocabulary))
    of_vocabulary[uses_as_noun > _MIN_SHARE_AS_NOUN * tokens.word_counts] = WordClass.NOUN
    word_class = of_vocabulary.take(tokens.word)

    is_foreign, is_foreign_stop = foreign_words(tokens)
    word_class[is_foreign_stop] = WordClass.STOP
    # And any word that has a past tense is a verb in "we test" and "tests the".
    as_verb = np.flatnonzero(
        ((before == WordClass.SUBJECT) | (after == WordClass.ARTICLE)) & (word_class > WordClass.VERB)
    )
    words, word = group(tokens.word[as_verb])
    can_be_verb = [past_tense(tokens.vocabulary[one]) in zipf_frequencies() for one in words.tolist()]
    word_class[as_verb[np.array(can_be_verb, bool)[word]]] = WordClass.VERB

    is_acronym = acronyms(tokens) & (tokens.end - tokens.start <= _LONGEST_WORDLIKE_ACRONYM)
    word_class[is_acronym & (tokens.capitals == tokens.end - tokens.start)] = WordClass.NOUN
    hyphen = (tokens.hyphenated & tokens.joined) * np.uint8(WordClass.HYPHEN)
    return Grammar(
        word_class=word_class,
        before=np.maximum(np.roll(word_class, 1) * tokens.joined, hyphen),
        after=np.roll(np.maximum(word_class * tokens.joined, hyphen), -1),
        is_acronym=is_acronym,
        is_foreign=is_foreign,
    )


@lru_cache(maxsize=200_000)
def class_of(word: str) -> int:
    """The `WordClass` of a word in lower case and without accents, out of context."""
    if (listed := _listed_words().get(word)) is not None:
        return listed
    if word.isdigit():
        return WordClass.NUMBER
    if len(word) > 4 and word.endswith("ly") and not word.endswith(_NOT_ADVERBS):
        return WordClass.STOP
    return WordClass.ADJECTIVE if len(word) > 5 and word.endswith(_ADJECTIVE_ENDINGS) else WordClass.NOUN


def past_tense(word: str) -> str:
    """What it would be if the word were a regular verb, in any form.

    >>> [past_tense(word) for word in ("test", "shapes", "training", "studies")]
    ['tested', 'shaped', 'trained', 'studied']
    """
    stem = (
        word.removesuffix("ing").removesuffix("ed").removesuffix("s" * (word[-2:] != "ss")).removesuffix("e")
    )
    return (stem[:-1] + "i" if stem[-1:] == "y" and stem[-2:-1] not in "aeou" else stem) + "ed"


@cache
def _listed_words() -> dict[str, int]:
    """The words of the lists, with every regular inflection: a form that English lacks does no harm."""
    listed: dict[str, int] = dict.fromkeys(word_list("adjectives"), WordClass.ADJECTIVE)
    for verb in word_list("verbs"):
        stems = verb.removesuffix("e"), verb + verb[-1]
        participles = [past_tense(verb), *(stem + ending for stem in stems for ending in ("ed", "ing"))]
        listed |= dict.fromkeys(participles, WordClass.PARTICIPLE)
    for name, word_class in (("verbs", WordClass.VERB), ("academic_words", WordClass.ACADEMIC)):
        listed |= {form: word_class for word in word_list(name) for form in (word, _with_s(word))}
    del listed["news"]  # not the plural of "new"
    listed |= dict.fromkeys(word_list("stop_words"), WordClass.STOP)
    return listed | {
        word: word_class for word_class, words in _CLOSED_CLASSES.items() for word in words.split()
    }


def _with_s(word: str) -> str:
    if word.endswith("y") and word[-2] not in "aeiou":
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "sh", "ch", "x")) else "s")
