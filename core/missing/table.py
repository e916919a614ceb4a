"""Suggestions as a spreadsheet."""

from collections.abc import Iterator, Sequence

from ..render.escaping import spreadsheet_csv
from .advice import Advice

_HEADER = ("id", "paper", "rank", "missing topic", "score", "because of", "discussed in", "note")


def advice_csv(advice: Sequence[Advice]) -> bytes:
    """A row for each explained suggestion, or one that says why a paper has none."""
    return spreadsheet_csv([_HEADER, *(row for one in advice for row in _rows(one))])


def _rows(advice: Advice) -> Iterator[tuple[object, ...]]:
    paper = advice.paper
    if not advice.missing:
        yield paper.id, paper.title, "", "", "", "", "", advice.note
    for rank, (suggestion, evidence) in enumerate(zip(advice.missing, advice.evidence, strict=True), 1):
        similar = "; ".join(other.title or other.id for other in evidence.similar)
        yield (
            paper.id,
            paper.title,
            rank,
            suggestion.title,
            suggestion.score,
            "; ".join(evidence.because),
            similar,
            "",
        )
