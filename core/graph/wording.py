"""The topics that hang on a single word, which is where most wrong links come from."""

from dataclasses import dataclass

import numpy as np

from ..linking.links import Links
from ..linking.places import best_of_each, token_at
from ..linking.vocabulary import Kind, kind_of
from ..text.tokens import Tokens
from ..wikipedia.provider import Encyclopedia, Ids
from .anchors import link_rates
from .draft import Draft

MOSTLY = 0.8
"""The share of a topic's mentions that must be single words, acronyms apart, for it to hang on one."""
SELDOM = 0.3
"""A word that ends fewer of its noun phrases than this only qualifies other words."""


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    link_rate: float
    """How often Wikipedia makes it a link where it stands."""
    is_noun: bool


def single_words(draft: Draft, links: Links, tokens: Tokens, encyclopedia: Encyclopedia) -> dict[str, Word]:
    """By name, the commonest word of each topic that hangs on one. The topics must not be merged yet."""
    nodes = [node for node in draft.nodes.values() if node.is_doubtful]
    row = np.full(len(links.titles), -1)
    row[[node.linked[0] for node in nodes]] = np.arange(len(nodes))
    mentions = np.flatnonzero(row[links.topic] >= 0)
    topic, token = row[links.topic[mentions]], token_at(tokens, links.paper[mentions], links.start[mentions])
    is_word = (tokens.end[token] == links.end[mentions]) & (tokens.capitals[token] < 2)
    word_counts = np.bincount(topic, is_word, len(nodes))
    is_word &= (word_counts > MOSTLY * np.bincount(topic, minlength=len(nodes)))[topic]
    topic, token = topic[is_word], token[is_word]

    pairs, counts = np.unique(topic << 32 | tokens.word[token], return_counts=True)
    hanging, commonest = np.divmod(pairs[best_of_each(pairs >> 32, counts)], 1 << 32)
    words = [tokens.vocabulary[word] for word in commonest.tolist()]
    is_noun = np.bincount(topic, _ends_phrase(token, tokens), len(nodes)) >= SELDOM * word_counts
    measured = map(Word, words, link_rates(words, encyclopedia).tolist(), is_noun[hanging].tolist())
    return {nodes[at].name: word for at, word in zip(hanging.tolist(), measured, strict=True)}


def _ends_phrase(token: Ids, tokens: Tokens) -> Ids:
    following = (token + 1) % len(tokens.word)
    words, word = np.unique(tokens.word[following], return_inverse=True)
    is_content = np.array([kind_of(tokens.vocabulary[one]) > Kind.VERB for one in words.tolist()], bool)
    return ~(tokens.joined[following] & is_content[word])
