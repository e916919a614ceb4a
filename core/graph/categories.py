"""Step 2: the parent categories, without those that are no subject."""

import re
from itertools import pairwise

import numpy as np

from ..wikipedia.provider import Encyclopedia
from .draft import NO_PAGE, Changes, Draft, Node
from .titles import is_filler, title_key

# Wikipedia's naming conventions for categories that sort pages by something other than their subject.
_UPKEEP = (
    r"\b(stubs?|articles?|pages|wikipedia|wikidata|cs1|templates?|redirects|categories|disambiguation)\b"
)
_LISTS = r"\b(lists?|glossaries|outlines|timelines|indexes of|terminology|terms|words|phrases|neologisms)\b"
_DATES = r"\b(1\d|20)\d\ds?\b|\d(st|nd|rd|th)[ -](century|millennium)"
_ORIGINS = r"\b(inventions|introductions|discoveries|establishments|eponym\w*|named (after|for))\b| by \w+$"
_BIOGRAPHY = r"\b(people|births|deaths|alumni|faculty|fellows|members|laureates|recipients|winners)\b"
_PEOPLES = r"\b(\w+(ologists|icists|icians)|scientists|occupations|countries|nations|member states)\b"
_MISCELLANY = r"\b(concepts|\w*fields|branches|disciplines|topics|unsolved problems)\b"
_NOT_A_SUBJECT = re.compile("|".join([_MISCELLANY, _UPKEEP, _LISTS, _DATES, _ORIGINS, _BIOGRAPHY, _PEOPLES]))


def is_subject(category: str) -> bool:
    """Whether a category groups pages by what they are about.

    >>> [is_subject(title) for title in ("Graph theory", "American inventions", "Statistics stubs")]
    [True, False, False]
    """
    return not _NOT_A_SUBJECT.search(category.lower()) and not is_filler(category)


def _parents_of(nodes: list[Node], encyclopedia: Encyclopedia) -> list[list[int]]:
    rows = encyclopedia.categories(np.array([node.page for node in nodes], np.int64))
    pages, starts = rows.indices.tolist(), rows.indptr.tolist()
    return [pages[start:end] for start, end in pairwise(starts)]


def add_parent_categories(draft: Draft, encyclopedia: Encyclopedia) -> tuple[Draft, Changes]:
    """Add the categories of every article, once: theirs are not fetched, but are joined where present."""
    articles = [node for node in draft.of_kind("article") if node.page != NO_PAGE]
    parents = _parents_of(articles, encyclopedia)
    pages = sorted({page for row in parents for page in row})
    titles = encyclopedia.titles(np.array(pages, np.int64))
    categories = {
        page: Node(title, "category", page, article)
        for page, title, article in zip(pages, titles, encyclopedia.resolve(titles).tolist(), strict=True)
    }
    members = [*articles, *categories.values()]
    parents += _parents_of(list(categories.values()), encyclopedia)
    edges = [
        (categories[page].name, member.name)
        for member, row in zip(members, parents, strict=True)
        for page in row
        if page in categories
    ]
    changes = [f"Added {len(categories)} categories of {len(articles)} articles."]
    return Draft.of([*draft.nodes.values(), *categories.values()], edges), changes


def drop_non_subjects(draft: Draft, query: str) -> tuple[Draft, Changes]:
    """Drop the categories that sort pages by date, origin or upkeep, and those left without articles."""
    linked = {title_key(node.title) for node in draft.nodes.values() if node.linked} | {title_key(query)}
    in_use = {parent for parent, child in draft.edges if draft.nodes[child].linked}
    categories = [node for node in draft.of_kind("category") if title_key(node.title) not in linked]
    others = [node for node in categories if not is_subject(node.title)]
    emptied = [node for node in categories if node.name not in in_use]
    changes = [f"Dropped the category {node.title}." for node in others]
    return draft.without([node.name for node in others + emptied]), changes
