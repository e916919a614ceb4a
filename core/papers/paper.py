"""One paper, as every reader and search service gives it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from itertools import chain
from numbers import Number
from typing import Any

from ..errors import TopicScopeError

WORK_TYPES = ("article", "review", "conference", "preprint", "book", "chapter", "thesis", "report")
SHOWN_FIELDS = (
    "id", "title", "abstract", "year", "authors", "venue", "doi", "url", "citations", "work_type", "retracted",
)  # fmt: skip
"""The fields that a table or a JSON record of papers shows."""


@dataclass(frozen=True, slots=True)
class Paper:
    """One paper, in plain text. A paper merged from duplicates has the ids of them all.

    Values are converted where their meaning is plain, and refused otherwise, so every paper can be saved.

    >>> paper = Paper("p17", "Bees", float("nan"), "2019")
    >>> paper.ids, paper.abstract, paper.year
    (('p17',), '', 2019)
    """

    ids: tuple[str, ...]
    title: str = ""
    abstract: str = ""
    year: int | None = None
    authors: tuple[str, ...] = ()
    venue: str = ""
    doi: str = ""
    url: str = ""
    open_access_url: str = ""
    citations: int | None = None
    retracted: bool = False
    topics: tuple[str, ...] | None = None
    """Article titles, for a record that came already linked."""
    work_type: str = ""
    """One of WORK_TYPES, or "" if unknown."""
    columns: tuple[tuple[str, str], ...] = ()
    """The headers and cells of its row, where it came from the user's own table."""

    def __post_init__(self) -> None:
        if self._is_normal():
            return
        for name, (convert, expected) in _CONVERSIONS.items():
            value = getattr(self, name)
            try:
                object.__setattr__(self, name, convert(None if is_missing(value) else value))
            except TypeError, ValueError, OverflowError:
                raise TopicScopeError(f"A paper's {name} must be {expected}, not {value!r:.60}.") from None

    def _is_normal(self) -> bool:
        """A quick test, since collections make papers by the ten thousand."""
        topics = () if self.topics is None else self.topics
        return (
            type(self.ids) is type(self.authors) is type(topics) is type(self.columns) is tuple
            and type(self.title) is type(self.abstract) is type(self.venue) is type(self.doi) is str
            and type(self.url) is type(self.open_access_url) is type(self.work_type) is str
            and (self.year is None or type(self.year) is int)
            and (self.citations is None or type(self.citations) is int)
            and type(self.retracted) is bool
            and set(map(type, self.ids + self.authors + topics)) <= {str}
            and (not self.columns or _are_pairs_of_strings(self.columns))
        )

    @property
    def id(self) -> str:
        return self.ids[0]

    @property
    def text(self) -> str:
        """What is linked, and what the spans of mentions refer to."""
        return f"{self.title}\n{self.abstract}"


def is_missing(value: object) -> bool:
    """Whether a value is None, NaN, or one of pandas' marks for a gap."""
    return (
        value is None
        or type(value).__name__ in ("NAType", "NaTType")
        or (isinstance(value, Number) and value != value)
    )


def _are_pairs_of_strings(pairs: tuple[Any, ...]) -> bool:
    return set(map(type, pairs)) == {tuple} and set(map(type, chain.from_iterable(pairs))) == {str}


def _text(value: Any) -> str:
    if value is not None and not isinstance(value, str | Number):
        raise TypeError
    return "" if value is None else f"{value:.15g}" if isinstance(value, float) else str(value)


def _texts(value: Any) -> tuple[str, ...]:
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        return () if value is None else (_text(value),)
    return tuple(map(_text, value))


def _whole_number(value: Any) -> int | None:
    if value is None or (isinstance(value, str) and not value.strip()):
        return None
    if isinstance(value, bool) or float(value) % 1:
        raise ValueError
    return int(float(value))


def _flag(value: Any) -> bool:
    if value not in (None, True, False):
        raise ValueError
    return bool(value)


def _cells(value: Any) -> tuple[tuple[str, str], ...]:
    pairs = value.items() if isinstance(value, Mapping) else value or ()
    return tuple((str(header), "" if is_missing(cell) else str(cell)) for header, cell in pairs)


_CONVERSIONS: dict[str, tuple[Callable[[Any], object], str]] = {
    **dict.fromkeys(("ids", "authors"), (_texts, "a string or several")),
    **dict.fromkeys(
        ("title", "abstract", "venue", "doi", "url", "open_access_url", "work_type"), (_text, "a string")
    ),
    "year": (
        lambda year: year.year if isinstance(year, date) else _whole_number(year),
        "a whole number or None",
    ),
    "citations": (_whole_number, "a whole number or None"),
    "retracted": (_flag, "True or False"),
    "topics": (lambda titles: None if titles is None else _texts(titles), "a list of titles or None"),
    "columns": (_cells, "pairs of a header and a cell"),
}
