"""From digests of pages to the tables of an encyclopedia, by the same steps in memory and on disk."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ..progress import Progress, silent
from .digest import Digest, digest
from .key_table import distinct
from .names import Names, name_pages
from .pages import ENGLISH, Page
from .senses import SenseCounter, count_occurrences
from .store import Partitions, Store, partition_count
from .tables import COLUMNS, LINK, Tables


def encyclopedia_of(pages: Iterable[Page]) -> Tables:
    """An encyclopedia in memory, for up to some thousands of articles. Of equal titles the first counts."""
    out = Store()
    article_count = assemble([digest(list(pages), ENGLISH)], Store(), out, silent)
    return Tables(article_count, **{name: out.whole(name) for name in COLUMNS})


def assemble(digests: Iterable[Digest], scratch: Store, out: Store, progress: Progress) -> int:
    """Write every column of `Tables` to `out`, and return how many articles have text."""
    for batch in digests:
        for name, piece in batch._asdict().items():
            scratch.append(name, piece)
    progress("Resolving titles", None)
    names = name_pages(scratch, out)
    _write_categories(scratch, out, names)
    senses = SenseCounter(scratch)
    _write_links(scratch, out, names, senses, progress)
    senses.write(out, progress)
    return count_occurrences(scratch, out, names, progress)


class _Relation:
    """Pairs of pages, gathered in any order and written as sorted rows without repeats."""

    def __init__(self, scratch: Store, name: str, most_pairs: int, page_count: int) -> None:
        self._name, self._page_count = name, page_count
        self._pairs = Partitions(scratch, name, partition_count(most_pairs), np.dtype(np.int64))

    def add(self, rows: NDArray[np.int32], columns: NDArray[np.int32]) -> None:
        real = (rows >= 0) & (columns >= 0) & (rows != columns)
        row = rows[real].astype(np.int64)
        self._pairs.add(row << 32 | columns[real], row * len(self._pairs) // max(self._page_count, 1))

    def write(self, out: Store) -> None:
        sizes = np.zeros(self._page_count + 1, np.int64)
        for pairs in map(distinct, self._pairs.drain()):
            rows, counts = np.unique(pairs >> 32, return_counts=True)
            sizes[rows + 1] = counts
            out.append(f"{self._name}_pages", pairs.astype(np.int32))
        out.append(f"{self._name}_starts", np.cumsum(sizes).astype(np.uint32))


def _write_categories(scratch: Store, out: Store, names: Names) -> None:
    parents = _Relation(scratch, "parent", scratch.size("memberships"), len(names.is_category))
    for start, members in zip(names.batch_starts, scratch.drain("memberships"), strict=True):
        parents.add(names.row_id[start + members["page"]], names.resolve(members["target"], categories=True))
    parents.write(out)


def _write_links(scratch: Store, out: Store, names: Names, senses: SenseCounter, progress: Progress) -> None:
    """Also tell `senses` where each anchor leads."""
    outward, inward = (
        _Relation(scratch, name, scratch.size("anchors"), len(names.is_category)) for name in ("out", "in")
    )
    for start, anchors in zip(names.batch_starts, scratch.drain("anchors"), strict=True):
        progress("Resolving links", start / max(len(names.row_id), 1))
        anchors = anchors.compress(names.row_counts[start + anchors["page"]])
        target = names.resolve(np.ascontiguousarray(anchors["target"]), categories=False)
        source = np.where(anchors["reason"] == LINK, names.row_id[start + anchors["page"]], -1)
        outward.add(source, target)
        inward.add(target, source)
        senses.add(anchors, target)
    outward.write(out)
    inward.write(out)
