"""How the papers word each linked topic, and how Wikipedia treats those words."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..linking.links import Links
from ..text.tokens import Tokens, tokenize
from ..wikipedia.provider import Encyclopedia
from .draft import Node

MOSTLY = 0.8
"""The share of a topic's mentions that must be single words for it to count as hanging on one."""


@dataclass(frozen=True, slots=True)
class Wording:
    word: str
    """The single word that it hangs on, or "" if papers use several words or an acronym."""
    link_rate: float
    """How often Wikipedia makes that word a link where it stands. An unknown word counts as a term."""
    in_titles: int
    """How often it is mentioned in the titles of papers."""


def measure_wording(
    nodes: list[Node], links: Links, tokens: Tokens, encyclopedia: Encyclopedia
) -> list[Wording]:
    """For topics that are not merged yet, and so are one linked title each."""
    row = np.full(len(links.titles), -1)
    row[[node.linked[0] for node in nodes]] = np.arange(len(nodes))
    chosen = np.flatnonzero((row[links.topic] >= 0) & (links.end > links.start))
    if not len(chosen):
        return [Wording("", 1, 0)] * len(nodes)
    topic, paper, start = row[links.topic[chosen]], links.paper[chosen], links.start[chosen]

    token = np.searchsorted(_places(tokens.text, tokens.start), _places(paper, start))
    is_word = (tokens.end[token] == links.end[chosen]) & (tokens.capitals[token] < 2)
    mentions = np.bincount(topic, minlength=len(nodes))
    hangs = np.bincount(topic[is_word], minlength=len(nodes)) > MOSTLY * mentions
    counted = is_word & hangs[topic]
    commonest = _commonest(topic[counted], tokens.word[token[counted]], len(tokens.vocabulary))
    words = [tokens.vocabulary[commonest[at]] if at in commonest else "" for at in range(len(nodes))]

    title_ends = np.array([text.find("\n") for text in tokens.texts], np.int32)
    in_titles = np.bincount(topic[start < title_ends[paper]], minlength=len(nodes))
    return list(map(Wording, words, _link_rates(words, encyclopedia).tolist(), in_titles.tolist()))


def _places(text: NDArray[np.int32], offset: NDArray[np.int32]) -> NDArray[np.int64]:
    return text.astype(np.int64) << 32 | offset


def _commonest(group: NDArray[np.integer], value: NDArray[np.integer], values: int) -> dict[int, int]:
    pairs, counts = np.unique(group * values + value, return_counts=True)
    return dict(divmod(pair, values) for pair in pairs[np.argsort(counts, kind="stable")].tolist())


def _link_rates(words: list[str], encyclopedia: Encyclopedia) -> NDArray[np.float64]:
    tokens = tokenize(words)
    found = encyclopedia.find_phrases(tokens)
    linked, seen = np.zeros((2, len(words)))
    linked[tokens.text[found.first]], seen[tokens.text[found.first]] = encyclopedia.phrase_counts(
        found.phrase
    )
    return (linked + 2) / (seen + 6)
