"""The part of Wikipedia that one job has asked for.

Allowances are counted as if the cache were empty, so what else it holds never changes a result.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import chain, islice

from ..assemble import encyclopedia_of
from ..pages import Page, normal_title
from ..tables import Tables
from ..wikitext import parse
from .api import Api, Entry, batches, is_title


@dataclass
class Sample:
    api: Api
    asked: dict[str, Entry | None] = field(default_factory=dict)
    """By every title that is known to lead to a page, or nowhere."""
    texts: dict[str, str] = field(default_factory=dict)
    links: dict[str, list[str]] = field(default_factory=dict)
    """The titles that each text links to, redirects not resolved."""

    @property
    def entries(self) -> dict[str, Entry]:
        return {entry.title: entry for entry in self.asked.values() if entry}

    def look_up(self, titles: Iterable[str], requests: int) -> None:
        """Learn where the first of the new titles lead."""
        new = {title: 0 for title in titles if title not in self.asked and is_title(title)}
        # Sorted, so that the order of the phrases tells nothing about the text.
        for title, entry in self.api.entries(sorted(_affordable(new, requests))).items():
            self.asked[title] = entry and self.asked.setdefault(entry.title, entry)

    def read(self, titles: Iterable[str], most: int, requests: int) -> None:
        """Fetch the text of the first of the unread pages."""
        entries = self.entries
        unread = islice((title for title in dict.fromkeys(titles) if title not in self.texts), most)
        chosen = _affordable({title: entries[title].size for title in unread}, requests)
        self._keep(self.api.texts(entries[title] for title in chosen))

    def read_leads(self, titles: Iterable[str], requests: int) -> None:
        self._keep(
            self.api.leads(_affordable({title: 0 for title in titles if title not in self.texts}, requests))
        )

    def encyclopedia(self, without: Collection[str] = (), guessing: bool = False) -> Tables:
        """With `guessing`, every link that has not been looked up is taken to lead to an article."""
        pages = [
            Page(title, redirect=entry.title)
            if title != entry.title
            else Page(title, self.texts.get(title, ""), "", entry.categories, entry.is_disambiguation, False)
            for title, entry in sorted(self.asked.items())
            if entry and entry.title not in without
        ]
        if guessing:
            pages += map(Page, sorted(set(chain(*self.links.values())).difference(self.asked)))
        return encyclopedia_of(pages)

    def _keep(self, texts: dict[str, str]) -> None:
        self.texts |= texts
        for title, text in texts.items():
            self.links[title] = [
                target for target in dict.fromkeys(map(normal_title, parse(text).targets)) if target
            ]


def _affordable(sizes: dict[str, int], requests: int) -> list[str]:
    return list(chain.from_iterable(islice(batches(sizes), requests)))
