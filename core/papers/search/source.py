"""What a search service has to offer."""

from collections.abc import Callable
from dataclasses import dataclass

from ...net.service import Service
from ..paper import Paper
from ..provenance import SearchOptions
from .query import Query

Params = dict[str, str | int]


@dataclass(frozen=True)
class ResultPage:
    papers: tuple[Paper, ...]
    total: int
    cursor: str | None
    """Where the next page starts, or None after the last."""


@dataclass(frozen=True)
class Source:
    label: str
    credit: str
    """For exports."""
    service: Callable[[], Service]
    phrasings: Callable[[Query, SearchOptions], list[Params]]
    """The parameters that say what to look for: the best way first, then any to try if it is refused."""
    paging: Callable[[str | None, int], Params]
    """The other parameters, from the cursor (None at the start) and the size of a page."""
    read_page: Callable[[bytes], ResultPage]
    page_size: int
