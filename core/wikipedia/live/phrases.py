"""Which of a collection's phrases to try as titles. Nothing else of the texts leaves the machine."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from ...linking.abbreviations import Abbreviations
from ...linking.places import (
    best_of_each,
    join,
    keys_of,
    last,
    locate,
    renumber,
    span_keys,
    spellings,
    take,
    total,
    within,
)
from ...linking.usage import measure_usage
from ...linking.vocabulary import Grammar, Kind
from ...text.tokens import Tokens
from ...text.words import singular
from ..pages import normal_title
from ..provider import Matches
from .demand import Collection
from .sentences import is_sentence

MOST_WORDS = 5
_LONGEST_ACRONYM = 6
_WORD = re.compile(r"[^\W_]+")
_JOINING_WORDS = ("of", "and")


class Phrase(NamedTuple):
    titles: list[str]
    """Those that it may have, likeliest first."""
    is_query: bool


def ranked_phrases(collection: Collection, query: str, most: int) -> list[Phrase]:
    """The most term-like phrases, best first. The query leads if it is one of them, and is not sent if not."""
    tokens, grammar, abbreviations = collection.tokens, collection.grammar, collection.abbreviations
    places = _runs(tokens, grammar, abbreviations)
    places, keys = renumber(Matches(places.first, places.length, keys_of(tokens, places)))
    is_query = np.isin(keys, keys_of(tokens, locate(tokens, [query] if query.strip() else [])))
    ranked = np.lexsort((-_promise(tokens, grammar, abbreviations, places, len(keys)), ~is_query))
    best = ranked[~is_sentence(tokens, grammar, places, len(keys))[ranked]][:most]

    places = take(places, np.isin(places.phrase, best))
    written: dict[int, Counter[str]] = {phrase: Counter() for phrase in best.tolist()}
    names, in_title = _proper_names(tokens, grammar), grammar.in_title[places.first].tolist()
    for phrase, text, is_heading in zip(
        places.phrase.tolist(), spellings(tokens, places), in_title, strict=True
    ):
        written[phrase][_recased(text, names) if is_heading else text] += 1
    return [
        Phrase(titles_for(min(counts, key=lambda text: (-counts[text], text)), names), bool(is_query[phrase]))
        for phrase, counts in written.items()
    ]


def titles_for(phrase: str, names: frozenset[str] = frozenset()) -> list[str]:
    """Titles are case-sensitive, and as a rule singular and in lower case but for names.

    >>> titles_for("Hidden Markov Models", frozenset({"markov"}))[:3]
    ['Hidden Markov model', 'Hidden Markov models', 'Hidden markov model']
    """
    phrase = re.sub(r"(?<=-) +", "", " ".join(phrase.replace("’", "'").split()))
    cased = _recased(phrase, names)
    plain = _singular(cased)
    hyphenated = plain.replace("-", " ") if "-" in plain else plain.replace(" ", "-", plain.count(" ") > 1)
    return list(dict.fromkeys(map(normal_title, [plain, cased, plain.lower(), hyphenated, phrase])))


def _recased(phrase: str, names: frozenset[str]) -> str:
    """In lower case but for names and acronyms."""

    def recase(word: re.Match[str]) -> str:
        is_acronym = 1 < len(word[0]) <= _LONGEST_ACRONYM and not word[0][1:].islower()
        return word[0] if is_acronym or word[0].lower() in names else word[0].lower()

    return _WORD.sub(recase, phrase)


def _singular(phrase: str) -> str:
    if re.search(r"[A-Z]{2}s$", phrase):
        return phrase[:-1]
    return re.sub(r"(?<![^\W_])[a-z]+$", lambda word: singular(word[0]), phrase)


def _proper_names(tokens: Tokens, grammar: Grammar) -> frozenset[str]:
    """The words that have a capital nearly wherever they stand inside a sentence."""
    inside = tokens.joined & ~grammar.in_title
    capitalised = np.bincount(tokens.word, inside & (tokens.capitals > 0), len(tokens.vocabulary))
    small = np.bincount(tokens.word, tokens.capitals == 0, len(tokens.vocabulary))
    return frozenset(tokens.vocabulary[word] for word in np.flatnonzero(capitalised > 6 * small).tolist())


def _runs(tokens: Tokens, grammar: Grammar, abbreviations: Abbreviations) -> Matches:
    """Every short run of words that is built like a term."""
    kind = grammar.kind
    is_joining = np.isin(
        tokens.word, [at for at, word in enumerate(tokens.vocabulary) if word in _JOINING_WORDS]
    )
    continues = np.append(tokens.joined & ((kind > Kind.VERB) | is_joining), False)
    first, parts = np.flatnonzero((kind > Kind.VERB) & (kind != Kind.NUMBER)), []
    for length in range(1, MOST_WORDS + 1):
        parts.append(Matches(first, np.full(len(first), length), first))
        first = first[continues[first + length]]
    runs = join(*parts)
    head, size = kind[last(runs)], (tokens.end - tokens.start)[runs.first]
    is_numbered = (head == Kind.NUMBER) & (runs.length == 2) & (tokens.capitals[runs.first] > 1)  # COVID-19
    is_noun = (head > Kind.VERB) & (head != Kind.NUMBER) & (head != Kind.MODIFIER)
    is_term = np.where(
        runs.length == 1,
        (head >= Kind.GENERAL) & is_noun & (size > 2),
        is_numbered | (is_noun & (total(kind > Kind.CONTAINER, runs) > 0) & (total(is_joining, runs) < 2)),
    )
    return take(runs, is_term & ~within(runs, abbreviations.uses, len(kind)))


def _promise(
    tokens: Tokens, grammar: Grammar, abbreviations: Abbreviations, places: Matches, size: int
) -> np.ndarray:
    """How many papers a phrase would add to the map, times the chance that it is a topic's title."""
    usage = measure_usage(tokens, grammar, places, size)
    example = take(places, best_of_each(places.phrase))
    is_defined = np.isin(span_keys(places), span_keys(abbreviations.definitions))
    chance = np.array([0, 0.5, 1, 0.5, 0.15, 0.05])[example.length]
    chance *= np.where(
        total(grammar.kind > Kind.GENERAL, example) > 0, 1, np.where(example.length > 1, 0.7, 0.3)
    )
    chance *= np.where(total(grammar.kind <= Kind.TALK, example) > 0, 0.2, 1)
    chance *= np.where(grammar.kind[last(example)] == Kind.CONTAINER, 0.5, 1)
    chance *= (0.1 + usage.closed) * (0.4 + usage.opened)
    chance *= 1 + 4 * (np.bincount(places.phrase, is_defined, size) > 0)
    return (usage.papers + usage.keen_papers - 0.5) * chance
