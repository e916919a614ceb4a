"""An encyclopedia held in arrays, in memory or mapped from disk."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..text.tokens import Keys, Tokens
from .key_table import KeyTable
from .pages import normal_title, title_keys
from .phrase_matching import find_phrases
from .provider import Ids, Matches, Senses

# The reasons to think that a phrase means an article, as bits.
LINK, TITLE, BARE_TITLE, REDIRECT, LISTED = 1, 2, 4, 8, 16


@dataclass(frozen=True, eq=False, repr=False)
class ArrayEncyclopedia:
    """An `Encyclopedia`. Look-ups take the same time whatever its size.

    One-to-many relations are stored as compressed sparse rows: row i is `values[starts[i]:starts[i + 1]]`.
    """

    article_count: int
    # By title, redirects included.
    title_keys: Keys
    title_buckets: NDArray[np.uint32]
    title_page: NDArray[np.int32]
    # By page. A label is the title, a line break and the first sentence, in UTF-8.
    category_flags: NDArray[np.bool_]
    label_end: NDArray[np.int64]
    label_size: NDArray[np.uint32]
    labels: NDArray[np.uint8]
    parent_starts: NDArray[np.uint32]
    parent_pages: NDArray[np.int32]
    out_starts: NDArray[np.uint32]
    out_pages: NDArray[np.int32]
    in_starts: NDArray[np.uint32]
    in_pages: NDArray[np.int32]
    # By phrase. The prefixes of phrases have rows too.
    phrase_keys: Keys
    phrase_buckets: NDArray[np.uint32]
    phrase_roles: NDArray[np.uint8]
    linked: NDArray[np.number]
    seen: NDArray[np.number]
    sense_starts: NDArray[np.uint32]
    # By sense.
    sense_article: NDArray[np.int32]
    sense_links: NDArray[np.number]
    sense_reasons: NDArray[np.uint8]

    @property
    def page_count(self) -> int:
        return len(self.category_flags)

    def find_phrases(self, tokens: Tokens) -> Matches:
        return find_phrases(KeyTable(self.phrase_keys, self.phrase_buckets), self.phrase_roles, tokens)

    def phrase_counts(self, phrases: Ids) -> tuple[NDArray[np.floating], NDArray[np.floating]]:
        phrases = _ids(phrases)
        return self.linked[phrases].astype(float), self.seen[phrases].astype(float)

    def senses(self, phrases: Ids) -> Senses:
        entries, sizes = _entries(self.sense_starts, phrases)
        reasons = self.sense_reasons[entries]
        return Senses(
            phrase=np.repeat(np.arange(len(sizes)), sizes),
            article=self.sense_article[entries],
            links=self.sense_links[entries].astype(float),
            is_title=reasons & TITLE != 0,
            is_bare_title=reasons & BARE_TITLE != 0,
            is_redirect=reasons & REDIRECT != 0,
        )

    def resolve(self, titles: Sequence[str]) -> Ids:
        keys = title_keys(map(normal_title, titles))
        return self.title_page[KeyTable(self.title_keys, self.title_buckets).find(keys)]

    def titles(self, pages: Ids) -> list[str]:
        return [label.partition("\n")[0] for label in self._labels(pages)]

    def definitions(self, pages: Ids) -> list[str]:
        return [label.partition("\n")[2] for label in self._labels(pages)]

    def is_category(self, pages: Ids) -> NDArray[np.bool_]:
        return self.category_flags[_ids(pages)]

    def categories(self, pages: Ids) -> csr_array:
        return self._rows(self.parent_starts, self.parent_pages, pages)

    def links_out(self, pages: Ids) -> csr_array:
        return self._rows(self.out_starts, self.out_pages, pages)

    def links_in(self, pages: Ids, most: int | None = None) -> csr_array:
        return self._rows(self.in_starts, self.in_pages, pages, most)

    def in_link_counts(self, pages: Ids) -> Ids:
        return _sizes(self.in_starts, pages)

    def out_link_counts(self, pages: Ids) -> Ids:
        return _sizes(self.out_starts, pages)

    def _labels(self, pages: Ids) -> list[str]:
        pages, labels = _ids(pages), self.labels.data
        spans = zip(self.label_end[pages].tolist(), self.label_size[pages].tolist(), strict=True)
        return [str(labels[end - size : end], "utf-8") for end, size in spans]

    def _rows(
        self, starts: NDArray[np.uint32], values: NDArray[np.int32], pages: Ids, most: int | None = None
    ) -> csr_array:
        entries, sizes = _entries(starts, pages, most)
        borders = np.concatenate([[0], np.cumsum(sizes)]).astype(np.int32)
        return csr_array(
            (np.ones(len(entries), bool), values[entries], borders), shape=(len(sizes), self.page_count)
        )


COLUMNS = tuple(field.name for field in fields(ArrayEncyclopedia) if field.name != "article_count")


def _ids(ids: Ids) -> NDArray[np.intp]:
    return np.asarray(ids, np.intp)


def _sizes(starts: NDArray[np.uint32], rows: Ids) -> NDArray[np.intp]:
    rows = _ids(rows)
    return starts[rows + 1].astype(np.intp) - starts[rows]


def _entries(
    starts: NDArray[np.uint32], rows: Ids, most: int | None = None
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The positions of the values of some rows, and how many each row has."""
    sizes = _sizes(starts, rows).clip(0, most)
    offsets = starts[_ids(rows)] - (np.cumsum(sizes) - sizes)
    return np.arange(sizes.sum()) + np.repeat(offsets, sizes), sizes
