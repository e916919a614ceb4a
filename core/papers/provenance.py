"""Where the papers of a map came from."""

from dataclasses import dataclass

NO_WIKIPEDIA = "none"


@dataclass(frozen=True)
class SearchOptions:
    """How a search was narrowed, so that it can be run again."""

    service: str | None = None
    """The source that the user named, if any."""
    limit: int = 100
    first_year: int | None = None
    last_year: int | None = None


@dataclass(frozen=True)
class Provenance:
    """Where a map came from."""

    name: str
    query: str = ""
    source: str = ""
    """The search service, or the names of the files."""
    date: str = ""
    wikipedia: str = NO_WIKIPEDIA
    """The provider's name."""
    model: str = ""
    report: tuple[str, ...] = ()
    """What was read or found: a summary first, then the details."""
    notes: tuple[str, ...] = ()
    """What may have spoilt the map."""
    search: SearchOptions | None = None
    """Set where the papers came from a search, and so are public."""
