"""Suggestions as a spreadsheet."""

from collections.abc import Iterator, Sequence

from ..render.escaping import spreadsheet_csv
from .advisor import Advice, Advisor

_HEADER = ("id", "paper", "rank", "missing topic", "score", "because of", "discussed in", "note")


def advice_csv(advisor: Advisor, advice: Sequence[Advice]) -> bytes:
    """A row for each suggestion, or one that says why a paper has none."""
    return spreadsheet_csv([_HEADER, *(row for one in advice for row in _rows(advisor, one))])


def _rows(advisor: Advisor, advice: Advice) -> Iterator[tuple[object, ...]]:
    paper = advice.paper
    if not advice.missing:
        yield paper.id, paper.title, "", "", "", "", "", advice.note
    for rank, (suggestion, evidence) in enumerate(
        zip(advice.missing, advisor.evidence(advice), strict=True), 1
    ):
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
