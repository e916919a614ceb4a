"""How a collection uses some phrases: the evidence that needs no encyclopedia."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..text.tokens import Tokens
from ..wikipedia.provider import Ids, Matches
from .places import by_text, last, take
from .vocabulary import Grammar


@dataclass(frozen=True)
class Usage:
    """Every array has one entry per phrase."""

    places: Ids
    papers: Ids
    keen_papers: Ids
    """Those that repeat it or have it in their title."""
    titles: Ids
    """How many of its places are in titles."""
    opened: NDArray[np.float64]
    """The share of its places where it starts a term."""
    closed: NDArray[np.float64]
    """The share where it ends a term, which adjectives and fragments seldom do."""
    whole: Ids
    """How many places hold it as a term by itself."""


def measure_usage(tokens: Tokens, grammar: Grammar, places: Matches, size: int) -> Usage:
    opens, closes = grammar.opens[places.first], grammar.closes[last(places)]
    titled = np.flatnonzero(grammar.in_title[places.first])
    rows = np.concatenate([np.arange(len(places.first)), titled])  # a title counts twice
    phrase, _, counts = by_text(tokens, take(places, rows))
    count = np.bincount(places.phrase, minlength=size)
    return Usage(
        places=count,
        papers=np.bincount(phrase, minlength=size),
        keen_papers=np.bincount(phrase[counts > 1], minlength=size),
        titles=np.bincount(places.phrase[titled], minlength=size),
        opened=np.bincount(places.phrase, opens, size) / count.clip(min=1),
        closed=np.bincount(places.phrase, closes, size) / count.clip(min=1),
        whole=np.bincount(places.phrase[opens & closes], minlength=size),
    )
