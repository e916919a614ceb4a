"""Which of a search's hits to take.

OpenAlex multiplies relevance by the root of a work's citations, so its best hits are mostly old. By
default, half of the places therefore go to the best hits of recent years.
"""

from dataclasses import dataclass, replace
from datetime import date

from ...net.errors import ServiceError
from ...text.messages import counted
from ..notes import text_notes
from ..paper import Paper
from ..provenance import SearchOptions
lazy from .paging import Hits, Pager

RECENT_YEARS = 4
"""The last year searched, which may have only just begun, and the three before it."""


@dataclass(frozen=True)
class SearchResult:
    papers: tuple[Paper, ...]
    """Best first. In a mixed sample, the recent half follows the other."""
    source: str
    """The label of the service that answered."""
    sent: str
    """The query as that service got it."""
    total: int
    notes: tuple[str, ...] = ()
    sampling: str = ""
    """A sentence on how the papers were chosen among the hits, or "" if all were taken."""
    recent_from: int | None = None
    """In a mixed sample, the first of the recent years."""

    @property
    def hits(self) -> str:
        return f"{len(self.papers):,} of {counted(self.total, 'hit')}"


def first_recent_year(last_year: int | None = None) -> int:
    this_year = date.today().year
    return min(last_year or this_year, this_year) - RECENT_YEARS + 1


def draw_sample(pager: Pager, options: SearchOptions) -> SearchResult:
    since, limit = first_recent_year(options.last_year), options.limit
    has_older_years = (options.first_year or 0) < since
    recent = replace(options, first_year=since) if has_older_years else options
    if options.sample == "recent":
        hits = pager.best(recent, limit)
        return _result(pager, hits, limit, f"Only papers from {recent.first_year} on were searched.")
    if options.sample == "best" or not has_older_years:
        return _result(pager, pager.best(options, limit), limit)

    # A page is already paid for, so the first call takes all that it holds.
    first = pager.best(options, max(limit - limit // 2, min(limit, pager.source.page_size)))
    if first.total <= limit:
        return _result(pager, first if first.received >= first.total else pager.best(options, limit), limit)
    best = first.papers[: limit - limit // 2]
    ids = {id for paper in best for id in paper.ids}
    try:
        mixed = pager.best(recent, limit, [record for record in first.records if record.id in ids])
    except ServiceError as error:
        result = _result(pager, first if len(first.papers) == limit else pager.best(options, limit), limit)
        return replace(result, notes=(f"Recent papers could not be added. {error}", *result.notes))
    added = len(mixed.papers) - len(best)
    if len(mixed.papers) < limit:
        mixed = pager.best(options, limit, mixed.records)
    result = _result(pager, replace(mixed, total=first.total, sent=first.sent), limit)
    if not added:
        return result
    sampling = (
        f"The papers are the {len(mixed.papers) - added:,} that {result.source} ranks highest over all the "
        f"years searched, and the next {added:,} from {since} on."
    )
    return replace(result, sampling=sampling, recent_from=since)


def _result(pager: Pager, hits: Hits, limit: int, scope: str = "") -> SearchResult:
    label, duplicates = pager.source.label, len(hits.records) - len(hits.papers)
    notes = [f"Duplicate records merged: {duplicates:,}."] if duplicates else []
    if len(hits.papers) < limit and hits.received < hits.total:
        notes.append(f"Incomplete: {label} counts {hits.total:,} hits but sent only {hits.received:,}.")
    ranking = f"The papers are the {len(hits.papers):,} that {label} ranks highest."
    sampling = f"{scope} {ranking if len(hits.records) < hits.total else ''}".strip()
    return SearchResult(
        hits.papers, label, hits.sent, hits.total, (*notes, *text_notes(hits.papers)), sampling
    )
