"""One search of one source, page by page. Each page is cached as it comes, so a retry resumes."""

import json
from collections.abc import Container, Iterator
from dataclasses import asdict, dataclass
from typing import Any

import requests

from ...net.cache import DAY, recall, remember
from ...net.client import body, fetch
from ...net.errors import ServiceError, TryAgain
from ...progress import Progress
from ..duplicates import merge_duplicates
from ..notes import text_notes
from ..paper import Paper
from .source import Page, Params, Source


@dataclass(frozen=True)
class Harvest:
    papers: tuple[Paper, ...]
    total: int
    notes: tuple[str, ...]


def harvest(source: Source, phrasing: Params, limit: int, fresh: bool, progress: Progress) -> Harvest:
    """The first `limit` distinct papers, best first."""
    records: dict[str, Paper] = {}
    cursor, total, received = None, 0, 0
    while len(records) < limit or len(merge_duplicates(records.values())) < limit:
        progress(f"Searching {source.label}", min(len(records) / limit, 1))
        params = phrasing | source.paging(cursor, min(limit, source.page_size))
        try:
            page = _page(source, params, records.keys(), received, fresh, progress)
        except ServiceError:
            if len(records) < limit:
                raise
            break  # this page was only to make up for duplicates
        known = len(records)
        records |= {paper.id: paper for paper in page.papers if paper.id not in records}
        total, received = max(total, page.total), received + len(page.papers)
        if page.cursor in (None, cursor) or len(records) == known or received >= total:
            break
        cursor = page.cursor

    papers = merge_duplicates(records.values())[:limit]
    duplicates = sum(len(paper.ids) - 1 for paper in papers)
    notes = [f"Duplicate records merged: {duplicates:,}."] if duplicates else []
    if len(papers) < limit and len(records) < total:
        notes.append(f"Incomplete: {source.label} counts {total:,} hits but sent only {len(records):,}.")
    return Harvest(papers, total, (*notes, *text_notes(papers)))


def _page(
    source: Source, params: Params, known: Container[str], received: int, fresh: bool, progress: Progress
) -> Page:
    service, key = source.service(), json.dumps(params, sort_keys=True)
    if not fresh and (cached := recall(service.url, [key])):
        return _restored(**cached[key])

    def read(response: requests.Response) -> Page:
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


def _restored(papers: list[dict[str, Any]], total: int, cursor: str | None) -> Page:
    tuples: Iterator[dict[str, Any]] = (
        {"ids": tuple(paper["ids"]), "authors": tuple(paper["authors"])} for paper in papers
    )
    return Page(
        tuple(Paper(**paper | fixed) for paper, fixed in zip(papers, tuples, strict=True)), total, cursor
    )
