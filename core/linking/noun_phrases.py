"""The candidates for a collection's topics: runs of words that recur, and those that Wikipedia knows."""

from dataclasses import dataclass
from functools import cached_property
from math import sqrt

import numpy as np

from ..text.grouping import group, tally
from ..text.lemmas import ordinariness
from ..text.tokens import Keys, Tokens
from ..text.words import singular
from ..wikipedia.provider import Ids, Matches
from .abbreviations import DISTINCTIVE_LETTERS, Abbreviations, find_abbreviations
from .grammar import Grammar, WordClass, parse
from .places import NOWHERE, Flags, best_of_each, last, take, total
from .spelling_keys import SpellingKeys, running_sums

_MAX_WORDS = 5
_ORDINARY = 3.5
_DRAWBACK = 0.15
_IN_CAPITALS = np.uint64(0x5851F42D4C957F2D)


@dataclass(frozen=True)
class NounPhrases:
    """A phrase holds all spellings of some words. Phrases are numbered in the order of their keys."""

    tokens: Tokens
    grammar: Grammar
    spelling: SpellingKeys
    keys: Keys
    places: Matches
    """Nested and overlapping ones included."""
    is_short: Flags
    """For each place, whether it is an abbreviation of the phrase."""
    examples: Matches
    """For each phrase, a place of its usual spelling."""
    entry: Ids
    """For each phrase, its number among the encyclopedia's phrases, or -1."""
    is_known_by_abbreviation: Flags
    uses: Ids
    papers: Ids
    stressing_papers: Ids
    """Those that repeat it or have it in their title."""
    recurs: Flags

    @property
    def count(self) -> int:
        return len(self.keys)

    @cached_property
    def spelled_uses(self) -> Ids:
        """Those that are not abbreviated."""
        return self.uses - np.bincount(self.places.phrase[self.is_short], minlength=self.count)


def min_papers(paper_count: int) -> int:
    """How many papers make a phrase recurring: 2 of 600, 3 of 1,000, 10 of 10,000."""
    return min(max(2, round(0.1 * sqrt(paper_count))), max(paper_count, 1))


def find_noun_phrases(
    tokens: Tokens, known: Matches = NOWHERE, wanted: Keys | None = None, min_uses: int = 2
) -> NounPhrases:
    """The phrases that recur, stand at the `known` places of an encyclopedia, or have a `wanted` key.

    With a `min_uses` of 1, every phrase counts as recurring.
    """
    grammar, spelling, abbreviations = parse(tokens), SpellingKeys(tokens), find_abbreviations(tokens)
    known = take(known, _says_something(tokens, grammar, known))
    places, entry, meaning, is_short = _all_places(tokens, grammar, known, abbreviations)
    keys = spelling.of(places.first, places.length)
    keys[_acronyms_like_words(tokens, grammar, places)] ^= _IN_CAPITALS
    defined = np.flatnonzero(meaning >= 0)
    keys[defined] = _long_form_keys(spelling, abbreviations)[meaning[defined]]
    keys, phrase = group(keys)

    is_asked = np.zeros(len(keys), bool)
    is_asked[phrase[entry >= 0]] = True
    is_asked[phrase[grammar.is_acronym.take(places.first) & (places.length == 1)]] = (
        True  # may stand for a term
    )
    if wanted is not None:
        is_asked |= np.isin(keys, wanted)
    least = min_papers(len(tokens.texts)) if min_uses > 1 else 1
    uses = np.bincount(phrase, minlength=len(keys))
    rows = np.flatnonzero((is_asked | (uses >= max(least, min_uses))).take(phrase))
    papers, stressing = _count_papers(tokens, places.first[rows], phrase[rows], len(keys))
    recurs = (papers >= least) & (uses >= min_uses)
    is_kept = is_asked | recurs
    rows = rows[is_kept.take(phrase[rows])]
    places = Matches(places.first[rows], places.length[rows], (is_kept.cumsum() - 1).take(phrase[rows]))
    examples, entries, is_known_short = _usual_spellings(tokens, places, is_short[rows], entry[rows])
    return NounPhrases(
        tokens, grammar, spelling, keys[is_kept], places, is_short[rows], examples, entries, is_known_short,
        uses[is_kept], papers[is_kept], stressing[is_kept], recurs[is_kept],
    )  # fmt: skip


def _all_places(
    tokens: Tokens, grammar: Grammar, known: Matches, abbreviations: Abbreviations
) -> tuple[Matches, Ids, Ids, Flags]:
    """Each distinct place, with its entry, the long form that it is or stands for, and whether it is short."""
    is_piece = np.zeros(len(tokens.word) + 1, bool)  # of a short form: "CoV-2" of "SARS-CoV-2"
    shorts = abbreviations.uses
    for position in range(1, shorts.length.max(initial=0)):
        is_piece[shorts.first[shorts.length > position] + position] = True
    parts = known, abbreviations.definitions, shorts
    longest = max(_MAX_WORDS, *(part.length.max(initial=0) for part in parts))
    is_place = np.zeros((longest, len(tokens.word)), bool)
    _mark_runs(tokens, grammar, is_place)
    for part in parts:
        is_place[part.length - 1, part.first] = True
    cells = np.flatnonzero(is_place)
    length, first = np.divmod(cells, max(len(tokens.word), 1))
    length += 1
    entry, meaning = np.full((2, len(cells)), -1)
    is_short = np.zeros(len(cells), bool)
    at_known, at_definitions, at_shorts = (
        cells.searchsorted((part.length.astype(np.intp) - 1) * len(tokens.word) + part.first)
        for part in parts
    )
    entry[at_known] = known.phrase
    meaning[at_definitions] = abbreviations.definitions.phrase
    meaning[at_shorts], is_short[at_shorts] = shorts.phrase, True
    rows = np.flatnonzero(~(is_piece.take(first) | is_piece.take(first + length)) | (meaning >= 0))
    return Matches(first[rows], length[rows], rows), entry[rows], meaning[rows], is_short[rows]


def _mark_runs(tokens: Tokens, grammar: Grammar, is_place: Flags) -> None:
    """Mark, by length and first token, the runs that are built like noun phrases.

    A stop word stands in one only as "of", or inside a compound such as "few-shot" or "text-to-image".
    """
    word_class, size = grammar.word_class, len(tokens.word)
    is_content = word_class >= WordClass.PARTICIPLE
    opens_compound = grammar.after == WordClass.HYPHEN
    ends_in_ed, ends_in_ing = (
        np.array([word.endswith(ending) for word in tokens.vocabulary], bool).take(tokens.word)
        for ending in ("ed", "ing")
    )
    is_head = (word_class >= WordClass.ACADEMIC) & ~(ends_in_ed & (word_class == WordClass.ADJECTIVE))
    is_head |= (word_class == WordClass.PARTICIPLE) & ends_in_ing
    is_place[0] = is_head & (tokens.end - tokens.start > 1)
    is_head |= (word_class == WordClass.NUMBER) & np.roll(tokens.capitals > 0, 1)  # as in COVID-19
    continues = tokens.joined & (
        is_content | opens_compound | tokens.hyphenated | (word_class == WordClass.OF)
    )
    is_open = ((is_content & (word_class != WordClass.NUMBER)) | opens_compound) & ~tokens.hyphenated
    for length in range(2, min(_MAX_WORDS, size) + 1):
        is_open = is_open[:-1] & continues[length - 1 :]
        is_place[length - 1, : len(is_open)] = is_open & is_head[length - 1 :]


def _says_something(tokens: Tokens, grammar: Grammar, known: Matches) -> Flags:
    """Wikipedia has an article called almost anything, "The One" and "To Be" included."""
    is_content = (grammar.word_class >= WordClass.ACADEMIC) & (tokens.end - tokens.start > 1)
    # In another language, an ordinary word is seldom the English word that it looks like.
    is_content &= ~grammar.is_foreign | (tokens.capitals > 0)
    opens = (grammar.word_class > WordClass.TO) & (grammar.word_class != WordClass.NUMBER)
    opens |= grammar.after == WordClass.HYPHEN
    closes = (grammar.word_class > WordClass.STOP) | tokens.hyphenated | (tokens.capitals > 0)
    return (total(is_content, known) > 0) & opens[known.first] & closes[last(known)]


def _acronyms_like_words(tokens: Tokens, grammar: Grammar, places: Matches) -> Ids:
    """The rows of places such as WHO and ROOT."""
    rows = np.flatnonzero(grammar.is_acronym.take(places.first) & (places.length == 1))
    words, word = group(tokens.word[places.first[rows]])
    is_word = np.array([ordinariness(tokens.vocabulary[one]) >= _ORDINARY for one in words.tolist()], bool)
    return rows[is_word[word]]


def _long_form_keys(spelling: SpellingKeys, abbreviations: Abbreviations) -> Keys:
    """For each long form, the key of the commonest among its slight variants."""
    definitions, family = abbreviations.definitions, abbreviations.family
    examples = take(definitions, best_of_each(definitions.phrase))
    keys = spelling.of(examples.first, examples.length)
    return keys[best_of_each(family, np.bincount(definitions.phrase), keys)][family]


def _count_papers(tokens: Tokens, first: Ids, phrase: Ids, size: int) -> tuple[Ids, Ids]:
    pairs = phrase.astype(np.int64) << 32 | tokens.text.take(first)
    pairs, counts = tally(np.concatenate([pairs, pairs[tokens.in_title.take(first)]]))
    pairs >>= 32
    return np.bincount(pairs, minlength=size), np.bincount(pairs[counts > 1], minlength=size)


def _usual_spellings(
    tokens: Tokens, places: Matches, is_short: Flags, entry: Ids
) -> tuple[Matches, Ids, Flags]:
    """For each phrase, a place of its commonest spelling, and the entry of the commonest that has one.

    A spelling counts for less in the plural, with capitals, in titles, or abbreviated.
    """
    end = last(places)
    looks = (tokens.word.astype(np.uint64) << 1 | (tokens.capitals > 0)) + np.uint64(1)
    sums = running_sums(looks * looks * np.uint64(2654435761) + looks)
    look = (
        sums.take(end + 1)
        - sums.take(places.first)
        + (tokens.end[end] - tokens.start[places.first]).astype(np.uint64)
    )
    marks = tokens.hyphenated[end] * np.uint8(2) + tokens.in_title[places.first]
    look = (look * np.uint64(4) + marks) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(44)
    spelling = group(places.phrase.astype(np.int64) << 20 | look.view(np.int64))[1]
    rows = np.zeros(spelling.max(initial=-1) + 1, np.int64)
    np.maximum.at(
        rows, spelling, tokens.text_ranks.take(tokens.text[places.first]) << 32 | np.arange(len(end))
    )
    rows &= 0xFFFFFFFF
    examples = take(places, rows)
    is_plural = np.array([singular(word) != word for word in tokens.vocabulary], bool)[tokens.word[end[rows]]]
    drawbacks = (
        is_plural * 1.0
        + (tokens.capitals[end[rows]] > 0)
        + tokens.in_title[examples.first]
        + (is_short[rows] + 0.5 * tokens.hyphenated[end[rows]]) / 2
    )
    merit = np.bincount(spelling) * _DRAWBACK**drawbacks
    # What Wikipedia means by two or three capitals says nothing about the papers' abbreviation.
    is_ambiguous = is_short[rows] & (
        tokens.end[end[rows]] - tokens.start[examples.first] < DISTINCTIVE_LETTERS
    )
    entry = np.where(is_ambiguous, -1, entry[rows])
    is_known = entry >= 0
    best, best_known = (
        best_of_each(examples.phrase, values)
        for values in (merit, merit + 1e9 * is_known * (2 - (is_short[rows] & (examples.length == 1))))
    )
    return take(examples, best), entry[best_known], is_short[rows[best_known]]
