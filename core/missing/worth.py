"""How much it tells an author that their paper lacks a topic, whichever paper that is."""

import re
from functools import cache, lru_cache
from importlib.resources import files

import numpy as np

from ..graph.names import bare_title
from .concepts import Concepts
from .models.vectors import Scores
from .said import stems_of

# What Wikipedia's articles link to for reference, whatever they are about.
_REFERENCE_PAGE = re.compile(
    r"^(Lists?|Outline|Index|Glossary|Timeline|History|Comparison) of |\(identifier\)$|^\d{4} in "
    r"|\b(University|Institute)\b|(ish|ian|ese|German|French|Greek) language$|^(Latin|Ancient Greek)$"
    r"|^\d+(s|(st|nd|rd|th) century)?$"
)
_PROPER_NAME_WORTH = 0.4
_HUB_SHARE = 0.005
_HUB_DISCOUNT = 0.4


@lru_cache(maxsize=100_000)
def can_be_missing(title: str) -> bool:
    """Whether a paper could be said to lack this topic at all.

    >>> [can_be_missing(title) for title in ("Overfitting", "France", "List of algorithms", "1998")]
    [True, False, False, False]
    """
    return not (title.casefold() in _places() or _REFERENCE_PAGE.search(title))


def is_proper_name(title: str) -> bool:
    """Whether an article's title looks like that of a person, product or thing rather than an idea.

    >>> [is_proper_name(title) for title in ("Alan Turing", "ELIZA", "Prolog", "Jeopardy!", "Messier 84")]
    [True, True, True, True, True]
    >>> [is_proper_name(title) for title in ("Overfitting", "Food web", "Flynn's taxonomy")]
    [False, False, False]
    """
    first, *rest = bare_title(title).split() or [""]
    if rest:
        return not rest[-1].islower()
    # One word is capitalised in any title. An ending such as -ing or -ity shows that it is a common noun.
    return not (first.isalpha() and first.istitle() and len(stems_of([first])[0]) < len(first) - 1)


def confidences(concepts: Concepts) -> Scores:
    """The linker's mean confidence in each concept's mentions."""
    columns = concepts.mention_columns
    totals = np.bincount(columns, concepts.background.links.confidence, len(concepts))
    return (totals / np.bincount(columns, minlength=len(concepts)).clip(min=1)).astype(np.float32)


def worth_among_papers(concepts: Concepts) -> Scores:
    """From 0 to 1 for each concept."""
    return confidences(concepts)


def worth_among_articles(concepts: Concepts) -> Scores:
    """From 0 to 1 for each topic that an encyclopedia's articles link to.

    People and organisations are seldom what a paper lacks, and every article on a disease links to Fever.
    """
    articles = len(concepts.background.papers)
    is_name = np.array([" " in title and is_proper_name(title) for title in concepts.titles], bool)
    hubness = np.maximum(concepts.counts / max(_HUB_SHARE * articles, 10), 1)
    return (np.where(is_name, _PROPER_NAME_WORTH, 1) * hubness**-_HUB_DISCOUNT).astype(np.float32)


@cache
def _places() -> frozenset[str]:
    lines = (files(__package__) / "places.txt").read_text("utf-8").splitlines()
    return frozenset(place.casefold() for line in lines if line[:1] != "#" for place in line.split("; "))
