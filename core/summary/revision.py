"""How a map differs from the collection as it was built."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..text.messages import counted


@dataclass(frozen=True)
class Revision:
    """What a user's edits and view did to a map. Topics go by title."""

    collection_size: int = 0
    """The number of papers before any exclusion or filter; 0 for a map as built."""
    excluded: int = 0
    """How many of those the user excluded."""
    years: tuple[int, int] | None = None
    opened: tuple[str, ...] = ()
    """The names of the topics opened as their own map, each inside the one before."""
    hidden: frozenset[str] = frozenset()
    """Every title of the hidden topics, merged ones too."""
    pinned: frozenset[str] = frozenset()
    scheme: Mapping[str, str] = field(default_factory=dict)
    """The user's own topics in order, each with its Boolean search or ""."""
    unapplied: frozenset[int] = frozenset()
    """The positions of the edits that had no effect, as the map lacks their topics."""

    def statement(self, paper_count: int) -> str:
        """Which part of the collection a map of `paper_count` papers shows, or "" if it shows it all.

        >>> Revision(150, excluded=3, years=(2015, 2020), opened=("Bees",)).statement(40)
        'Shows 40 of 150 papers: only those under “Bees”, only those from 2015 to 2020, 3 excluded.'
        """
        limits = []
        if self.opened:
            limits.append("only those under " + " and ".join(f"“{name}”" for name in self.opened))
        if self.years:
            first, last = self.years
            limits.append(f"only those from {first}" + (f" to {last}" if last != first else ""))
        if self.excluded:
            limits.append(f"{self.excluded:,} excluded")
        if not limits:
            return ""
        return f"Shows {paper_count:,} of {counted(self.collection_size)}: {', '.join(limits)}."
