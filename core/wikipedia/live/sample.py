"""The part of Wikipedia that one job has asked for.

Allowances are counted as if the cache were empty, so what else it holds never changes a result.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain, islice

from ..pages import normal_title
from ..wikitext import parse
from .api import Api, Entry, batches, is_title

_OPENING_SIZE = 600


@dataclass
class Sample:
    api: Api
    spent: int = 0
    """Requests, not counting the further parts of long replies."""
    asked: dict[str, Entry | None] = field(default_factory=dict)
    """By every title that is known to lead to a page, or nowhere."""
    texts: dict[str, str] = field(default_factory=dict)
    openings: dict[str, str] = field(default_factory=dict)
    """How the prose of each text begins."""
    links: dict[str, list[str]] = field(default_factory=dict)
    """The titles that each text links to, redirects not resolved."""

    @property
    def entries(self) -> dict[str, Entry]:
        return {entry.title: entry for entry in self.asked.values() if entry}

    def look_up(self, titles: Iterable[str], requests: int) -> None:
        """Learn where the first of the new titles lead."""
        new = {title: 0 for title in titles if title not in self.asked and is_title(title)}
        # Sorted, so that the order of the phrases tells nothing about the text.
        for title, entry in self.api.entries(sorted(self._affordable(new, requests))).items():
            self.asked[title] = entry and self.asked.setdefault(entry.title, entry)

    def read(self, titles: Iterable[str], requests: int) -> None:
        """Fetch the text of the first of the unread pages."""
        entries = self.entries
        unread = {title: entries[title].size for title in titles if title not in self.texts}
        self._keep(self.api.texts(entries[title] for title in self._affordable(unread, requests)))

    def read_leads(self, titles: Iterable[str], requests: int) -> None:
        """As `read`, but only up to the first heading, so that 50 fit in a request."""
        unread = {title: 0 for title in titles if title not in self.texts}
        self._keep(self.api.leads(self._affordable(unread, requests)))

    def articles(self, titles: Iterable[str]) -> list[str]:
        """The articles with text that the titles are known to lead to."""
        entries = filter(None, map(self.asked.get, titles))
        return [entry.title for entry in entries if entry.is_readable and not entry.is_disambiguation]

    def targets(self, title: str) -> list[str]:
        """The articles that a text links to. A link that was not looked up is taken at its word."""
        targets = []
        for target in self.links[title]:
            if target not in self.asked:
                targets.append(target)
            elif (entry := self.asked[target]) and not entry.is_disambiguation:
                targets.append(entry.title)
        return list(dict.fromkeys(targets))

    def most_linked(self) -> list[str]:
        counts = Counter(chain.from_iterable(map(self.targets, self.links)))
        return sorted(counts, key=lambda title: (-counts[title], title))

    def _keep(self, texts: dict[str, str]) -> None:
        self.texts |= texts
        for title, text in texts.items():
            prose = parse(text)
            self.openings[title] = prose.text[:_OPENING_SIZE]
            self.links[title] = list(filter(None, dict.fromkeys(map(normal_title, prose.targets))))

    def _affordable(self, sizes: dict[str, int], requests: int) -> list[str]:
        chosen = list(islice(batches(sizes), max(requests, 0)))
        self.spent += len(chosen)
        return list(chain.from_iterable(chosen))
