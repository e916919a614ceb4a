"""A batch of pages parsed into arrays. Batches are independent, so worker processes make them in parallel."""

import re
from collections.abc import Sequence
from enum import IntEnum
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..text.tokens import Keys, Tokens, tokenize
from .definitions import first_sentence
from .encyclopedia import BARE_TITLE, LINK, LISTED, REDIRECT, TITLE
from .key_table import distinct
from .pages import CATEGORY, Page, Site, category_title, normal_title, title_keys
from .phrase_matching import acronyms, span_keys
from .templates import category_redirect, marks_disambiguation, marks_hidden
from .wikitext import Prose, parse


class PageKind(IntEnum):
    ARTICLE = 0
    CATEGORY = 1
    REDIRECT = 2
    DISAMBIGUATION = 3
    HIDDEN = 4


# `page` is a position in the batch, `key` and `target` are title keys, and a `phrase` of 0 is none.
PAGE = np.dtype([("key", "u8"), ("target", "u8"), ("kind", "u1"), ("label_size", "u4")])
ANCHOR = np.dtype([("page", "i4"), ("phrase", "u8"), ("target", "u8"), ("reason", "u1")])
MEMBERSHIP = np.dtype([("page", "i4"), ("target", "u8")])

_BRACKET = re.compile(r" \([^()]*\)$")
_SEE_ALSO = re.compile(r"^=+ *See also", re.IGNORECASE | re.MULTILINE)
_NO_PROSE = Prose("", [], [], [], [])


class Digest(NamedTuple):
    pages: NDArray[np.void]
    labels: NDArray[np.uint8]
    """For each article and category, its title, a line break and its first sentence."""
    memberships: NDArray[np.void]
    category_names: NDArray[np.uint8]
    """The titles of the categories in `memberships`, one to a line. A category need not have a page."""
    anchors: NDArray[np.void]
    prefixes: Keys
    # The text, kept compactly until the phrases to count in it are known.
    vocabulary: Keys
    words: NDArray[np.unsignedinteger]
    word_counts: NDArray[np.int32]
    joined_bits: NDArray[np.uint8]
    acronym_bits: NDArray[np.uint8]


def digest(pages: Sequence[Page], site: Site) -> Digest:
    pages = [_with_category_redirect(page) for page in pages]
    kinds = [_kind(page) for page in pages]
    proses = [
        parse(page.text, site) if page.text and kind <= PageKind.CATEGORY else _NO_PROSE
        for page, kind in zip(pages, kinds, strict=True)
    ]
    memberships, category_names = _memberships(pages, proses)
    proses = [
        prose if kind == PageKind.ARTICLE else _NO_PROSE for prose, kind in zip(proses, kinds, strict=True)
    ]
    rows, labels = _page_rows(pages, kinds, proses)
    tokens = tokenize([prose.text for prose in proses])
    links, link_prefixes = _link_anchors(proses, tokens)
    names, name_prefixes = _name_anchors(pages, kinds, rows["key"], site)
    vocabulary = np.zeros(len(tokens.vocabulary), np.uint64)
    vocabulary[tokens.word] = tokens.key
    return Digest(
        pages=rows,
        labels=labels,
        memberships=memberships,
        category_names=category_names,
        anchors=np.concatenate([links, names]),
        prefixes=distinct(np.concatenate([link_prefixes, name_prefixes])),
        vocabulary=vocabulary,
        words=tokens.word.astype(np.min_scalar_type(len(vocabulary))),
        word_counts=np.bincount(tokens.text, minlength=len(pages)).astype(np.int32),
        joined_bits=np.packbits(tokens.joined),
        acronym_bits=np.packbits(acronyms(tokens)),
    )


def records(dtype: np.dtype, *columns: Any) -> NDArray[np.void]:
    """A structured array from its columns. The first must be a sequence; others may be single values."""
    rows = np.empty(len(columns[0]), dtype)
    for name, column in zip(dtype.names or (), columns, strict=True):
        rows[name] = column
    return rows


def _with_category_redirect(page: Page) -> Page:
    if page.title.startswith(CATEGORY) and (target := category_redirect(page.text)):
        return page._replace(redirect=category_title(target))
    return page


def _kind(page: Page) -> PageKind:
    if page.redirect:
        return PageKind.REDIRECT
    if page.title.startswith(CATEGORY):
        is_hidden = marks_hidden(page.text) if page.is_hidden is None else page.is_hidden
        return PageKind.HIDDEN if is_hidden else PageKind.CATEGORY
    is_listing = page.is_disambiguation
    if is_listing is None:
        is_listing = page.title.endswith(" (disambiguation)") or marks_disambiguation(page.text)
    return PageKind.DISAMBIGUATION if is_listing else PageKind.ARTICLE


def _page_rows(
    pages: Sequence[Page], kinds: list[PageKind], proses: list[Prose]
) -> tuple[NDArray[np.void], NDArray[np.uint8]]:
    labels = [
        f"{page.title.removeprefix(CATEGORY)}\n{prose.text and first_sentence(prose.text)}".encode(
            "utf-8", "replace"
        )
        if kind <= PageKind.CATEGORY
        else b""
        for page, kind, prose in zip(pages, kinds, proses, strict=True)
    ]
    keys = title_keys(normal_title(page.title) for page in pages)
    rows = records(PAGE, keys, _target_keys([page.redirect for page in pages]), kinds, list(map(len, labels)))
    return rows, np.frombuffer(b"".join(labels), np.uint8)


def _memberships(pages: Sequence[Page], proses: list[Prose]) -> tuple[NDArray[np.void], NDArray[np.uint8]]:
    parents = [
        prose.categories if page.categories is None else page.categories
        for page, prose in zip(pages, proses, strict=True)
    ]
    titles = list(map(category_title, chain.from_iterable(parents)))
    members = np.repeat(np.arange(len(pages)), list(map(len, parents)))
    names = "\n".join(dict.fromkeys(titles)).encode("utf-8", "replace")
    return records(MEMBERSHIP, members, title_keys(titles)), np.frombuffer(names, np.uint8)


def _link_anchors(proses: list[Prose], tokens: Tokens) -> tuple[NDArray[np.void], Keys]:
    """A row for each phrase that an article links, with its first target, and one for each other link."""
    page = np.repeat(np.arange(len(proses)), [len(prose.targets) for prose in proses])
    target = _target_keys(list(chain.from_iterable(prose.targets for prose in proses)))
    starts = np.fromiter(chain.from_iterable(prose.starts for prose in proses), np.int64)
    ends = np.fromiter(chain.from_iterable(prose.ends for prose in proses), np.int64)
    text = tokens.text.astype(np.int64) << 32
    first = np.searchsorted(text + tokens.end, (page << 32) + starts, "right")
    stop = np.searchsorted(text + tokens.start, (page << 32) + ends)
    link, phrase, prefixes = span_keys(tokens, first, stop)
    _, once = np.unique(phrase + page[link].astype(np.uint64), return_index=True)
    link, phrase = link[once], phrase[once]
    others = np.delete(np.arange(len(page)), link)
    rows = [
        records(ANCHOR, page[link], phrase, target[link], LINK),
        records(ANCHOR, page[others], 0, target[others], LINK),
    ]
    return np.concatenate(rows), prefixes


def _name_anchors(
    pages: Sequence[Page], kinds: list[PageKind], keys: Keys, site: Site
) -> tuple[NDArray[np.void], Keys]:
    """A row for each title and redirect, and for each article that a disambiguation page lists."""
    names = [_BRACKET.sub("", page.title) if page.title.endswith(")") else page.title for page in pages]
    tokens = tokenize(names)
    borders = np.searchsorted(tokens.text, np.arange(len(pages) + 1))
    page, phrase, prefixes = span_keys(tokens, borders[:-1], borders[1:])
    is_bare = np.array([name != whole.title for name, whole in zip(names, pages, strict=True)], bool)
    kind = np.array(kinds, np.uint8)[page]
    reason = np.where(
        kind == PageKind.REDIRECT,
        np.where(is_bare[page], LISTED, REDIRECT),
        np.where(is_bare[page], BARE_TITLE, TITLE),
    )
    rows = [
        records(ANCHOR, page, phrase, keys[page], reason)[
            (kind == PageKind.ARTICLE) | (kind == PageKind.REDIRECT)
        ]
    ]
    for name in np.flatnonzero(kind == PageKind.DISAMBIGUATION):
        listed = _target_keys(_listed_titles(pages[page[name]].text, site))
        rows.append(records(ANCHOR, np.full(len(listed), page[name]), phrase[name], listed, LISTED))
    return np.concatenate(rows), prefixes


def _listed_titles(wikitext: str, site: Site) -> list[str]:
    """The senses on a disambiguation page: the first link of each line. Other links belong to descriptions."""
    prose = parse(_SEE_ALSO.split(wikitext)[0], site)
    return [
        target
        for target, start in zip(prose.targets, prose.starts, strict=True)
        if prose.text[prose.text.rfind("\n", 0, start) + 1 : start].strip('*#: "') in ("", "A", "An", "The")
    ]


def _target_keys(targets: list[str]) -> Keys:
    position = {target: number for number, target in enumerate(dict.fromkeys(targets))}
    return title_keys(map(normal_title, position))[np.fromiter(map(position.__getitem__, targets), np.intp)]
