"""Finding hashes in a sorted array, in a time that does not grow with the array."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..text.tokens import Keys

LAST_KEY = np.array([np.iinfo(np.uint64).max], np.uint64)
"""A sentinel at the end of every table, which stops the linear search."""


class KeyTable(NamedTuple):
    """Hashes are spread evenly, so their leading bits say where in `keys` to start looking."""

    keys: Keys
    buckets: NDArray[np.uint32]

    def find(self, wanted: Keys) -> NDArray[np.intp]:
        """The position of each key, or -1."""
        position = self.buckets.take((wanted >> _shift(len(self.buckets))).view(np.int64)).astype(np.intp)
        found = self.keys.take(position)
        behind = np.flatnonzero(found < wanted)
        while len(behind):
            position[behind] = further = position[behind] + 1
            found[behind] = keys = self.keys.take(further)
            behind = behind[keys < wanted[behind]]
        position[found != wanted] = -1
        return position


def key_table(keys: Keys) -> KeyTable:
    """From sorted, distinct keys that end with `LAST_KEY`."""
    buckets = np.empty(1 << max(len(keys).bit_length() - 1, 1), np.uint32)
    for start in range(0, len(buckets), 1 << 20):
        numbers = np.arange(start, min(start + (1 << 20), len(buckets)), dtype=np.uint64)
        buckets[start : start + len(numbers)] = np.searchsorted(keys, numbers << _shift(len(buckets)))
    return KeyTable(keys, buckets)


def distinct(numbers: NDArray) -> NDArray:
    """As `np.unique`, whose hash table is many times slower than sorting on millions of integers."""
    numbers = np.sort(numbers)
    is_first = np.ones(len(numbers), bool)
    is_first[1:] = numbers[1:] != numbers[:-1]
    return numbers[is_first]


def _shift(bucket_count: int) -> np.uint64:
    return np.uint64(65 - bucket_count.bit_length())
