"""How much a collection calls for each article of a sample, and which articles are foreign to it."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...graph.titles import bare_title, is_filler, lemmas
from ...linking.abbreviations import Abbreviations
from ...linking.candidates import find_candidates, link_probability
from ...linking.places import by_text
from ...linking.vocabulary import Grammar
from ...text.tokens import Tokens
from ...text.words import singular
from ..pages import CATEGORY
from ..provider import Matches
from ..tables import Tables
from .api import Entry

_WORKS = re.compile(
    r"\b(songs|singles|albums|EPs|(?<!thin )films|novels|short stories|poems|plays|operas|musicals|books|comics"
    r"|episodes|television (series|shows)|video games|musical (groups|duos|trios|quartets)|record labels"
    r"|magazines|journals|paintings|franchises)( (by|about|from|set|based|written|directed|established|debuts)\b|$)"
    r"|\((\w+ )*(song|album|film|novel|band|TV series|journal|magazine)\)$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Demand:
    """What the papers and the sample say about one article."""

    papers: float
    """How many papers are expected to mention it."""
    in_links: int
    is_term: bool
    """Whether a phrase of several words names it. One word more often means something else."""
    is_name: bool
    """Whether the papers write it with capitals."""


@dataclass(frozen=True)
class Collection:
    tokens: Tokens
    grammar: Grammar
    abbreviations: Abbreviations

    def demands(self, tables: Tables) -> dict[str, Demand]:
        """By title, for every article that a phrase of the papers can mean."""
        candidates = find_candidates(self.tokens, self.grammar, self.abbreviations, tables)
        places, senses, size = candidates.places, candidates.senses, candidates.count
        papers = np.bincount(by_text(self.tokens, places)[0], minlength=size)
        expected = (papers * link_probability(candidates.linked, candidates.seen) ** 0.5)[senses.phrase]
        inside = self.tokens.joined[places.first] & ~self.grammar.in_title[places.first]
        capitalised = np.bincount(places.phrase, inside & (self.tokens.capitals[places.first] > 0), size)
        is_name = capitalised > 0.8 * np.bincount(places.phrase, inside, size)
        is_term = np.bincount(places.phrase, places.length > 1, size) > 0
        articles, row = np.unique(senses.article, return_inverse=True)
        columns = (
            np.bincount(row, expected * candidates.commonness).round(6),
            tables.in_link_counts(articles),
            np.bincount(row, is_term[senses.phrase]) > 0,
            np.bincount(row, is_name[senses.phrase]) > 0,
        )
        return dict(
            zip(tables.titles(articles), map(Demand, *(column.tolist() for column in columns)), strict=True)
        )

    def familiarity(self, words: set[str]) -> float:
        """The share of some lemmas that the papers use, each counting fully from one paper in thirty."""
        enough = max(len(self.tokens.texts) / 30, 1)
        return sum(min(self._papers_with[word] / enough, 1) for word in sorted(words)) / max(len(words), 1)

    @cached_property
    def _papers_with(self) -> Counter[str]:
        everywhere = np.arange(len(self.tokens.word))
        words, _, _ = by_text(self.tokens, Matches(everywhere, everywhere, self.tokens.word))
        counts: Counter[str] = Counter()
        for word, papers in zip(self.tokens.vocabulary, np.bincount(words).tolist(), strict=False):
            counts[singular(word)] += papers
        return counts


def is_work(entry: Entry) -> bool:
    """Whether it is a song, a film or the like, which can be called anything."""
    return any(
        _WORKS.search(name.removeprefix(CATEGORY))
        for name in (*entry.categories, entry.title[entry.title.find(" (") :])
    )


def foreign_articles(
    collection: Collection, entries: dict[str, Entry], demands: dict[str, Demand]
) -> set[str]:
    """The articles that share only a name with the papers: nothing of the field links to them or is filed with them."""
    wanted = {title: entry for title, entry in entries.items() if title in demands}
    works = {title for title, entry in wanted.items() if is_work(entry) and not demands[title].is_name}
    linked = [entry for title, entry in wanted.items() if demands[title].in_links > 1 and title not in works]
    shelves = Counter(category for entry in linked for category in entry.categories)

    def belongs(entry: Entry) -> bool:
        demand = demands[entry.title]
        own = set() if demand.is_term else set(lemmas(bare_title(entry.title)))
        names = [category.removeprefix(CATEGORY) for category in entry.categories]
        return (
            demand.in_links > 0
            or not names
            or any(shelves[category] for category in entry.categories)
            or any(
                collection.familiarity(set(lemmas(name)) - own) > 0.5 for name in names if not is_filler(name)
            )
        )

    return works | {title for title, entry in wanted.items() if not belongs(entry)}
