"""How the papers word each topic, which tells a subject from a turn of phrase."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..linking.links import Links
from ..linking.places import best_of_each, token_at
from ..linking.vocabulary import Kind, kind_of
from ..text.grouping import group, tally
from ..text.tokens import Tokens
from ..wikipedia.provider import Encyclopedia, Ids
from .anchors import link_rates
from .draft import Draft

MOSTLY = 0.8
"""The share of a topic's mentions that must be single words, acronyms apart, for it to hang on one."""
SELDOM = 0.3
"""A topic that ends fewer of its noun phrases than this only qualifies other words."""
COUNTED = 0.3
"""A symbol that follows a number or a formula more often than this is a unit."""
SYMBOL_LENGTH = 3
UNSURE = 0.5
RECURRING = 8


@dataclass(frozen=True, slots=True)
class Wording:
    word: str
    """Its commonest word if it hangs on one, which is where most wrong links come from. Otherwise ""."""
    link_rate: float
    """How often Wikipedia makes that word a link where it stands, or 1."""
    confidence: float
    """The linker's, on average."""
    mentions: int
    is_noun: bool
    is_unit: bool
    phrase: str
    """Its commonest wording, if that has several words and the linker is unsure of the article. Otherwise ""."""


def study_wording(
    draft: Draft, links: Links, tokens: Tokens, encyclopedia: Encyclopedia
) -> dict[str, Wording]:
    """By name, for each doubtful topic. The topics must not be merged yet."""
    nodes = [node for node in draft.nodes.values() if node.is_doubtful]
    row = np.full(len(links.titles), -1)
    row[[node.linked[0] for node in nodes]] = np.arange(len(nodes))
    mentions = np.flatnonzero(row[links.topic] >= 0)
    topic = row[links.topic[mentions]]
    first, after = token_at(
        tokens, links.paper[mentions], np.stack([links.start[mentions], links.end[mentions]])
    )
    counts = np.bincount(topic, minlength=len(nodes))

    def mean(values: NDArray[np.generic]) -> NDArray[np.float64]:
        return (np.bincount(topic, values, len(nodes)) / counts.clip(min=1)).round(4)

    is_word = (after == first + 1) & (tokens.capitals[first] < 2)
    is_acronym = (after == first + 1) & ~is_word
    is_word &= (mean(is_word) > np.maximum(MOSTLY * (1 - mean(is_acronym)), 0.5))[topic]
    words, rates = np.full(len(nodes), "", object), np.ones(len(nodes))
    hanging, commonest = _commonest(topic[is_word], tokens.word[first[is_word]])
    words[hanging] = [tokens.vocabulary[word] for word in commonest.tolist()]
    rates[hanging] = link_rates(words[hanging].tolist(), encyclopedia)

    after %= max(len(tokens.word), 1)
    is_noun = mean(~tokens.joined[after] | (_kinds(after, tokens) <= Kind.CONTAINER)) >= SELDOM
    is_symbol = (links.end - links.start)[mentions] <= SYMBOL_LENGTH
    is_symbol &= tokens.capitals[first] < tokens.end[first] - tokens.start[first]  # unlike an acronym
    follows_formula = tokens.start[first] - tokens.end[first - 1] > 4  # formulas are blanked out
    is_unit = mean(is_symbol & (follows_formula | (_kinds(first - 1, tokens) == Kind.NUMBER))) > COUNTED
    confidence = mean(links.confidence[mentions])
    is_unsure = (confidence < UNSURE) & (counts >= RECURRING) & (mean(after > first + 1) > MOSTLY)
    phrases = _commonest_wordings(links, tokens, mentions[is_unsure[topic]], row)[: len(nodes)]
    columns = words, rates, confidence, counts, is_noun, is_unit, phrases
    wordings = map(Wording, *(column.tolist() for column in columns))
    return {node.name: wording for node, wording in zip(nodes, wordings, strict=True)}


def _commonest(topic: Ids, word: Ids) -> tuple[Ids, Ids]:
    pairs, counts = tally(topic << 32 | word)
    return np.divmod(pairs[best_of_each(pairs >> 32, counts)], 1 << 32)


def _commonest_wordings(links: Links, tokens: Tokens, mentions: Ids, row: Ids) -> NDArray[np.object_]:
    columns = row[links.topic[mentions]], links.paper[mentions], links.start[mentions], links.end[mentions]
    counts = Counter(
        (topic, " ".join(tokens.texts[paper][start:end].split()))
        for topic, paper, start, end in zip(*(column.tolist() for column in columns), strict=True)
    )
    wordings = np.full(len(row), "", object)
    for topic, wording in sorted(counts, key=lambda pair: (counts[pair], pair)):
        wordings[topic] = wording
    return wordings


def _kinds(token: Ids, tokens: Tokens) -> Ids:
    words, word = group(tokens.word[token])
    return np.frombuffer(bytes(map(kind_of, map(tokens.vocabulary.__getitem__, words.tolist()))), np.uint8)[
        word
    ]
