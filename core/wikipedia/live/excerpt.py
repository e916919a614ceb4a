"""The part of Wikipedia that one job has asked for, which grows a few requests at a time.

Requests are counted as if the cache were empty, so what else it holds never changes a result.
"""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain, islice

from ..assemble import encyclopedia_of
from ..encyclopedia import COLUMNS, ArrayEncyclopedia
from ..pages import Page, normal_title
from ..provider import Ids
from ..wikitext import Prose, parse
from .api import Api, PageFacts, batches, is_title

_UNKNOWN_SIZE = 10_000
"""The bytes allowed for a page that is read without being looked up first."""


@dataclass
class Excerpt:
    api: Api
    pages: dict[str, PageFacts | None] = field(default_factory=dict)
    """By every title that is known to lead to a page, or nowhere."""
    prose: dict[str, Prose] = field(default_factory=dict)
    """Of the pages that were read."""
    _wikitext: dict[str, str] = field(default_factory=dict)
    _stage: str = ""
    _planned: int = 1
    _spent: int = 0

    def plan(self, stage: str, requests: int) -> None:
        """Say what progress is to be called, and how many requests make up the whole."""
        self._stage, self._planned = stage, requests
        self.api.progress(stage, 0)

    def look_up(self, titles: Iterable[str], requests: int) -> None:
        """Learn where the first of the new titles lead."""
        new = {title: 0 for title in titles if title not in self.pages and is_title(title)}
        # Sorted, so that the order of the phrases tells nothing about the text.
        chosen = sorted(chain.from_iterable(islice(batches(new), requests)))
        for batch in self._counted(batches(dict.fromkeys(chosen, 0))):
            for title, page in self.api.pages(batch).items():
                self.pages[title] = page and self.pages.setdefault(page.title, page)

    def read(self, titles: Iterable[str], requests: int) -> None:
        """Fetch the text of the first of the unread pages."""
        sizes = {
            title: page.size if (page := self.pages.get(title)) else _UNKNOWN_SIZE
            for title in titles
            if title not in self.prose and is_title(title)
        }
        for batch in self._counted(islice(batches(sizes), requests)):
            for title, text in self.api.texts(sorted(batch)).items():
                self._wikitext[title], self.prose[title] = text, parse(text)

    def articles(self, titles: Iterable[str]) -> list[str]:
        """The articles with text that the titles are known to lead to."""
        pages = filter(None, map(self.pages.get, titles))
        return list(
            dict.fromkeys(page.title for page in pages if page.has_text and not page.is_disambiguation)
        )

    def targets(self, title: str) -> list[str]:
        """The articles that a text links to. A link that was not looked up is taken at its word."""
        targets = []
        for target in filter(None, map(normal_title, self.prose[title].targets)):
            if target not in self.pages:
                targets.append(target)
            elif (page := self.pages[target]) and not page.is_disambiguation:
                targets.append(page.title)
        return [target for target in dict.fromkeys(targets) if target != title]

    def most_linked(self) -> list[str]:
        counts = Counter(chain.from_iterable(map(self.targets, self.prose)))
        return sorted(counts, key=lambda title: (-counts[title], title))

    def encyclopedia(self, without: Container[str] = ()) -> ArrayEncyclopedia:
        """Made by the code that reads dumps. So few texts give no anchor statistics: `article_count` is 0."""
        known = [
            self._page(title, page)
            for title, page in self.pages.items()
            if page and page.title not in without
        ]
        listings = [
            Page(title, text, is_disambiguation=True)
            for title, text in self._wikitext.items()
            if title not in self.pages
        ]
        tables = encyclopedia_of(sorted(known + listings, key=lambda page: page.title))
        descriptions = {page.title: page.description for page in self.pages.values() if page}
        return _WithDescriptions(
            0, descriptions=descriptions, **{name: getattr(tables, name) for name in COLUMNS}
        )

    def _page(self, title: str, page: PageFacts) -> Page:
        if page.title != title:
            return Page(title, redirect=page.title)
        return Page(title, self._wikitext.get(title, ""), "", page.categories, page.is_disambiguation, False)

    def _counted(self, requests: Iterable[list[str]]) -> Iterator[list[str]]:
        for batch in requests:
            yield batch
            self._spent += 1
            self.api.progress(self._stage, min(self._spent / self._planned, 1))


@dataclass(frozen=True, eq=False, repr=False)
class _WithDescriptions(ArrayEncyclopedia):
    descriptions: Mapping[str, str]
    """By title. They stand in for the first sentences of the articles that were not read."""

    def definitions(self, pages: Ids) -> list[str]:
        known = zip(self.titles(pages), super().definitions(pages), strict=True)
        return [definition or self.descriptions.get(title, "") for title, definition in known]
