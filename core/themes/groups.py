"""The groups of similar papers that many runs of k-means agree on."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..text.tokens import Keys
from .draws import draws
from .space import Floats, unit_rows

Sets = NDArray[np.bool_]
"""Shape (sets, papers)."""

GROUP_COUNTS = (3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 28)
MIN_RUNS, MAX_RUNS = 3, 8
PAPER_RUNS = 2800
"""Each k gets this many runs divided by the papers. The groups of a small collection vary more, and cost less."""
ITERATIONS = 10
MAX_SAMPLE = 2000
MIN_GROUP_SIZE = 3
BORDER = 0.55
"""A paper also joins a group if it is this share as close to the centre as the average member."""


@dataclass(frozen=True)
class Pool:
    """The groups of all runs, found in a sample of the papers."""

    sample: NDArray[np.intp]
    groups: Sets
    """Shape (groups, sample)."""

    @cached_property
    def weights(self) -> Floats:
        """A group counts for more if it is large, and if other runs found it too. The weights sum to 1."""
        rivals = len(self.groups) // 60 + 1  # about twice the runs for each k
        stability = np.sort(f1_scores(self.groups, self.groups), axis=1)[:, -rivals - 1 : -1].sum(axis=1)
        weights = np.sqrt(self.groups.sum(axis=1, dtype=np.float32)) * stability**3
        return weights / max(weights.sum(), 1e-9)

    def extend(self, sets: Sets, vectors: Floats) -> Sets:
        """Sets of the sample as sets of all papers: each takes those nearest to it, at the same rate."""
        if not len(self.sample):
            return np.zeros((len(sets), len(vectors)), bool)
        likeness = unit_rows(sets @ vectors[self.sample]) @ vectors.T
        ranked = -np.sort(-likeness[:, self.sample], axis=1)
        extended = (likeness >= ranked[np.arange(len(sets)), sets.sum(axis=1) - 1, None]) & (likeness > 0)
        extended[:, self.sample] = sets
        return extended


def cluster(vectors: Floats, keys: Keys) -> Pool:
    """Spherical k-means for every k of GROUP_COUNTS. A run with few groups sees only the leading axes.

    The papers stand in the order of their `keys`, which are hashes, so the first of them are a fair sample.
    """
    sample = np.flatnonzero(vectors.any(axis=1))[:MAX_SAMPLE]
    groups = [np.zeros((0, len(sample)), bool)]
    runs = min(max(PAPER_RUNS // max(len(sample), 1), MIN_RUNS), MAX_RUNS)
    for count in GROUP_COUNTS:
        if count * MIN_GROUP_SIZE <= len(sample):
            points = unit_rows(vectors[sample, : max(8, int(1.3 * count))])
            lots = draws(keys[sample], runs, first=count * MAX_RUNS).T
            starts = np.argpartition(lots, count, axis=1)[:, :count]
            groups.append(_k_means(points, points[starts]))
    found = np.vstack(groups)
    return Pool(sample, found[found.sum(axis=1) >= MIN_GROUP_SIZE])


def representatives(fit: Floats, weights: Floats, count: int) -> list[int]:
    """Rows chosen one by one, each to raise most the weighted sum of every column's best fit so far."""
    chosen: list[int] = []
    gaps = fit.copy()
    for _ in range(min(count, len(fit))):
        gains = gaps @ weights
        gains[chosen] = -1
        chosen.append(int(gains.argmax()))
        np.maximum(gaps - gaps[chosen[-1]], 0, out=gaps)
    return chosen


def f1_scores(first: Sets, second: Sets) -> Floats:
    """The F1 of each of the first sets with each of the second.

    >>> f1_scores(np.array([[True, True, True, False]]), np.array([[True, False, False, False]]))
    array([[0.5]], dtype=float32)
    """
    rows, columns = first.astype(np.float32), second.astype(np.float32)
    return 2 * (rows @ columns.T) / np.maximum(rows.sum(axis=1)[:, None] + columns.sum(axis=1), 1)


def _k_means(points: Floats, centres: Floats) -> Sets:
    """Several runs at once, from centres of shape (runs, groups, axes). Groups overlap at their borders."""
    for _ in range(ITERATIONS):
        likeness = centres @ points.T
        nearest = likeness == likeness.max(axis=1, keepdims=True)
        centres = unit_rows(nearest.astype(np.float32) @ points)
    likeness = centres @ points.T
    usual = (likeness * nearest).sum(axis=2, keepdims=True) / np.maximum(
        nearest.sum(axis=2, keepdims=True), 1
    )
    return (nearest | (likeness > BORDER * usual)).reshape(-1, len(points))
