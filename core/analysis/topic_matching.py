"""Which papers are about a topic, given only its name or a few of its papers.

Two logistic regressions on named features: the first scores papers by the name's words, and the second adds
their likeness to those that the first liked best (pseudo-relevance feedback).
"""

import json
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import compress, permutations, takewhile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array
lazy from scipy.special import expit

from ..papers.paper import Paper
from ..text.lemmas import noun_key, ordinariness
from ..text.words import singular
from ..themes.space import PaperSpace, principal_axes, project, unit_rows
from ..themes.term_counts import is_content_word
from .boolean_search import Mask, folded
from .find import searchable

Scores = NDArray[np.floating]
Features = dict[str, Scores]
Positions = NDArray[np.intp]

WEIGHTS_PATH = Path(__file__).with_name("topic_matching.json")

_POSSESSIVE_OR_ARTICLE = re.compile(r"['’]s\b|^A | a ")
_STEM = 4
"""Words are forms of each other only if they share so many first letters."""
_LARGEST_FITTED = 600
"""The weights were fitted on collections of up to this size. In a larger one they see only the nearest papers."""
_NEIGHBOURHOOD = 400
_NEIGHBOURS_PER_MATCH = 4
_TECHNICAL = 3.5
"""Below this ordinariness, one word of a name is enough to tell its subject."""


@dataclass(frozen=True)
class MembershipModel:
    first: Mapping[str, float]
    second: Mapping[str, float]
    cut_off: float
    """A member's relative chance is above this."""


@cache
def shipped_models() -> dict[str, MembershipModel]:
    """The models for a "name" alone, and for a name with "examples"."""
    stored = json.loads(WEIGHTS_PATH.read_bytes())
    return {kind: MembershipModel(**model) for kind, model in stored.items()}


class TermIndex:
    """The words of a collection, looked up by any of their forms."""

    def __init__(self, papers: tuple[Paper, ...], space: PaperSpace) -> None:
        self.papers, self.space = papers, space

    def uses(self, word: str) -> tuple[Mask, Mask]:
        """Whether each paper uses a word or a form of it, and whether its title does."""
        terms, papers = self.space.terms, searchable(self.papers)
        forms = [at for at in self._by_stem[_stem(word)] if _are_forms(word, terms[at])]
        if " " in word or not forms:  # the space leaves out letters, numbers and the words of one paper
            return papers.texts.find(word), papers.titles.find(word)
        in_text = self._by_term[:, forms].sum(axis=1) > 0
        stem = min((_shared_start(word, terms[at]) for at in forms), key=len)
        return in_text, in_text & papers.titles.find(f"{stem}*" if len(stem) >= _STEM else word)

    @cached_property
    def is_word(self) -> Mask:
        """Whether each term is one word rather than a pair."""
        return np.array([" " not in term for term in self.space.terms], bool)

    @cached_property
    def _by_term(self) -> csc_array:
        return self.space.weights.tocsc()

    @cached_property
    def _by_stem(self) -> defaultdict[str, list[int]]:
        found = defaultdict(list)
        for at in np.flatnonzero(self.is_word).tolist():
            found[_stem(self.space.terms[at])].append(at)
        return found


@dataclass(frozen=True)
class CandidatePapers:
    """The papers that may be about a topic, with the features of the first regression."""

    papers: Positions
    space: PaperSpace
    """Of these papers alone."""
    is_example: NDArray[np.bool_]
    is_other_kind: NDArray[np.bool_]
    features: Features

    def with_feedback(self, first: Mapping[str, float]) -> Features:
        chance = np.where(self.is_example, 1, chances(self.features, first))
        seeds = np.maximum(chance - np.median(chance), 0) ** 2
        by_terms, by_theme = _likeness(self.space, seeds)
        return self.features | {"terms of the best": _standardised(by_terms), "theme of the best": by_theme}

    def relative_chances(self, model: MembershipModel) -> Scores:
        """Each candidate's chance, from 0 for unrelated papers to 1 for the likeliest."""
        chance = chances(self.with_feedback(model.first), model.second)
        relative = _relative(chance, self.is_example) * ~self.is_other_kind
        # Where nearly all papers are about a name, none is unrelated, and the scale alone would drop some.
        return np.where(self.features["words in the title"] > 0.99, np.maximum(relative, 0.5), relative)


@dataclass(frozen=True)
class NameUse:
    """Where a collection uses the words of a name. The arrays have shape (words, papers)."""

    words: list[str]
    in_text: Mask
    in_title: Mask

    @classmethod
    def of(cls, index: TermIndex, name: str) -> NameUse:
        words = _telling_words(name)
        found = np.array([index.uses(word) for word in words], bool).reshape(len(words), 2, len(index.papers))
        return cls(words, found[:, 0], found[:, 1])

    @cached_property
    def rarity(self) -> Scores:
        return np.log((self.in_text.shape[1] + 2) / (self.in_text.sum(axis=1) + 1))

    @cached_property
    def shares(self) -> Scores:
        """What each word counts for. Those that occur sum to 1."""
        weights = self.rarity * self.in_text.any(axis=1)
        return weights / max(float(weights.sum()), 1e-9)

    @property
    def is_other_kind(self) -> Mask:
        """For "vitamin D", the papers that speak of vitamins and never of that one."""
        found = np.zeros(self.in_text.shape[1], bool)
        for (word, has_word), (pair, has_pair) in permutations(zip(self.words, self.in_text, strict=True), 2):
            if word in pair.split() and has_pair.any():
                found |= has_word & ~has_pair
        return found

    @property
    def is_subject(self) -> bool:
        """Whether the papers speak of the name at all. "Computed tomography" is no sign of quantum computing."""
        is_mostly_known = self.rarity[self.in_text.any(axis=1)].sum() > self.rarity.sum() / 2
        together = self.in_text.sum(axis=0).max(initial=0)
        titled = compress(self.words, map(np.any, self.in_title))
        words_needed = min(2, len(self.words)) if is_mostly_known else 3
        return bool(together >= words_needed) or any(ordinariness(word) < _TECHNICAL for word in titled)


def candidates(index: TermIndex, name: NameUse, examples: Positions) -> CandidatePapers:
    space, count = index.space, len(index.papers)
    coverage, terms = name.shares @ name.in_text, space.place([" ".join(name.words)]).weights
    is_example = np.isin(np.arange(count), examples)
    direction, near = (terms @ space.axes)[0], np.arange(count)
    size = max(_NEIGHBOURHOOD, _NEIGHBOURS_PER_MATCH * int(((coverage > 0.99) | is_example).sum()))
    if count > max(size, _LARGEST_FITTED):
        nearness = coverage + space.vectors @ unit_rows(direction) + is_example
        nearness += 2 * space.centrality(examples) if len(examples) else 0
        near = np.argsort(-nearness, kind="stable")[:size]
        space, direction = _close_up(index, near, terms)

    features = {
        "words in the text": coverage[near],
        "words in the title": name.shares @ name.in_title[:, near],
        "theme of the name": space.vectors @ unit_rows(direction),
    }
    if len(examples):
        features["terms that the examples share"] = _shared_terms(space.weights, is_example[near])
        features["theme of the examples"] = _likeness(space, is_example[near].astype(np.float32))[1]
    return CandidatePapers(near, space, is_example[near], name.is_other_kind[near], features)


def _close_up(index: TermIndex, papers: Positions, name: csr_array) -> tuple[PaperSpace, Scores]:
    """Some papers on axes fitted to them alone, and a name's direction there.

    The axes of a large collection tell its fields apart, but not the topics within one.
    """
    space = index.space.of(papers)
    sample = space.weights[:: len(papers) // _LARGEST_FITTED + 1]
    words = np.flatnonzero(index.is_word & (np.bincount(sample.indices, minlength=len(space.terms)) > 1))
    axes, origin = principal_axes(sample[:, words], space.keys[words])
    return replace(space, vectors=project(space.weights[:, words], axes, origin)), (name[:, words] @ axes)[0]


def chances(features: Features, weights: Mapping[str, float]) -> Scores:
    return expit(weights["intercept"] + sum(weights[name] * values for name, values in features.items()))


def _relative(chance: Scores, is_example: NDArray[np.bool_]) -> Scores:
    """How many papers a topic has is unknown, so only the differences between chances can be trusted."""
    others = np.sort(chance[~is_example]) if not is_example.all() else chance
    unrelated, likeliest = others[len(others) // 10], others[-3:].mean()
    return (chance - unrelated) / (likeliest - unrelated) if likeliest > unrelated else np.ones(len(chance))


def _likeness(space: PaperSpace, seeds: Scores) -> tuple[Scores, Scores]:
    """Each paper's mean likeness to the weighted seeds other than itself, by terms and by vectors."""
    seeds = (seeds / max(float(seeds.sum()), 1e-12)).astype(np.float32)
    above_average = seeds - np.float32(1 / max(len(seeds), 1))
    has_terms = np.diff(space.weights.indptr) > 0
    by_terms = space.weights @ (space.weights.T @ above_average) - above_average * has_terms
    return by_terms, space.vectors @ (seeds @ space.vectors) - seeds * has_terms


def _shared_terms(weights: csr_array, is_example: Mask) -> Scores:
    """How many each paper has of the terms in half the examples or more. Rare and heavy terms count most."""
    examples, (paper_count, term_count) = weights[is_example], weights.shape
    among_examples, among_all = (
        np.bincount(rows.indices, minlength=term_count) for rows in (examples, weights)
    )
    is_shared = (among_examples >= max(2, examples.shape[0] / 2)) & (among_all > among_examples)
    lift = among_examples * np.maximum(np.log(paper_count / (among_all + 1)), 0)
    worth = (is_shared * examples.sum(axis=0) * lift**2) ** 2
    return (weights > 0) @ (worth / max(worth.sum(), 1e-9))


def _standardised(values: Scores) -> Scores:
    return (values - values.mean()) / (values.std() + 1e-6)


def _telling_words(name: str) -> list[str]:
    """A name's words without stop words. A lone letter or number counts together with its neighbour.

    >>> _telling_words("Vitamin D in type 2 diabetes"), _telling_words("T cells")
    (['vitamin', 'type', 'diabetes', 'vitamin d', 'type 2'], ['cells', 't cells'])
    """
    words = folded(_POSSESSIVE_OR_ARTICLE.sub(" ", name)).decode().split()
    lone = [at for at, word in enumerate(words) if len(word) == 1 or word.isdigit()]
    pairs = (" ".join(words[max(at - 1, 0) :][:2]) for at in lone)
    return list(dict.fromkeys([*filter(is_content_word, words), *pairs]))


def _stem(word: str) -> str:
    return singular(word)[:_STEM]


def _are_forms(word: str, other: str) -> bool:
    """Whether two words differ only in a short ending.

    >>> _are_forms("forecasting", "forecasts"), _are_forms("transport", "transplant")
    (True, False)
    """
    needed = max(_STEM + 1, 0.7 * len(word), 0.6 * len(other))
    return len(_shared_start(word, other)) >= needed or noun_key(word) == noun_key(other)


def _shared_start(word: str, other: str) -> str:
    return "".join(
        ours for ours, _ in takewhile(lambda pair: pair[0] == pair[1], zip(word, other, strict=False))
    )
