"""Pages of a wiki, and how their titles are compared."""

import html
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from ..text.tokens import Keys

CATEGORY = "Category:"


class Page(NamedTuple):
    """An article, a category or a redirect. What is left as None is read from the wikitext."""

    title: str
    """A category's starts with "Category:" in every language."""
    text: str = ""
    redirect: str = ""
    categories: tuple[str, ...] | None = None
    is_disambiguation: bool | None = None
    is_hidden: bool | None = None
    id: int = 0


@dataclass(frozen=True)
class Site:
    """A wiki's own names for itself and for its namespaces, the latter in lower case."""

    name: str = "Wikipedia"
    database: str = ""
    category: str = "category"
    file: str = "file"
    other_namespaces: frozenset[str] = frozenset()


ENGLISH = Site()


def normal_title(title: str) -> str:
    """A title as MediaWiki stores it.

    >>> normal_title("decision_tree#Types"), normal_title("category: machine learning")
    ('Decision tree', 'Category:Machine learning')
    """
    title = " ".join(html.unescape(title).partition("#")[0].replace("_", " ").split()).strip("\u200e\u200f")
    if ":" in title:
        title = title.lstrip(": ")
        namespace, colon, name = title.partition(":")
        if colon and namespace.rstrip().lower() == "category":
            return CATEGORY + _capitalised(name.lstrip())
    return _capitalised(title)


def category_title(name: str) -> str:
    """The title of a category that is named with or without its namespace."""
    title = normal_title(name)
    return title if title.startswith(CATEGORY) else CATEGORY + title


def title_keys(titles: Iterable[str]) -> Keys:
    """A 64-bit number for each normal title, the same on every machine."""
    digests = [blake2b(title.encode("utf-8", "replace"), digest_size=8).digest() for title in titles]
    return np.frombuffer(b"".join(digests), "<u8")


def _capitalised(name: str) -> str:
    first = name[:1].upper()
    return first + name[1:] if len(first) == 1 else name  # ß is not SS
