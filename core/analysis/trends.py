"""Topics by year, and which are rising or fading as a share of the collection."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr

from ..summary.topic_map import TopicMap
from .significance import significant

FEWEST_PAPERS = 10
"""A trend needs this many papers in the topic, and as many outside it."""

Verdict = Literal["rising", "fading", "no clear change", "too few papers"]


@dataclass(frozen=True)
class Trends:
    years: NDArray[np.integer]
    totals: NDArray[np.integer]
    """The papers counted in each year."""
    counts: NDArray[np.integer]
    """Shape (topics, years)."""
    verdicts: tuple[Verdict, ...]


def topic_trends(topic_map: TopicMap, topics: Sequence[int]) -> Trends:
    """Count the topics' papers by year, and test each share for a steady rise or fall."""
    counted = _comparable_papers(topic_map)
    dates = np.array([topic_map.papers[paper].year for paper in counted], int)
    years, column, totals = np.unique(dates, return_inverse=True, return_counts=True)
    under = topic_map.graph.transitive[list(topics)][:, counted]
    counts = under @ (column[:, None] == np.arange(len(years))).astype(int)

    sizes = counts.sum(axis=1)
    testable = (np.minimum(sizes, len(counted) - sizes) >= FEWEST_PAPERS) & (len(years) > 1)
    verdicts = np.full(len(topics), "too few papers", object)
    if testable.any():
        z = trend_statistic(counts[testable], totals)
        claimed = significant(2 * ndtr(-np.abs(z)))
        verdicts[testable] = np.where(claimed, np.where(z > 0, "rising", "fading"), "no clear change")
    return Trends(years, totals, counts, tuple(verdicts))


def trend_statistic(counts: NDArray[np.integer], totals: NDArray[np.integer]) -> NDArray[np.float64]:
    """Cochran and Armitage's z for each row, on the ranks of years: one old classic cannot make a trend."""
    ranks = np.cumsum(totals) - totals / 2
    centred = ranks - np.average(ranks, weights=totals)
    share = counts.sum(axis=1) / totals.sum()
    return counts @ centred / np.sqrt(share * (1 - share) * (totals @ centred**2))


def _comparable_papers(topic_map: TopicMap) -> list[int]:
    """Dated papers with abstracts, or those without where they are more.

    A title alone shows fewer topics, and old papers more often lack an abstract: mixing the two kinds
    would make every topic seem to rise.
    """
    dated = [(position, paper) for position, paper in enumerate(topic_map.papers) if paper.year is not None]
    with_abstract = [position for position, paper in dated if paper.abstract]
    return max(with_abstract, [position for position, paper in dated if not paper.abstract], key=len)
