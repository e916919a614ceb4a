"""From digests of pages to the tables of an encyclopedia, by the same steps in memory and on disk."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ..progress import Progress, silent
from .array_store import ArrayStore, Partitions, partition_count
from .digest import Digest, digest
from .encyclopedia import COLUMNS, LINK, ArrayEncyclopedia
from .key_table import distinct
from .page_ids import PageIds, number_pages
from .pages import ENGLISH, Page
from .senses import SenseCounter, count_occurrences


def encyclopedia_of(pages: Iterable[Page]) -> ArrayEncyclopedia:
    """An encyclopedia in memory, for up to some thousands of articles. Of equal titles the first counts."""
    out = ArrayStore()
    article_count = assemble([digest(list(pages), ENGLISH)], ArrayStore(), out, silent)
    return ArrayEncyclopedia(article_count, **{name: out.whole(name) for name in COLUMNS})


def assemble(digests: Iterable[Digest], scratch: ArrayStore, out: ArrayStore, progress: Progress) -> int:
    """Write every column of `ArrayEncyclopedia` to `out`, and return how many articles have text."""
    for batch in digests:
        for name, piece in batch._asdict().items():
            scratch.append(name, piece)
    progress("Resolving titles", None)
    page_ids = number_pages(scratch, out)
    _write_categories(scratch, out, page_ids)
    senses = SenseCounter(scratch)
    _write_links(scratch, out, page_ids, senses, progress)
    senses.write(out, progress)
    return count_occurrences(scratch, out, page_ids, progress)


class _Relation:
    """Pairs of pages, gathered in any order and written as sorted rows without repeats."""

    def __init__(self, scratch: ArrayStore, name: str, most_pairs: int, page_count: int) -> None:
        self._name, self._page_count = name, page_count
        self._pairs = Partitions(scratch, name, partition_count(most_pairs), np.dtype(np.int64))

    def add(self, rows: NDArray[np.int32], columns: NDArray[np.int32]) -> None:
        real = (rows >= 0) & (columns >= 0) & (rows != columns)
        row = rows[real].astype(np.int64)
        self._pairs.add(row << 32 | columns[real], row * len(self._pairs) // max(self._page_count, 1))

    def write(self, out: ArrayStore) -> None:
        sizes = np.zeros(self._page_count + 1, np.int64)
        for pairs in map(distinct, self._pairs.drain()):
            rows, counts = np.unique(pairs >> 32, return_counts=True)
            sizes[rows + 1] = counts
            out.append(f"{self._name}_pages", pairs.astype(np.int32))
        out.append(f"{self._name}_starts", np.cumsum(sizes).astype(np.uint32))


def _write_categories(scratch: ArrayStore, out: ArrayStore, page_ids: PageIds) -> None:
    parents = _Relation(scratch, "parent", scratch.size("memberships"), len(page_ids.is_category))
    for start, members in zip(page_ids.batch_starts, scratch.drain("memberships"), strict=True):
        parents.add(
            page_ids.row_id[start + members["page"]], page_ids.resolve(members["target"], categories=True)
        )
    parents.write(out)


def _write_links(
    scratch: ArrayStore, out: ArrayStore, page_ids: PageIds, senses: SenseCounter, progress: Progress
) -> None:
    """Also tell `senses` where each anchor leads."""
    outward, inward = (
        _Relation(scratch, name, scratch.size("anchors"), len(page_ids.is_category)) for name in ("out", "in")
    )
    for start, anchors in zip(page_ids.batch_starts, scratch.drain("anchors"), strict=True):
        progress("Resolving links", start / max(len(page_ids.row_id), 1))
        anchors = anchors.compress(page_ids.row_counts[start + anchors["page"]])
        target = page_ids.resolve(np.ascontiguousarray(anchors["target"]), categories=False)
        source = np.where(anchors["reason"] == LINK, page_ids.row_id[start + anchors["page"]], -1)
        outward.add(source, target)
        inward.add(target, source)
        senses.add(anchors, target)
    outward.write(out)
    inward.write(out)
