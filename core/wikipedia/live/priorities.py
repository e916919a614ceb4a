"""What to ask Wikipedia next, best first, given what it has said so far."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from ...graph.categories import is_subject
from ...graph.titles import bare_title, is_filler, lemmas
from ..pages import CATEGORY
from ..provider import Encyclopedia
from .demand import Collection, Demand
from .namesakes import find_namesakes, untied_articles
from .sample import Sample

_USUAL_SIZE = 60_000
"""Bytes. An article much longer than this takes the place of several."""


@dataclass(frozen=True)
class Priorities:
    sample: Sample
    collection: Collection
    demands: dict[str, Demand]
    untied: set[str]

    @classmethod
    def of(cls, sample: Sample, collection: Collection, excerpt: Encyclopedia) -> "Priorities":
        demands = collection.demands(excerpt)
        return cls(sample, collection, demands, untied_articles(collection, sample, demands))

    def namesakes(self) -> list[str]:
        titles = find_namesakes(self.collection, self.sample, self.untied)
        return sorted(titles, key=lambda title: (-self.demands[title].papers, title))

    def wanted_titles(self) -> list[str]:
        """Those of pages and of links. A sense that is only listed goes by the words in its bracket."""

        def promise(title: str) -> float:
            demand, sense = self.demands[title], set(lemmas(title[len(bare_title(title)) :]))
            return demand.papers * (1 if demand.in_links else 0.2 + 4 * self.collection.familiarity(sense))

        return sorted(self.demands, key=lambda title: (-promise(title), title))

    def wanted_articles(self) -> list[str]:
        titles = (title for title in self.demands.keys() & self.sample.entries if not is_filler(title))
        return sorted(titles, key=lambda title: (-self.demands[title].papers, title))

    def central_articles(self) -> list[str]:
        """Those that both the papers and the field's other articles refer to."""
        entries = self.sample.entries

        def centrality(title: str) -> float:
            demand, cost = self.demands[title], max(entries[title].size / _USUAL_SIZE, 1)
            return demand.papers * ((demand.in_links + (1 if demand.is_term else 0.1)) / cost) ** 0.5

        articles = self.sample.articles(self.wanted_articles())
        safe = (title for title in articles if self.demands[title].is_term or title not in self.untied)
        return sorted(safe, key=lambda title: (-centrality(title), title))

    def categories(self) -> Iterator[str]:
        entries, weights = self.sample.entries, Counter[str]()
        for title in self.wanted_articles():
            weights.update(dict.fromkeys(entries[title].categories, self.demands[title].papers ** 0.5))
        ranked = sorted(weights, key=lambda category: (-weights[category], category))
        return (category for category in ranked if is_subject(category.removeprefix(CATEGORY)))
