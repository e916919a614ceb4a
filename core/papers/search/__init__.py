"""Searching for papers. Importing this does not import `requests`; searching does."""

from dataclasses import dataclass, replace

from ...errors import TopicScopeError
from ...net.errors import NoConnection, Refused, ServiceError
from ...progress import Progress, silent
from ..paper import Paper
from .arxiv import ARXIV
from .europepmc import EUROPEPMC
from .openalex import OPENALEX
from .query import Query, Years, parse_query
from .source import Source

SOURCES = {"openalex": OPENALEX, "arxiv": ARXIV, "europepmc": EUROPEPMC}
"""In the order in which they are tried."""
MAX_RESULTS = 2000


@dataclass(frozen=True)
class SearchResult:
    papers: tuple[Paper, ...]
    """Best first."""
    source: str
    """The label of the service that answered."""
    sent: str
    """The query as that service got it."""
    total: int
    notes: tuple[str, ...] = ()

    @property
    def hits(self) -> str:
        return f"{len(self.papers):,} of {self.total:,} {'hit' if self.total == 1 else 'hits'}"


def search(
    query: str,
    source: str | None = None,
    limit: int = 100,
    years: Years = (None, None),
    progress: Progress = silent,
    fresh: bool = False,
) -> SearchResult:
    """The best `limit` papers that have an abstract, from the first to the last of `years`.

    With no `source`, a service that fails gives way to the next. `fresh` bypasses the cache.
    """
    _check(limit, years)
    parsed = parse_query(query)
    failures: list[ServiceError] = []

    def report(stage: str, done: float | None) -> None:
        progress(f"{failures[-1]} {stage}" if failures else stage, done)

    for candidate in [source_named(source)] if source else SOURCES.values():
        try:
            result = _search_one(candidate, parsed, limit, years, fresh, report)
        except ServiceError as error:
            failures.append(error)
            continue
        if result.papers:
            switch = [*map(str, failures), f"These papers come from {result.source} instead."]
            return replace(result, notes=(" ".join(switch), *result.notes)) if failures else result
        nothing = f"{result.source} has no papers for {result.sent}."
        if not failures:
            raise TopicScopeError(f"{nothing} Try fewer or broader words, or more years.")
        failures.append(ServiceError(nothing))
    raise _combined(failures)


def source_named(name: str) -> Source:
    """A source by its name or its label."""
    try:
        return SOURCES["".join(filter(str.isalpha, name.lower()))]
    except KeyError:
        raise TopicScopeError(f"There is no source “{name}”. Choose from {', '.join(SOURCES)}.") from None


def _check(limit: int, years: Years) -> None:
    if not 1 <= limit <= MAX_RESULTS:
        raise TopicScopeError(f"A search gives from 1 to {MAX_RESULTS:,} papers, not {limit:,}.")
    given = [year for year in years if year is not None]
    if given != sorted(given) or not all(1000 <= year <= 2999 for year in given):
        raise TopicScopeError("Give the years with four digits, the earlier one first.")


def _search_one(
    source: Source, query: Query, limit: int, years: Years, fresh: bool, progress: Progress
) -> SearchResult:
    from .paging import harvest

    phrasings = source.phrasings(query, years)
    while True:
        phrasing = phrasings.pop(0)
        try:
            found = harvest(source, phrasing, limit, fresh, progress)
        except Refused:
            if not phrasings:
                raise
        else:
            sent = " ".join(map(str, phrasing.values()))
            return SearchResult(found.papers, source.label, sent, found.total, found.notes)


def _combined(failures: list[ServiceError]) -> ServiceError:
    if len(failures) == 1:
        return failures[0]
    if all(isinstance(failure, NoConnection) for failure in failures):
        return NoConnection(
            f"{failures[0]} No other search service answers either. "
            "Your own files, saved collections and the example work without a network."
        )
    return ServiceError(" ".join(map(str, failures)))
