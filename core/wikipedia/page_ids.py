"""Giving every article and category an id, and every title its page."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..text.tokens import Keys
from .array_store import ArrayStore
from .digest import PAGE, PageKind, records
from .key_table import LAST_KEY, KeyTable, key_table
from .pages import CATEGORY, title_keys

_LONGEST_REDIRECT_CHAIN = 8


class PageIds(NamedTuple):
    """A row is a page's position in the input. Ids are in the order of title keys, whatever the input's."""

    table: KeyTable
    page: NDArray[np.int32]
    """For each key of the table, the id that it leads to, or -1."""
    is_category: NDArray[np.bool_]
    """For each id."""
    row_id: NDArray[np.int32]
    """For each row, its own id, or -1."""
    row_counts: NDArray[np.bool_]
    """For each row, whether it is the first with its title."""
    batch_starts: list[int]
    """The first row of each batch."""

    def resolve(self, keys: Keys, *, categories: bool) -> NDArray[np.int32]:
        """The article, or else the category, that each title key leads to, or -1."""
        page = self.page.take(self.table.find(keys))
        known = np.flatnonzero(page >= 0)
        page[known[self.is_category[page[known]] != categories]] = -1
        return page


def number_pages(scratch: ArrayStore, out: ArrayStore) -> PageIds:
    """Write the tables of titles and labels."""
    batch_starts = np.cumsum([0, *map(len, scratch.pieces("pages"))])[:-1].tolist()
    _add_categories_without_pages(scratch)
    rows = scratch.whole("pages")
    keys, first_row = np.unique(rows["key"], return_index=True)
    table = key_table(np.append(keys, LAST_KEY))
    kind = rows["kind"][first_row]
    has_id = kind <= PageKind.CATEGORY
    id_row = first_row[has_id]
    page = np.full(len(table.keys), -1, np.int32)
    page[:-1][has_id] = np.arange(len(id_row))
    redirects = np.flatnonzero(kind == PageKind.REDIRECT)
    targets = table.find(rows["target"][first_row[redirects]])
    for _ in range(_LONGEST_REDIRECT_CHAIN):  # a loop of redirects stays at -1
        page[redirects] = page[targets]

    row_id, row_counts = np.full(len(rows), -1, np.int32), np.zeros(len(rows), bool)
    row_id[id_row], row_counts[first_row] = np.arange(len(id_row)), True
    page_ids = PageIds(table, page, kind[has_id] == PageKind.CATEGORY, row_id, row_counts, batch_starts)
    out.append("title_keys", table.keys)
    out.append("title_buckets", table.buckets)
    out.append("title_page", page)
    out.append("category_flags", page_ids.is_category)
    out.append("label_end", np.cumsum(rows["label_size"], dtype=np.int64)[id_row])
    out.append("label_size", rows["label_size"][id_row])
    for labels in scratch.drain("labels"):
        out.append("labels", labels)
    scratch.drop("pages")
    return page_ids


def _add_categories_without_pages(scratch: ArrayStore) -> None:
    """A category exists as soon as a page names it."""
    known = key_table(
        np.sort(np.concatenate([*(rows["key"].copy() for rows in scratch.pieces("pages")), LAST_KEY]))
    )
    wanted: set[str] = set()
    for lines in scratch.drain("category_names"):
        titles = lines.tobytes().decode().split("\n")
        wanted.update(
            titles[number] for number in np.flatnonzero(known.find(title_keys(titles)) < 0).tolist()
        )
    titles = sorted(wanted - {"", CATEGORY})
    labels = [f"{title.removeprefix(CATEGORY)}\n".encode() for title in titles]
    scratch.append("pages", records(PAGE, title_keys(titles), 0, PageKind.CATEGORY, list(map(len, labels))))
    scratch.append("labels", np.frombuffer(b"".join(labels), np.uint8))
