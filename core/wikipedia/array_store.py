"""Arrays that grow piece by piece, in memory or on disk, and sorting more rows than memory holds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

ROWS_IN_MEMORY = 4_000_000


class ArrayStore:
    """Named arrays in memory."""

    def __init__(self) -> None:
        self._pieces: dict[str, list[NDArray]] = defaultdict(list)

    def append(self, name: str, piece: NDArray) -> None:
        self._pieces[name].append(piece)

    def size(self, name: str) -> int:
        return sum(map(len, self._pieces[name]))

    def pieces(self, name: str) -> Iterator[NDArray]:
        """The pieces as they were appended."""
        return iter(self._pieces[name])

    def whole(self, name: str) -> NDArray:
        return np.concatenate(self._pieces[name])

    def drop(self, name: str) -> None:
        del self._pieces[name]

    def drain(self, name: str) -> Iterator[NDArray]:
        """The pieces, after which the array is dropped."""
        yield from self.pieces(name)
        self.drop(name)

    def take(self, name: str) -> NDArray:
        """The whole array, which is then dropped."""
        whole = self.whole(name)
        self.drop(name)
        return whole


class DiskArrayStore(ArrayStore):
    """Named arrays in a folder, each as the bare bytes of one file."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._shapes: dict[str, list[tuple[np.dtype, int]]] = defaultdict(list)

    def append(self, name: str, piece: NDArray) -> None:
        with (self._folder / name).open("ab") as file:
            file.write(np.ascontiguousarray(piece).view(np.uint8).data)
        self._shapes[name].append((piece.dtype, len(piece)))

    def size(self, name: str) -> int:
        return sum(length for _, length in self._shapes[name])

    def pieces(self, name: str) -> Iterator[NDArray]:
        with (self._folder / name).open("rb") as file:
            for dtype, length in self._shapes[name]:
                yield np.fromfile(file, dtype, length)

    def whole(self, name: str) -> NDArray:
        return np.fromfile(self._folder / name, self.dtype(name))

    def dtype(self, name: str) -> np.dtype:
        return self._shapes[name][0][0]

    def drop(self, name: str) -> None:
        (self._folder / name).unlink()
        del self._shapes[name]


class Partitions:
    """The first pass of an external sort: rows are split by key into parts that each fit in memory."""

    def __init__(self, store: ArrayStore, name: str, count: int, dtype: np.dtype) -> None:
        self._store = store
        self._names = [f"{name}-{number}" for number in range(count)]
        self._waiting = [np.zeros(0, dtype)]
        self._places = [np.zeros(0, np.uint16)]
        self._size = 0

    def add(self, rows: NDArray, places: NDArray[np.integer]) -> None:
        """Add each row to the partition whose number `places` gives."""
        self._waiting.append(rows)
        self._places.append(places.astype(np.uint16))
        self._size += len(rows)
        if self._size > ROWS_IN_MEMORY // 2:
            self.flush()

    def flush(self) -> None:
        places = np.concatenate(self._places)
        rows = np.concatenate(self._waiting).take(np.argsort(places, kind="stable"))
        borders = np.cumsum(np.bincount(places, minlength=len(self._names)))
        for name, piece in zip(self._names, np.split(rows, borders[:-1]), strict=True):
            self._store.append(name, piece)
        del self._waiting[1:], self._places[1:]
        self._size = 0

    def __len__(self) -> int:
        return len(self._names)

    def drain(self) -> Iterable[NDArray]:
        self.flush()
        return map(self._store.take, self._names)


def partition_count(rows: int) -> int:
    return rows // ROWS_IN_MEMORY + 1
