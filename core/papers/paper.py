"""The document type."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Paper:
    """One paper, in plain text. A paper merged from duplicates has the ids of them all."""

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
    """One of article, review, conference, preprint, book, chapter, thesis and report, or "" if unknown."""
    columns: tuple[tuple[str, str], ...] = ()
    """The headers and cells of its row, where it came from the user's own table."""

    @property
    def id(self) -> str:
        return self.ids[0]

    @property
    def text(self) -> str:
        """What is linked, and what the spans of mentions refer to."""
        return f"{self.title}\n{self.abstract}"
