"""The groups of similar papers that many runs of k-means agree on."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .space import Floats, unit_rows

Sets = NDArray[np.bool_]
"""Shape (sets, papers)."""

GROUP_COUNTS = (4, 5, 6, 7, 8, 10, 12, 14, 16, 18, 20, 24)
RUNS_PER_COUNT = 3
ITERATIONS = 6
MAX_SAMPLE = 2000
MIN_GROUP_SIZE = 3
BORDER = 0.55
"""A paper also joins a group if it is this share as close to the centre as the average member."""
THEME_COUNT = 24
AGREEMENT = 0.4
"""The share of a theme's groups that must hold a paper."""


@dataclass(frozen=True)
class Pool:
    """The groups of all runs, found in a sample of the papers."""

    sample: NDArray[np.intp]
    groups: Sets
    """Shape (groups, sample)."""

    @property
    def weights(self) -> Floats:
        """Large groups matter more, but not in proportion. The weights sum to 1."""
        roots = np.sqrt(self.groups.sum(axis=1, dtype=np.float32))
        return roots / max(roots.sum(), 1)


def cluster(vectors: Floats) -> Pool:
    """Spherical k-means for every k of GROUP_COUNTS. A run with few groups sees only the leading axes."""
    placed = np.flatnonzero(vectors.any(axis=1))
    sample = placed[:: len(placed) // MAX_SAMPLE + 1]
    random, groups = np.random.default_rng(0), [np.zeros((0, len(sample)), bool)]
    for count in GROUP_COUNTS:
        if count * MIN_GROUP_SIZE <= len(sample):
            points = unit_rows(vectors[sample, : max(8, int(1.3 * count))])
            starts = [random.choice(len(points), count, replace=False) for _ in range(RUNS_PER_COUNT)]
            groups.append(_k_means(points, points[np.array(starts)]))
    found = np.vstack(groups)
    return Pool(sample, found[found.sum(axis=1) >= MIN_GROUP_SIZE])


def find_themes(pool: Pool, vectors: Floats) -> Sets:
    """The groups that recur, most telling first, each averaged over its variants and extended to all papers."""
    if not len(pool.groups):
        return np.zeros((0, len(vectors)), bool)
    alike = f1_scores(pool.groups, pool.groups)
    variants = alike[representatives(alike**2, pool.weights, THEME_COUNT)] ** 8
    themes = variants @ pool.groups > AGREEMENT * variants.sum(axis=1, keepdims=True)
    likeness = unit_rows(themes @ vectors[pool.sample]) @ vectors.T
    ranked = -np.sort(-likeness[:, pool.sample], axis=1)
    extended = (likeness >= ranked[np.arange(len(themes)), themes.sum(axis=1) - 1, None]) & (likeness > 0)
    extended[:, pool.sample] = themes
    return extended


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
