"""What Wikipedia's editors mean by a few phrases."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from ..text.tokens import tokenize
from ..wikipedia.provider import Encyclopedia, Ids

_FEWEST_LINKS = 2


def link_rates(phrases: Sequence[str], encyclopedia: Encyclopedia) -> NDArray[np.float64]:
    """How often each phrase is a link where it stands. One that is seldom seen counts as a term."""
    rows, known = _known(phrases, encyclopedia)
    linked, seen = np.zeros((2, len(phrases)))
    linked[rows], seen[rows] = encyclopedia.phrase_counts(known)
    return (linked + 2) / (seen + 6)


def usual_senses(
    phrases: Sequence[str], encyclopedia: Encyclopedia, share: float
) -> Iterator[tuple[int, int]]:
    """Pairs of a phrase's position and an article that it redirects to, or that gets `share` of its links."""
    rows, known = _known(phrases, encyclopedia)
    senses = encyclopedia.senses(known)
    all_links = np.bincount(senses.phrase, senses.links)[senses.phrase]
    is_usual = senses.links >= np.maximum(_FEWEST_LINKS, share * all_links)
    is_usual |= senses.is_redirect & (senses.links >= share * all_links)
    return zip(rows[senses.phrase[is_usual]].tolist(), senses.article[is_usual].tolist(), strict=True)


def _known(phrases: Sequence[str], encyclopedia: Encyclopedia) -> tuple[Ids, Ids]:
    """The positions of the phrases that the encyclopedia knows whole, and its ids for them."""
    tokens = tokenize(phrases)
    found = encyclopedia.find_phrases(tokens)
    rows = tokens.text[found.first]
    is_whole = found.length == np.bincount(tokens.text)[rows]
    return rows[is_whole], found.phrase[is_whole]
