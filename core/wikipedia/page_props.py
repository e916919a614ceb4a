"""The dump's page_props table, which says which pages are disambiguation pages or hidden categories."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..errors import TopicScopeError
from .dump import decompressed, reading
from .pages import Page, Site

_BLOCK_BYTES = 4_000_000
# Found by its name, which is quick, whether the file has a line for each row or for each statement.
_MARK = re.compile(rb",'(disambiguation|hiddencat)','")
_PAGE = re.compile(rb"\((\d+)$")
_DATABASE = re.compile(rb"Database: (\w+)")


@dataclass(frozen=True)
class PageProps:
    """Sorted page ids."""

    disambiguation: NDArray[np.int64]
    hidden: NDArray[np.int64]

    def mark(self, pages: list[Page]) -> list[Page]:
        ids = np.array([page.id for page in pages], np.int64)
        marks = zip(
            pages, np.isin(ids, self.disambiguation).tolist(), np.isin(ids, self.hidden).tolist(), strict=True
        )
        return [page._replace(is_disambiguation=listing, is_hidden=hidden) for page, listing, hidden in marks]


def is_page_props(path: Path) -> bool:
    return b"`page_props`" in _head(path)


def read_page_props(path: Path, site: Site) -> PageProps:
    database = _DATABASE.search(_head(path))
    if database and site.database and database[1].decode() != site.database:
        raise TopicScopeError(
            f"{path} belongs to {database[1].decode()}, but the dump to {site.database}. "
            "Give the page_props file of the same wiki, or leave it out."
        )
    ids: dict[bytes, list[int]] = {b"disambiguation": [], b"hiddencat": []}
    with reading(path), path.open("rb") as file:
        content = decompressed(file)
        while block := content.read(_BLOCK_BYTES) + content.readline():
            for mark in _MARK.finditer(block):
                if page := _PAGE.search(block, max(mark.start() - 12, 0), mark.start()):
                    ids[mark[1]].append(int(page[1]))
    return PageProps(*(np.unique(np.array(pages, np.int64)) for pages in ids.values()))


def _head(path: Path) -> bytes:
    """The start of an SQL file, or nothing for XML."""
    with reading(path), path.open("rb") as file:
        head = decompressed(file).read(4000)
    return b"" if b"<mediawiki" in head else head
