"""Topics by year, and which are rising or fading as a share of the collection."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray
lazy from scipy.special import ndtr

from ..summary.topic_map import TopicMap
from .significance import significant

FEWEST_PAPERS = 10
"""A trend needs this many papers in the topic, and as many outside it."""

Verdict = Literal[
    "rising",
    "fading",
    "no clear change",
    "too few papers",
    "commoner in recent years",
    "commoner in earlier years",
]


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
        is_recent = years >= (topic_map.provenance.recent_from or 0)
        verdicts[testable] = _verdicts(counts[testable], totals, is_recent)
    return Trends(years, totals, counts, tuple(verdicts))


def trend_statistic(
    counts: NDArray[np.integer], totals: NDArray[np.integer], strata: NDArray[np.bool_] | None = None
) -> NDArray[np.float64]:
    """Cochran and Armitage's z for each row, on the ranks of years: one old classic cannot make a trend.

    With `strata`, a year is compared only with those in the same stratum (Mantel's extension).
    """
    strata = np.zeros(len(totals), bool) if strata is None else strata
    score, variance = np.zeros(len(counts)), np.zeros(len(counts))
    for years in (strata == stratum for stratum in np.unique(strata)):
        papers = totals[years]
        ranks = np.cumsum(papers) - papers / 2
        centred = ranks - np.average(ranks, weights=papers)
        share = counts[:, years].sum(axis=1) / papers.sum()
        score += counts[:, years] @ centred
        variance += share * (1 - share) * (papers @ centred**2)
    return np.divide(score, np.sqrt(variance), out=np.zeros_like(score), where=variance > 0)


def _verdicts(
    counts: NDArray[np.integer], totals: NDArray[np.integer], is_recent: NDArray[np.bool_]
) -> NDArray[np.str_]:
    """A mixed sample takes only the very top of the earlier years, and reaches further down in recent ones.

    A difference between those two parts may be one of rank rather than of time, so it is not called a trend.
    """
    tests = [(trend_statistic(counts, totals, is_recent), "rising", "fading")]
    if not is_recent.all() and is_recent.any():
        parts = np.stack([~is_recent, is_recent], axis=1).astype(int)
        between = trend_statistic(counts @ parts, totals @ parts)
        tests.append((between, "commoner in recent years", "commoner in earlier years"))
    p_values = 2 * ndtr(-np.abs([z for z, _, _ in tests]))
    claimed = significant(p_values.ravel()).reshape(p_values.shape)
    return np.select(list(claimed), [np.where(z > 0, up, down) for z, up, down in tests], "no clear change")


def _comparable_papers(topic_map: TopicMap) -> list[int]:
    """Dated papers with abstracts, or those without where they are more.

    A title alone shows fewer topics, and old papers more often lack an abstract: mixing the two kinds
    would make every topic seem to rise.
    """
    dated = [(position, paper) for position, paper in enumerate(topic_map.papers) if paper.year is not None]
    with_abstract = [position for position, paper in dated if paper.abstract]
    return max(with_abstract, [position for position, paper in dated if not paper.abstract], key=len)
