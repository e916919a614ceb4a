"""Searching for papers. Importing this does not import `requests`; searching does."""

from dataclasses import replace

from ...errors import TopicScopeError
from ...net.errors import NoConnection, ServiceError
from ...progress import Progress, silent
from ..provenance import SAMPLES, Sample, SearchOptions
from .arxiv import ARXIV
from .europepmc import EUROPEPMC
from .openalex import OPENALEX
from .query import parse_query
from .sampling import SearchResult, draw_sample
from .source import Source
lazy from .paging import Pager

SOURCES = {"openalex": OPENALEX, "arxiv": ARXIV, "europepmc": EUROPEPMC}
"""In the order in which they are tried."""
MAX_RESULTS = 2000


def search(
    query: str,
    source: str | None = None,
    limit: int = 100,
    years: tuple[int | None, int | None] = (None, None),
    progress: Progress = silent,
    fresh: bool = False,
    *,
    sample: Sample = SearchOptions.sample,
    books: bool = False,
) -> SearchResult:
    """Up to `limit` papers that have an abstract, from the first to the last of `years`.

    `sample` takes the "best" hits of all years, the best "recent" ones, or half of each ("mixed").
    With no `source`, a service that fails gives way to the others. `fresh` bypasses the cache.
    """

    options = SearchOptions(source, limit, *years, sample, books)
    _check(options)
    parsed = parse_query(query)
    failures: list[ServiceError] = []
    results: list[SearchResult] = []

    def report(stage: str, done: float | None) -> None:
        progress(f"{failures[-1]} {stage}" if failures else stage, done)

    for candidate in [source_named(source)] if source else SOURCES.values():
        try:
            results.append(draw_sample(Pager(candidate, parsed, fresh, report), options))
        except ServiceError as error:
            failures.append(error)
            continue
        # The fallbacks each cover some fields only, so few hits in one say nothing about the next.
        if not failures or len(results[-1].papers) == limit:
            break

    best = max(results, key=lambda result: len(result.papers), default=None)
    if best and best.papers:
        switch = " ".join([*map(str, failures), f"These papers come from {best.source} instead."])
        return replace(best, notes=(switch, *best.notes)) if failures else best
    nothing = [f"{result.source} has no papers for “{query.strip()}”." for result in results]
    if not failures:
        raise TopicScopeError(f"{nothing[0]} Try fewer or broader words, or more years.")
    raise _combined([*failures, *map(ServiceError, nothing)])


def source_named(name: str) -> Source:
    """A source by its name or its label."""
    try:
        return SOURCES["".join(filter(str.isalpha, name.lower()))]
    except KeyError:
        raise TopicScopeError(f"There is no source “{name}”. Choose from {', '.join(SOURCES)}.") from None


def _check(options: SearchOptions) -> None:
    if not 1 <= options.limit <= MAX_RESULTS:
        raise TopicScopeError(f"A search gives from 1 to {MAX_RESULTS:,} papers, not {options.limit:,}.")
    given = [year for year in (options.first_year, options.last_year) if year is not None]
    if given != sorted(given) or not all(1000 <= year <= 2999 for year in given):
        raise TopicScopeError("Give the years with four digits, the earlier one first.")
    if options.sample not in SAMPLES:
        raise TopicScopeError(f"There is no sample “{options.sample}”. Choose from {', '.join(SAMPLES)}.")


def _combined(failures: list[ServiceError]) -> ServiceError:
    if len(failures) == 1:
        return failures[0]
    if all(isinstance(failure, NoConnection) for failure in failures):
        return NoConnection(
            f"{failures[0]} No other search service answers either. "
            "Your own files, saved collections and the example work without a network."
        )
    return ServiceError(" ".join(map(str, failures)))
