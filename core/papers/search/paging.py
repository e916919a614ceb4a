"""One search of one source, page by page. Each page is cached as it comes, so a retry resumes."""

import json
from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass

import requests

from ...net.cache import DAY, recall, remember
from ...net.client import body, fetch
from ...net.errors import Refused, ServiceError, TryAgain
from ...progress import Progress
from ..duplicates import merge_duplicates
from ..paper import Paper
from ..provenance import SearchOptions
from .query import Query
from .source import Params, ResultPage, Source


@dataclass(frozen=True)
class Hits:
    """The first hits of a search."""

    records: tuple[Paper, ...] = ()
    """As they were sent, duplicates included."""
    papers: tuple[Paper, ...] = ()
    total: int = 0
    """How many the service counts."""
    received: int = 0
    """How many distinct records it sent, wanted or not."""
    sent: str = ""
    """The query in the service's own syntax."""


@dataclass(frozen=True)
class Pager:
    source: Source
    query: Query
    fresh: bool
    progress: Progress

    def best(self, options: SearchOptions, wanted: int, taken: Sequence[Paper] = ()) -> Hits:
        """The records already `taken`, and then the best hits until there are `wanted` distinct papers."""
        *phrasings, last = self.source.phrasings(self.query, options)
        for phrasing in phrasings:
            with suppress(Refused):
                return self._collect(phrasing, options.limit, wanted, taken)
        return self._collect(last, options.limit, wanted, taken)

    def _collect(self, phrasing: Params, limit: int, wanted: int, taken: Sequence[Paper]) -> Hits:
        records, seen = {paper.id: paper for paper in taken}, set[str]()
        cursor, total, received = None, 0, 0
        while len(records) < wanted or len(merge_duplicates(records.values())) < wanted:
            self.progress(f"Searching {self.source.label}", min(len(records) / limit, 1))
            params = phrasing | self.source.paging(cursor, min(limit, self.source.page_size))
            try:
                page = _page(self.source, params, seen, received, self.fresh, self.progress)
            except ServiceError:
                if len(records) < wanted:
                    raise
                break  # this page was only to make up for duplicates
            has_news = not seen.issuperset(paper.id for paper in page.papers)
            seen.update(paper.id for paper in page.papers)
            records |= {paper.id: paper for paper in page.papers if paper.id not in records}
            total, received = max(total, page.total), received + len(page.papers)
            if page.cursor in (None, cursor) or not has_news or received >= total:
                break
            cursor = page.cursor
        papers = merge_duplicates(records.values())[:wanted]
        kept = {id for paper in papers for id in paper.ids}
        sent = " ".join(map(str, phrasing.values()))
        return Hits(tuple(records[id] for id in records if id in kept), papers, total, len(seen), sent)


def _page(
    source: Source, params: Params, known: Container[str], received: int, fresh: bool, progress: Progress
) -> ResultPage:
    service, key = source.service(), json.dumps(params, sort_keys=True)
    if not fresh and (cached := recall(service.url, [key])):
        stored = cached[key]
        return ResultPage(
            tuple(Paper(**paper) for paper in stored["papers"]), stored["total"], stored["cursor"]
        )

    def read(response: requests.Response) -> ResultPage:
        page = source.read_page(body(response))
        # arXiv's false empty pages sometimes claim that there were never any hits.
        if not page.papers and (page.total > received or page.total == 0 < received):
            raise TryAgain("sent an empty page although more papers remain")
        return page

    page = fetch(service, params, read, progress)
    ends_early = page.cursor is None and received + len(page.papers) < page.total
    if not ends_early and any(paper.id not in known for paper in page.papers):
        remember(service.url, {key: asdict(page)}, DAY)
    return page
