"""The collection's own recurring technical phrases, for what no article covers."""

from math import sqrt

import numpy as np

from ..text.grouping import group, tally
from ..text.tokens import Tokens, extend, tokenize
from ..wikipedia.provider import Matches
from .abbreviations import Abbreviations
from .places import (
    NOWHERE,
    Flags,
    best_of_each,
    by_text,
    join,
    last,
    locate,
    position_in,
    relabel,
    renumber,
    shifted,
    span_keys,
    spellings,
    take,
    total,
    within,
)
from .usage import measure_usage
from .vocabulary import Grammar, Kind, parse

_MOST_WORDS = 5
_DOMINANT = 0.4
_LEAST_FREE = 0.2
_LEAST_OPENED = 0.2
_LEAST_CLOSED = 0.3
_CENTRAL = 0.3
_EVERYWHERE = 0.25
_LEAST_KEEN = 0.2
_LEAST_KEEN_ON_A_WORD = 0.4
_LEAST_TITLED = 0.08


def find_phrases(
    tokens: Tokens, grammar: Grammar, abbreviations: Abbreviations, linked: Matches, query: str
) -> Matches:
    """Where the phrases stand that recur, are built like terms, and are not `linked`.

    They are numbered in an order that depends on their words alone.
    """
    least = _least_papers(len(tokens.texts))
    declared = _declared(tokens, grammar, abbreviations, linked, query, least)
    known = join(linked, declared, abbreviations.uses)
    runs = _repeated_runs(tokens, grammar, least)
    runs = _terms(tokens, grammar, take(runs, _is_free(tokens, runs, known)), least)
    is_padded = _is_padded(tokens, grammar, runs, join(known, runs))
    runs = take(runs, ~is_padded & ~_is_sum_of_parts(tokens, runs, linked))
    return renumber(join(declared, shifted(runs, abbreviations.count + 1)))[0]


def find_words(tokens: Tokens, grammar: Grammar, longer: Matches, taken: Matches) -> Matches:
    """Where single technical words stand that recur as terms, other than at the places `taken`."""
    least = _least_papers(len(tokens.texts))
    is_long = _are_long(tokens)
    is_frequent = np.bincount(tokens.word, minlength=len(is_long)) >= least
    first = np.flatnonzero((grammar.kind == Kind.TECHNICAL) & (is_long & is_frequent).take(tokens.word))
    words = Matches(first, np.ones(len(first), np.intp), group(tokens.vocabulary_keys)[1][tokens.word[first]])
    is_free = ~is_piece(words, longer, len(tokens.word)) & ~within(words, taken, len(tokens.word))
    return renumber(_terms(tokens, grammar, take(words, is_free), least))[0]


def is_piece(words: Matches, longer: Matches, token_count: int) -> Flags:
    """Whether each place is of a word that owes much of its use to one longer topic, and is short for it."""
    holder = np.full(token_count, -1)
    for position in range(longer.length.max(initial=0)):
        holders = take(longer, longer.length > max(position, 1))
        np.maximum.at(holder, holders.first + position, holders.phrase)
    held = take(words, holder[words.first] >= 0)
    pairs, counts = tally(held.phrase.astype(np.int64) << 32 | holder[held.first])
    places = np.bincount(words.phrase)
    return (np.bincount(pairs >> 32, counts >= _DOMINANT * places[pairs >> 32], len(places)) > 0)[
        words.phrase
    ]


def _are_long(tokens: Tokens) -> Flags:
    """Whether each word of the vocabulary is more than a symbol."""
    return tokens.vocabulary_sizes > 2


def _least_papers(paper_count: int) -> int:
    """How many papers make a phrase recurring: 2 of 30, 3 of 100, 9 of 1,000."""
    return min(max(2, round(0.3 * sqrt(paper_count))), max(paper_count, 1))


def _declared(
    tokens: Tokens, grammar: Grammar, abbreviations: Abbreviations, linked: Matches, query: str, least: int
) -> Matches:
    """What somebody has shown to be a term: authors by abbreviating it, or the user by searching for it."""
    definitions, uses, size = abbreviations.definitions, abbreviations.uses, abbreviations.count
    may_recur = np.bincount(by_text(tokens, uses)[0], minlength=size) >= least // 3
    says_something = total(grammar.kind > Kind.NUMBER, definitions) > 0
    both = join(definitions, uses)
    is_linked = (
        np.bincount(both.phrase, within(both, linked, len(tokens.word)), size)
        > np.bincount(both.phrase, minlength=size) / 2
    )
    examples = take(definitions, (may_recur & ~is_linked)[definitions.phrase] & says_something)
    if not query and not len(examples.first):
        return NOWHERE
    examples = take(examples, best_of_each(examples.phrase))
    spelled = locate(tokens, [*spellings(tokens, examples), _subject_of(query)])
    places = join(
        relabel(spelled, np.append(examples.phrase, size)), take(uses, np.isin(uses.phrase, examples.phrase))
    )
    is_free = ~within(places, linked, len(tokens.word))
    # The "covid" of a query is short for the COVID-19 that most papers write.
    is_short = np.bincount(places.phrase, is_free) < _LEAST_FREE * np.bincount(places.phrase)
    places = take(places, is_free & ~is_short[places.phrase])
    phrase = by_text(tokens, places)[0]
    is_recurring = np.bincount(phrase, minlength=size + 1) >= np.append(np.full(size, least), min(least, 2))
    return take(places, is_recurring[places.phrase])


def _subject_of(query: str) -> str:
    """The query without the words at its ends that name nothing.

    >>> _subject_of("a survey of graph clustering methods")
    'graph clustering'
    """
    if not query:
        return query
    tokens = tokenize([query])
    named = np.flatnonzero(parse(tokens).kind > Kind.NUMBER)
    return query[tokens.start[named[0]] : tokens.end[named[-1]]] if len(named) else ""


def _repeated_runs(tokens: Tokens, grammar: Grammar, least: int) -> Matches:
    """Runs of content words that stand `least` times or more and end in what may be a noun.

    A word such as "large" opens a run only if the rest seldom goes without it, as in "large language model".
    """
    is_content = grammar.kind > Kind.VERB
    continues = np.append(tokens.joined & is_content, False)
    first = np.flatnonzero(is_content & continues[1:])
    is_long = _are_long(tokens)
    repeats = np.bincount(tokens.word).take(tokens.word)
    keys, found, size = tokens.key[first], [NOWHERE], 0
    for length in range(2, _MOST_WORDS + 1):
        longer = np.flatnonzero(continues[first + length - 1])
        if not len(longer):
            break
        first = first[longer]
        keys = extend(keys[longer], tokens.key[first + length - 1])
        run = group(keys)[1]
        counts = np.bincount(run)
        repeated = np.flatnonzero(counts[run] >= least)
        first, keys, run = first[repeated], keys[repeated], run[repeated]
        opener, head = grammar.kind[first], grammar.kind[first + length - 1]
        opens = (opener > Kind.NUMBER) | (
            (opener == Kind.TALK) & (counts[run] >= np.maximum(_DOMINANT * repeats[first + 1], 2 * least))
        )
        is_numbered = (head == Kind.NUMBER) & (tokens.capitals[first + length - 2] > 1)  # as COVID-19 is
        ends = ((head > Kind.NUMBER) & (head != Kind.MODIFIER)) | is_numbered
        ends &= is_long.take(tokens.word[first]) | is_long.take(tokens.word[first + length - 1])
        found.append(take(Matches(first, np.full(len(first), length), size + run), opens & ends))
        repeats[first] = counts[run]
        size += len(counts)
    return join(*found)


def _is_free(tokens: Tokens, runs: Matches, known: Matches) -> Flags:
    """Whether a run is new: it may hold known topics whole, but is not one and cuts none in two."""
    cuts = np.zeros(len(tokens.word) + 1, bool)
    for position in range(1, known.length.max(initial=0)):
        cuts[known.first[known.length > position] + position] = True
    return ~(cuts[runs.first] | cuts[runs.first + runs.length] | within(runs, known, len(tokens.word)))


def _is_padded(tokens: Tokens, grammar: Grammar, runs: Matches, known: Matches) -> Flags:
    """Whether a run only adds a word such as "system" to a known term or to an acronym."""
    follows_acronym = (runs.length == 2) & (tokens.capitals[runs.first] > 1)
    return (grammar.kind[last(runs)] == Kind.CONTAINER) & (
        _adds_a_word(tokens, runs, known) | follows_acronym
    )


def _is_sum_of_parts(tokens: Tokens, runs: Matches, linked: Matches) -> Flags:
    """Whether a run is a linked name and a linked word, as "SARS-CoV-2 infection", and not the field's own."""
    size = runs.phrase.max(initial=-1) + 1
    is_linked_word = np.zeros(len(tokens.word), bool)
    is_linked_word[linked.first[linked.length == 1]] = True
    is_sum = is_linked_word[last(runs)] & _adds_a_word(tokens, runs, linked)
    papers = np.bincount(by_text(tokens, runs)[0], minlength=size)
    is_mostly = np.bincount(runs.phrase, is_sum, size) > np.bincount(runs.phrase, minlength=size) / 2
    return (is_mostly & (papers < _EVERYWHERE * len(tokens.texts)))[runs.phrase]


def _adds_a_word(tokens: Tokens, runs: Matches, known: Matches) -> Flags:
    """Whether each run is a known acronym or term of several words, and one more word."""
    terms = take(known, (known.length > 1) | (tokens.capitals[known.first] > 1))
    return position_in(np.sort(span_keys(terms)), span_keys(runs) - 1) >= 0


def _terms(tokens: Tokens, grammar: Grammar, runs: Matches, least: int) -> Matches:
    """The runs that papers treat as a subject: they stand alone, and are repeated or put in titles."""
    runs, old = renumber(runs)
    usage = measure_usage(tokens, grammar, runs, len(old))
    is_word = np.bincount(runs.phrase, runs.length > 1, len(old)) == 0
    is_everyday = np.bincount(runs.phrase, total(grammar.kind > Kind.GENERAL, runs), len(old)) == 0
    stands_alone = (
        (usage.opened >= _LEAST_OPENED)
        & (usage.closed >= _LEAST_CLOSED * (1 + is_everyday / 2))
        & (usage.whole >= least - 1)
    )
    stands_alone |= (usage.whole >= 2 * least) & (usage.keen_papers >= _CENTRAL * len(tokens.texts))
    keen_enough = np.maximum(
        np.where(is_word, _LEAST_KEEN_ON_A_WORD, _LEAST_KEEN * (1 + is_everyday / 2)) * usage.papers,
        np.where(is_word, least, np.where(is_everyday, least - 1, least / 3)),
    )
    is_everywhere = ~is_word & (usage.papers >= max(_EVERYWHERE * len(tokens.texts), 2 * least))
    # Papers repeat "rendering quality" too, but only "water quality" gets into their titles.
    ends_plainly = np.bincount(runs.phrase, grammar.kind[last(runs)] <= Kind.GENERAL, len(old)) > 0
    titled_share = np.count_nonzero(grammar.in_title[1:] > grammar.in_title[:-1]) / max(len(tokens.texts), 1)
    titled_enough = _LEAST_TITLED * usage.papers * (ends_plainly | is_word) * (titled_share > 0.5)
    is_subject = ((usage.keen_papers >= keen_enough) & (usage.titles >= titled_enough)) | is_everywhere
    return take(runs, ((usage.papers >= least) & stands_alone & is_subject)[runs.phrase])
