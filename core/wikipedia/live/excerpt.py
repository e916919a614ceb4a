"""A sample as an encyclopedia, made by the code that reads dumps."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import chain

from ...progress import silent
from ..assemble import assemble
from ..digest import Digest, digest
from ..pages import ENGLISH, Page
from ..provider import Ids
from ..store import Store
from ..tables import COLUMNS, Tables
from .api import Entry
from .sample import Sample


@dataclass(frozen=True, eq=False, repr=False)
class Excerpt(Tables):
    late_definitions: Mapping[str, str] = field(default_factory=dict)
    """By title, for articles whose text is not part of the counts."""

    def definitions(self, pages: Ids) -> list[str]:
        known = zip(self.titles(pages), super().definitions(pages), strict=True)
        return [definition or self.late_definitions.get(title, "") for title, definition in known]


class Compiler:
    """Follows a growing sample. Each page is digested once, as the texts can run to 20 MB."""

    def __init__(self, sample: Sample) -> None:
        self._sample = sample
        self._texts, self._facts, self._guesses = _Shelf(), _Shelf(), _Shelf()

    def excerpt(self, without: Iterable[str] = (), guessing: bool = False) -> Excerpt:
        """With `guessing`, every link that has not been looked up is taken to lead to an article."""
        asked, texts = self._sample.asked, self._sample.texts
        self._texts.add(_page(title, asked[title], text) for title, text in texts.items())
        self._facts.add(_page(title, entry) for title, entry in asked.items())
        # Of equal titles the first counts.
        digests = [digest([_page(title, None) for title in without], ENGLISH)]
        digests += self._texts.digests + self._facts.digests
        if guessing:
            self._guesses.add(map(Page, set(chain(*self._sample.links.values())).difference(asked)))
            digests += self._guesses.digests
        out = Store()
        article_count = assemble(digests, Store(), out, silent)
        return Excerpt(article_count, late_definitions={}, **{name: out.whole(name) for name in COLUMNS})


@dataclass
class _Shelf:
    digests: list[Digest] = field(default_factory=list)
    titles: set[str] = field(default_factory=set)

    def add(self, pages: Iterable[Page]) -> None:
        if new := sorted(page for page in pages if page.title not in self.titles):
            self.digests.append(digest(new, ENGLISH))
            self.titles.update(page.title for page in new)


def _page(title: str, entry: Entry | None, text: str = "") -> Page:
    if entry is None:
        return Page(title, redirect=title)  # a loop, which leads nowhere
    if entry.title != title:
        return Page(title, redirect=entry.title)
    return Page(title, text, "", entry.categories, entry.is_disambiguation, False)
