"""Articles that share only a name with a collection's phrase, as the electrical Transformer does.

A whole dump tells them by their many links from other fields. An excerpt has only the field's own links.
"""

from collections.abc import Mapping

from ...graph.titles import lemmas
from ...linking.vocabulary import Kind, kind_of
from ..pages import CATEGORY
from .api import Entry
from .demand import Collection, Demand
from .sample import Sample

_LEAST_FAMILIARITY = 0.15


def untied_articles(collection: Collection, sample: Sample, demands: Mapping[str, Demand]) -> set[str]:
    """Those that nothing of the field links to or is filed with."""
    wanted = [entry for title, entry in sample.entries.items() if title in demands]
    shelves = {
        category
        for entry in wanted
        if demands[entry.title].in_links > 1 and _familiarity(collection, entry, "") >= _LEAST_FAMILIARITY
        for category in entry.categories
    }
    return {
        entry.title
        for entry in wanted
        if demands[entry.title].in_links <= (0 if demands[entry.title].is_term else 1)
        and shelves.isdisjoint(entry.categories)
    }


def find_namesakes(collection: Collection, sample: Sample, untied: set[str]) -> set[str]:
    """The untied articles that are described in words which the papers do not use."""
    entries = sample.entries
    return {
        title
        for title in untied
        if _familiarity(collection, entries[title], sample.openings.get(title, "")) < _LEAST_FAMILIARITY
    }


def _familiarity(collection: Collection, entry: Entry, opening: str) -> float:
    """Of the words that describe an article, other than its title's. With too few, it is not doubted."""
    names = (category.removeprefix(CATEGORY) for category in entry.categories)
    words = set(lemmas(" ".join([opening, entry.description, *names]))) - set(lemmas(entry.title))
    words = {word for word in words if kind_of(word) >= Kind.GENERAL}
    return collection.familiarity(words) if len(words) > 1 else 1
