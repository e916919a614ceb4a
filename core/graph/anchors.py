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


def usual_senses(phrases: Sequence[str], encyclopedia: Encyclopedia) -> Iterator[tuple[int, int, float]]:
    """A phrase's position, an article that it often leads to, and that article's share of its links."""
    rows, known = _known(phrases, encyclopedia)
    senses = encyclopedia.senses(known)
    links = senses.links + _FEWEST_LINKS * senses.is_redirect
    share = links / np.bincount(senses.phrase, links).clip(min=1)[senses.phrase]
    usual = np.flatnonzero(links >= _FEWEST_LINKS)
    columns = rows[senses.phrase[usual]], senses.article[usual], share[usual]
    return zip(*(column.tolist() for column in columns), strict=True)


def _known(phrases: Sequence[str], encyclopedia: Encyclopedia) -> tuple[Ids, Ids]:
    """The positions of the phrases that the encyclopedia knows whole, and its ids for them."""
    tokens = tokenize(phrases)
    found = encyclopedia.find_phrases(tokens)
    rows = tokens.text[found.first]
    is_whole = found.length == np.bincount(tokens.text)[rows]
    return rows[is_whole], found.phrase[is_whole]
