"""The result of the whole job."""

from dataclasses import dataclass

from .graph.topic_graph import BuildStep, TopicGraph
from .linking.links import Links
from .papers.paper import Paper
from .summary.model import Model
from .summary.summary import Summary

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


@dataclass(frozen=True, eq=False)
class TopicMap:
    """Papers, their links, their topic graph and its nested summaries."""

    papers: tuple[Paper, ...]
    links: Links
    graph: TopicGraph
    summary: Summary
    provenance: Provenance
    steps: tuple[BuildStep, ...] = ()
    model: Model | None = None
    """What grew the summary, and grows it again after an edit."""
