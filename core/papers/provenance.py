"""Where the papers of a map came from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Literal, get_args

from ..net.consent import Consent
from .paper import Paper

NO_WIKIPEDIA = "none"
LIVE_WIKIPEDIA = "live Wikipedia"
EXAMPLE_SOURCE = "TopicScope's model-written example"

Sample = Literal["mixed", "best", "recent"]
"""The service's best hits of all years, those of recent years, or half of each."""
SAMPLES: tuple[Sample, ...] = get_args(Sample)


@dataclass(frozen=True)
class SearchOptions:
    """How a search was narrowed, so that it can be run again."""

    service: str | None = None
    """The source that the user named, if any."""
    limit: int = 100
    first_year: int | None = None
    last_year: int | None = None
    sample: Sample = "mixed"
    books: bool = False
    """Whether to take books, chapters and other works that are not papers."""


@dataclass(frozen=True)
class Provenance:
    """Where a map came from."""

    name: str
    query: str = ""
    """In the user's own words."""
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
    hits: int | None = None
    """How many works the service counted for the query."""
    records_found: int | None = None
    """How many records were read or fetched, before duplicates were merged."""
    records_merged: int | None = None
    """How many of those were duplicates of another."""
    records_skipped: int = 0
    """Records that could not be used, such as those with no text. They are not in `records_found`."""
    sent: str = ""
    """The query in the service's own syntax."""
    sampling: str = ""
    """A sentence on how the papers were chosen among the hits, or "" if all were taken."""
    recent_from: int | None = None
    """In a mixed sample, the first of the recent years, which were given extra places."""
    awaits_wikipedia: bool = False
    """Whether the map was made from the papers alone, to be completed once live Wikipedia has answered."""
    look_ups_allowed: bool | None = None
    """The user's answer on sending phrases from these papers to Wikipedia, or None if never asked."""

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> Provenance:
        """The inverse of `asdict`, for any release. What is absent or mistyped takes its default."""
        search = stored.get("search")
        # Searches that were saved before these options existed took the best hits of any kind.
        options = _restored(SearchOptions(sample="best", books=True), search) if search else None
        return replace(_restored(cls("Papers"), stored), search=options)

    @property
    def is_public(self) -> bool:
        return self.search is not None or self.source == EXAMPLE_SOURCE

    def consent(self, papers: Iterable[Paper]) -> Consent:
        """What may be sent about the papers of this map, as far as the user has said."""
        consent = Consent.about(paper.text for paper in papers)
        if self.is_public:
            return consent.answered("wikipedia", True).answered("search", True)
        return consent.answered("wikipedia", self.wikipedia == LIVE_WIKIPEDIA or self.look_ups_allowed)


def _restored[Record: (SearchOptions, Provenance)](defaults: Record, stored: Mapping[str, Any]) -> Record:
    values: dict[str, Any] = {}
    for field in fields(defaults):
        value = stored.get(field.name)
        if field.type == tuple[str, ...]:
            values[field.name] = tuple(map(str, value)) if isinstance(value, list | tuple) else ()
        elif value in SAMPLES if field.type == Sample else isinstance(value, field.type):  # type: ignore[arg-type]
            values[field.name] = value
    return replace(defaults, **values)
