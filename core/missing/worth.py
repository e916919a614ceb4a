"""How much it tells a reader that a paper lacks a topic."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files

import numpy as np

from ..graph.titles import bare_title, is_filler
from .corpus import Corpus
from .field import Field
from .vectors import Scores
from .vocabulary import Vocabulary

# What Wikipedia's articles link to for reference, whatever they are about.
_APPARATUS = re.compile(
    r"^(Lists?|Outline|Index|Glossary|Timeline|History|Comparison) of |\(identifier\)$|^\d{4} in "
    r"|\b(University|Institute)\b|(ish|ian|ese|German|French|Greek) language$|^(Latin|Ancient Greek)$"
)
_PROPER_NAME = re.compile(r"[A-Z][\w.]+( [A-Z][\w.]*)+")
LEAST_SURENESS = 0.4
"""Below this, a topic is more likely a vague word or a wrong sense than not."""

_SURE = 0.5
_OUTSIDE_THE_GRAPH = 0.6
_UNMENTIONED_NAME = 0.4
_HUB_SHARE = 0.005
_HUB_DISCOUNT = 0.4


@lru_cache(maxsize=100_000)
def is_worth_suggesting(title: str) -> bool:
    """Whether a paper could be said to lack this topic at all.

    >>> [is_worth_suggesting(title) for title in ("Overfitting", "France", "List of algorithms", "1998")]
    [True, False, False, False]
    """
    return not (is_filler(title) or title.casefold() in _places() or _APPARATUS.search(title))


def sureness(fields: Iterable[Field], vocabulary: Vocabulary) -> dict[str, float]:
    """From 0 to 1 for each topic of some texts. Vague words and wrong senses are what the linker doubts."""
    confidence: defaultdict[str, float] = defaultdict(float)
    mentions: Counter[str] = Counter()
    in_graph: set[str] = set()
    for field in fields:
        links, in_text = field.links, field.links.end > field.links.start
        totals = np.bincount(links.topic[in_text], links.confidence[in_text], len(links.titles))
        counts = np.bincount(links.topic[in_text], minlength=len(links.titles))
        for topic in np.flatnonzero(counts).tolist():
            name = vocabulary.name(links.titles[topic])
            confidence[name] += totals[topic]
            mentions[name] += counts[topic]
        in_graph.update(vocabulary.name(topic.title) for topic in field.topics)
    return {
        name: min(1, round(confidence[name] / count, 3) / _SURE)
        * (1 if name in in_graph else _OUTSIDE_THE_GRAPH)
        for name, count in mentions.items()
    }


def telling(background: Corpus, sure: dict[str, float], is_encyclopedia: bool) -> Scores:
    """A factor for the score of each of a background's topics."""
    factors = np.array([sure.get(title) or _unmentioned(title) for title in background.titles], np.float32)
    if is_encyclopedia:  # every article on a disease links to Fever
        shares = background.counts / len(background.papers)
        factors *= np.maximum(shares / max(_HUB_SHARE, 10 / len(background.papers)), 1) ** -_HUB_DISCOUNT
    return factors


def _unmentioned(title: str) -> float:
    """People and organisations that no paper of the field names are seldom what one lacks."""
    return _UNMENTIONED_NAME if _PROPER_NAME.fullmatch(bare_title(title)) else 1


@cache
def _places() -> frozenset[str]:
    lines = (files(__package__) / "places.txt").read_text("utf-8").splitlines()
    return frozenset(place.casefold() for line in lines if line[:1] != "#" for place in line.split("; "))
