"""Grouping equal integers, which linking does dozens of times for each collection."""

import numpy as np
from numpy.typing import NDArray

_DENSE = 8


def group(values: NDArray[np.integer]) -> tuple[NDArray, NDArray[np.intp]]:
    """As `np.unique(values, return_inverse=True)` for values from 0 up, in a fraction of its time.

    >>> [part.tolist() for part in group(np.array([7, 2, 7]))]
    [[2, 7], [1, 0, 1]]
    """
    size = int(values.max(initial=0)) + 1
    if size <= _DENSE * len(values) and values.dtype != np.uint64:
        number = np.zeros(size, np.intp)
        number[values] = 1
        distinct = number.nonzero()[0]
        number[distinct] = np.arange(len(distinct))
        return distinct, number.take(values)
    order, ordered = _sorted(values, size)
    starts, counts = _runs(ordered)
    inverse = np.empty(len(values), np.intp)
    inverse[order] = np.arange(len(starts)).repeat(counts)
    return ordered[starts], inverse


def tally(values: NDArray[np.integer]) -> tuple[NDArray, NDArray[np.intp]]:
    """As `np.unique(values, return_counts=True)`."""
    ordered = np.sort(values)
    starts, counts = _runs(ordered)
    return ordered[starts], counts


def _sorted(values: NDArray[np.integer], size: int) -> tuple[NDArray[np.intp], NDArray]:
    """Sorting is several times quicker than `argsort`, so each value carries its row in its lowest bits."""
    bits = len(values).bit_length()
    dropped = max(size.bit_length() + bits - 64, 0)
    packed = values.astype(np.uint64)
    packed >>= dropped
    packed <<= bits
    packed |= np.arange(len(values), dtype=np.uint64)
    packed.sort()
    packed &= (1 << bits) - 1
    order = packed.view(np.int64)
    ordered = values.take(order)
    if dropped and (ordered[1:] < ordered[:-1]).any():  # some differ only in the bits that made room
        order = order[ordered.argsort(kind="stable")]
        ordered = values.take(order)
    return order, ordered


def _runs(ordered: NDArray[np.integer]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where each run of equal values starts, and its length."""
    is_border = np.ones(len(ordered) + 1, bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_border[1:-1])
    borders = is_border.nonzero()[0]
    return borders[:-1], borders[1:] - borders[:-1]
