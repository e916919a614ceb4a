"""Which papers are most like a paper, and what a paper has in common with a topic."""

import numpy as np
from numpy.typing import NDArray

from ..themes.space import PaperSpace
from .reading_order import Positions

_MAX_CELLS = 4_000_000
"""Of a table of likenesses at one time: 16 MB."""


def most_similar(
    space: PaperSpace, papers: Positions, count: int, among: Positions | None = None
) -> list[list[int]]:
    """For each paper, up to `count` others that are more like it than the average paper is, closest first."""
    candidates = space if among is None else space.of(among)
    positions = np.arange(len(space.vectors)) if among is None else among
    if not len(papers) or not len(positions):
        return [[] for _ in papers]
    found: list[list[int]] = []
    count, step = min(count, len(positions)), _MAX_CELLS // len(positions) + 1
    for start in range(0, len(papers), step):
        batch = papers[start : start + step]
        likeness = np.where(batch[:, None] == positions, 0, candidates.likeness(space.of(batch)))
        for row, best in zip(likeness, np.argpartition(-likeness, count - 1)[:, :count], strict=True):
            best = best[np.argsort(-row[best])]
            found.append(positions[best[row[best] > 0]].tolist())
    return found


def shared_terms(
    space: PaperSpace, papers: Positions, typical: NDArray[np.floating], count: int = 4
) -> list[list[str]]:
    """For each paper, its terms that are most typical of a topic, with no word twice."""
    rows = space.of(papers).weights
    # Squared, or a rare term that only this paper brings to the topic would lead.
    products = rows.data * typical[rows.indices] ** 2
    found = []
    for start, end in zip(rows.indptr, rows.indptr[1:], strict=False):
        best = start + np.argsort(-products[start:end])[: 3 * count]
        terms = [space.terms[term] for term in rows.indices[best[products[best] > 0]].tolist()]
        found.append(_without_repeats(terms)[:count])
    return found


def _without_repeats(terms: list[str]) -> list[str]:
    """A pair of words takes the place of the single words in it."""
    kept: list[str] = []
    for term in terms:
        term = next((pair for pair in terms if " " in pair and term in pair.split()), term)
        if not any(set(term.split()) & set(earlier.split()) for earlier in kept):
            kept.append(term)
    return kept
