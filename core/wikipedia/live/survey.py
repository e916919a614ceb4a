"""Finding the few hundred pages that a collection needs, in a bounded number of requests.

The API has no anchor statistics, so they are counted in the articles most central to the collection.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from ...graph.categories import is_subject
from ...graph.titles import bare_title, is_filler, lemmas
from ...linking.abbreviations import find_abbreviations
from ...linking.vocabulary import parse
from ...text.tokens import Tokens, tokenize
from ..pages import CATEGORY
from ..tables import Tables
from .api import BATCH, Api
from .calibration import calibrated
from .demand import Collection, Demand, foreign_articles
from .phrases import MOST_WORDS, ranked_titles, titles_for
from .sample import Sample

_MOST_PAPERS = 3000


def survey(api: Api, tokens: Tokens, query: str) -> Tables:
    """An encyclopedia for these texts."""
    scale = effort(len(tokens.texts))
    tokens = tokens if len(tokens.texts) <= _MOST_PAPERS else _some_of(tokens)
    collection = Collection(tokens, parse(tokens), find_abbreviations(tokens))
    phrases = ranked_titles(tokens, collection.grammar, collection.abbreviations, 12 * scale * BATCH)
    asked_for = titles_for(query) if len(query.split()) <= MOST_WORDS else []
    job = _Survey(Sample(api), collection, asked_for)

    job.sample.look_up(chain(asked_for, (titles[0] for titles in phrases)), 12 * scale)
    job.sample.look_up(job.other_spellings(phrases), 3 * scale)
    job.weigh()
    job.sample.read(job.central(), 50, 3)
    job.weigh()
    job.sample.look_up(job.wanted(), 5 * scale)
    job.weigh()
    job.sample.read(job.central(), 100 + 50 * scale, 6 + 3 * scale)
    job.sample.read(job.disambiguation_pages(phrases), BATCH, 1)
    job.weigh()
    job.sample.look_up(job.wanted(), 7 * scale)
    job.weigh()
    job.sample.read_leads(job.wanted_articles(), 2 * scale)
    categories = job.categories()
    job.sample.look_up(categories, 6 * scale)
    job.sample.look_up((category.removeprefix(CATEGORY) for category in categories), 2 * scale)
    return calibrated(job.sample.encyclopedia(job.foreign), tokens)


def effort(paper_count: int) -> int:
    """Larger collections have more topics, and get up to three times the requests."""
    return 1 + (paper_count > 250) + (paper_count > 1000)


def _some_of(tokens: Tokens) -> Tokens:
    """Sorted, so that the choice does not depend on the order of the input."""
    return tokenize(sorted(tokens.texts)[:: len(tokens.texts) // _MOST_PAPERS + 1])


@dataclass
class _Survey:
    sample: Sample
    collection: Collection
    asked_for: list[str]
    demands: dict[str, Demand] = field(default_factory=dict)
    foreign: set[str] = field(default_factory=set)

    def weigh(self) -> None:
        self.demands = self.collection.demands(self.sample.encyclopedia(guessing=True))
        self.foreign = foreign_articles(self.collection, self.sample.entries, self.demands)

    def other_spellings(self, phrases: list[list[str]]) -> Iterator[str]:
        return (title for first, *others in phrases if not self.sample.asked.get(first) for title in others)

    def wanted(self) -> list[str]:
        """Titles, of pages and of links, by how many papers are expected to mention them."""

        def promise(title: str) -> float:
            demand, sense = self.demands[title], set(lemmas(title[len(bare_title(title)) :]))
            return demand.papers * (1 if demand.in_links else 0.2 + 4 * self.collection.familiarity(sense))

        return sorted(self.demands.keys() - self.foreign, key=lambda title: (-promise(title), title))

    def wanted_articles(self) -> list[str]:
        entries = self.sample.entries
        titles = (
            title
            for title in self.demands
            if title in entries and title not in self.foreign and not is_filler(title)
        )
        return sorted(titles, key=lambda title: (-self.demands[title].papers, title))

    def central(self) -> list[str]:
        """The articles that both the papers and the field's other articles refer to."""
        named = {entry.title for title in self.asked_for if (entry := self.sample.asked.get(title))}

        def centrality(title: str) -> float:
            demand = self.demands[title]
            return demand.papers * (demand.in_links + (1 if demand.is_term else 0.1)) ** 0.5

        entries = self.sample.entries
        readable = [title for title in self.wanted_articles() if entries[title].is_readable or title in named]
        return sorted(readable, key=lambda title: (title not in named, -centrality(title), title))

    def disambiguation_pages(self, phrases: list[list[str]]) -> Iterator[str]:
        entries = (self.sample.asked.get(title) for titles in phrases for title in titles)
        return (entry.title for entry in entries if entry and entry.is_disambiguation)

    def categories(self) -> list[str]:
        entries, weights = self.sample.entries, Counter[str]()
        for title in self.wanted_articles():
            weights.update(dict.fromkeys(entries[title].categories, self.demands[title].papers ** 0.5))
        subjects = [category for category in weights if is_subject(category.removeprefix(CATEGORY))]
        return sorted(subjects, key=lambda category: (-weights[category], category))
