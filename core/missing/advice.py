"""What a paper is told."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..papers.paper import Paper

TABLE_HEADER = ("id", "paper", "rank", "missing topic", "score", "reason", "sentence", "discussed in", "note")


class Suggestion(NamedTuple):
    title: str
    score: float
    name: str
    """The title, or the name that the user gave the topic."""
    reason: str
    """Such as "7 of the 10 most similar papers discuss it"."""
    discussed_in: tuple[Paper, ...]
    """Papers to read, the most similar first."""
    sentence: str
    """Where the first of them mentions the topic, or "" if it has no text."""
    phrase: str
    """The words of the sentence that mention it."""

    def __repr__(self) -> str:
        return f"Suggestion({self.title!r}, score={self.score}, reason={self.reason!r})"


@dataclass(frozen=True, slots=True)
class Advice:
    paper: Paper
    present: tuple[str, ...]
    """The titles of the topics that it mentions."""
    missing: tuple[Suggestion, ...] = ()
    """Best first."""
    implied: tuple[str, ...] = ()
    """The titles of topics that would have been suggested, but that the text says in other words or implies."""
    note: str = ""
    """Why nothing is suggested."""


def table_rows(advice: Sequence[Advice]) -> Iterator[tuple[object, ...]]:
    """Rows under `TABLE_HEADER`: one for each suggestion, or one that says why a paper has none."""
    for one in advice:
        paper = one.paper.id, one.paper.title
        if not one.missing:
            yield *paper, "", "", "", "", "", "", one.note
        for rank, topic in enumerate(one.missing, 1):
            sources = "; ".join(source.title or source.id for source in topic.discussed_in)
            yield *paper, rank, topic.name, topic.score, topic.reason, topic.sentence, sources, ""
