"""How much a collection calls for each article of an excerpt."""

from collections import Counter
from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...linking.abbreviations import Abbreviations
from ...linking.candidates import find_candidates, link_probability
from ...linking.doubts import is_not_a_subject
from ...linking.places import by_text
from ...linking.vocabulary import Grammar
from ...text.tokens import Tokens
from ...text.words import singular
from ..provider import Encyclopedia, Matches


@dataclass(frozen=True)
class Demand:
    """What the papers and the excerpt say about one article."""

    papers: float
    """How many papers are expected to mention it."""
    in_links: int
    is_term: bool
    """Whether a phrase of several words names it. One word more often means something else."""


@dataclass(frozen=True)
class Collection:
    tokens: Tokens
    grammar: Grammar
    abbreviations: Abbreviations

    def demands(self, excerpt: Encyclopedia) -> dict[str, Demand]:
        """By title, for every article that a phrase of the papers can mean, other than songs and the like."""
        candidates = find_candidates(self.tokens, self.grammar, self.abbreviations, excerpt)
        places, senses, size = candidates.places, candidates.senses, candidates.count
        papers = np.bincount(by_text(self.tokens, places)[0], minlength=size)
        expected = (papers * link_probability(candidates.linked, candidates.seen) ** 0.5)[senses.phrase]
        inside = self.tokens.joined[places.first] & ~self.grammar.in_title[places.first]
        capitalised = np.bincount(places.phrase, inside & (self.tokens.capitals[places.first] > 0), size)
        is_name = capitalised > 0.8 * np.bincount(places.phrase, inside, size)
        is_term = np.bincount(places.phrase, places.length > 1, size) > 0

        articles, row = np.unique(senses.article, return_inverse=True)
        titles = excerpt.titles(articles)
        is_work = is_not_a_subject(articles, titles, np.bincount(row, is_name[senses.phrase]) > 0, excerpt)
        columns = (
            np.bincount(row, expected * candidates.commonness).round(6),
            excerpt.in_link_counts(articles),
            np.bincount(row, is_term[senses.phrase]) > 0,
        )
        demands = list(map(Demand, *(column.tolist() for column in columns)))
        return {titles[at]: demands[at] for at in np.flatnonzero(~is_work).tolist()}

    def familiarity(self, words: Set[str]) -> float:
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
