"""How much it tells an author that their paper lacks a topic, whichever paper that is."""

import json
import re
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..graph.names import bare_title, name_words
from ..graph.salience import coherence
from ..graph.scores import Features, Weights, probability
from ..text.lemmas import ordinariness
from ..wikipedia.provider import Encyclopedia
from .concepts import Concepts
from .models.vectors import Scores
from .said import stems_of

WEIGHTS_PATH = Path(__file__).with_name("worth.json")
_LEAST_CONFIDENCE = 0.3
_LEAST_PAPERS = 3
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


def possible_suggestions(concepts: Concepts) -> NDArray[np.intp]:
    """The concepts that are probably real terms, and that several papers mention."""
    return np.flatnonzero((confidences(concepts) >= _LEAST_CONFIDENCE) & (concepts.counts >= _LEAST_PAPERS))


def worth_among_papers(concepts: Concepts, index: Encyclopedia | None) -> Scores:
    """From 0 to 1: the square root of the fitted probability that an author could act on each concept.

    The root lets the evidence count for more than the name. Without it, lists were no more useful, and had
    more rare rewordings of a paper's own terms.
    """
    candidates = possible_suggestions(concepts)
    worth = np.zeros(len(concepts), np.float32)
    chance = probability(worth_features(concepts, candidates, index), _shipped_weights())
    worth[candidates] = np.sqrt(chance)
    return worth


def worth_features(concepts: Concepts, chosen: NDArray[np.intp], index: Encyclopedia | None) -> Features:
    titles = [concepts.titles[concept] for concept in chosen.tolist()]
    words = [name_words(title) or ("",) for title in titles]
    is_one_word, is_phrase = np.array([len(name) == 1 for name in words], bool), concepts.is_phrase[chosen]
    rarest = np.array([min(map(ordinariness, name)) for name in words]) - 4
    confidence, papers = confidences(concepts)[chosen].clip(0.02, 0.98), concepts.counts[chosen]
    mentions = np.bincount(concepts.mention_columns, minlength=len(concepts))[chosen]
    return {
        "log odds of being a term": np.log(confidence / (1 - confidence)),
        "one word": is_one_word,
        "ordinary words": rarest,
        "ordinary single word": rarest * is_one_word,
        "phrase": is_phrase,
        "phrase of one word": is_phrase & is_one_word,
        "share of papers": papers / len(concepts.background.papers),
        # Smoothed towards a typical word, so that one paper proves little.
        "repeated within papers": np.log((mentions + 2.6) / (papers + 2)),
        "papers alike": coherence(concepts.holders[chosen].astype(np.float32), concepts.background.space),
        "broad in Wikipedia": _breadth(titles, is_phrase, index),
    }


def _breadth(titles: list[str], is_phrase: NDArray[np.bool_], index: Encyclopedia | None) -> Scores:
    """The rank of each article by the links to it, from -1 to 1, and 0 where that is not known.

    Ranks, unlike counts, mean the same in the whole Wikipedia as in a part of it.
    """
    breadth = np.zeros(len(titles), np.float32)
    if index:
        pages = np.where(is_phrase, -1, index.resolve(titles))
        links = index.in_link_counts(pages[pages >= 0])
        breadth[pages >= 0] = 2 * np.searchsorted(np.sort(links), links) / max(len(links), 1) - 1
    return breadth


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


@cache
def _shipped_weights() -> Weights:
    return dict(json.loads(WEIGHTS_PATH.read_bytes())["weights"])
