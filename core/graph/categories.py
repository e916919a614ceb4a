"""Step 2: the parent categories, without those that are no subject or belong to another field."""

import re
from itertools import pairwise

import numpy as np

from ..text.tokens import Tokens
from ..wikipedia.provider import Encyclopedia
from .draft import NO_PAGE, Changes, Draft, Node
from .title_words import title_share
from .titles import is_filler, title_key

# Wikipedia's naming conventions for categories that sort pages by something other than their subject.
_UPKEEP = (
    r"\b(stubs?|articles?|pages|wikipedia|wikidata|cs1|templates?|redirects|categories|disambiguation)\b"
)
_LISTS = r"\b(lists?|glossaries|outlines|timelines|indexes of|terminology|terms|words|phrases|neologisms)\b"
_DATES = r"\b(1\d|20)\d\ds?\b|\d(st|nd|rd|th)[ -](century|millennium)"
_ORIGINS = r"\b(inventions|introductions|discoveries|establishments|eponym\w*|named (after|for))\b| by \w+$"
_BIOGRAPHY = r"\b(people|births|deaths|alumni|faculty|fellows|members|laureates|recipients|winners)\b"
_NOT_A_SUBJECT = re.compile("|".join([_UPKEEP, _LISTS, _DATES, _ORIGINS, _BIOGRAPHY]))

SMALL_GRAPH = 20


def is_subject(category: str) -> bool:
    """Whether a category groups pages by what they are about.

    >>> [is_subject(title) for title in ("Graph theory", "American inventions", "Statistics stubs")]
    [True, False, False]
    """
    return not _NOT_A_SUBJECT.search(category.lower()) and not is_filler(category)


def parents_of(nodes: list[Node], encyclopedia: Encyclopedia) -> list[list[int]]:
    rows = encyclopedia.categories(np.array([node.page for node in nodes], np.int64))
    pages, starts = rows.indices.tolist(), rows.indptr.tolist()
    return [pages[start:end] for start, end in pairwise(starts)]


def add_parent_categories(draft: Draft, encyclopedia: Encyclopedia) -> tuple[Draft, Changes]:
    """Add the categories of every article, once: theirs are not fetched, but are joined where present."""
    articles = [node for node in draft.of_kind("article") if node.page != NO_PAGE]
    parents = parents_of(articles, encyclopedia)
    pages = sorted({page for row in parents for page in row})
    titles = dict(zip(pages, encyclopedia.titles(np.array(pages, np.int64)), strict=True))
    own = {title_key(node.title) for node in articles}
    subjects = {page: title for page, title in titles.items() if is_subject(title) or title_key(title) in own}
    namesakes = encyclopedia.resolve(list(subjects.values())).tolist()
    categories = {
        page: Node(title, "category", page, article)
        for (page, title), article in zip(subjects.items(), namesakes, strict=True)
    }
    members = [*articles, *categories.values()]
    parents += parents_of(list(categories.values()), encyclopedia)
    edges = [
        (categories[page].name, member.name)
        for member, row in zip(members, parents, strict=True)
        for page in row
        if page in categories
    ]
    left_out = sorted(title for page, title in titles.items() if page not in subjects)
    changes = [f"Added {len(categories)} categories."]
    changes += [f"Left out the category {title}: it is not a subject." for title in left_out]
    return Draft.of([*draft.nodes.values(), *categories.values()], edges), changes


def drop_unrelated_categories(draft: Draft, tokens: Tokens) -> tuple[Draft, Changes]:
    """Drop the categories that the collection gives no reason for."""
    categories = [node for node in draft.of_kind("category") if not node.linked]
    if len(draft.nodes) - len(categories) <= SMALL_GRAPH:
        return draft, []
    children = draft.children()
    naming = title_share([node.title for node in categories], tokens) * len(tokens.texts)
    unrelated = []
    for node, named in zip(categories, naming.tolist(), strict=True):
        sizes = [draft.nodes[child].papers for child in children[node.name] if draft.nodes[child].linked]
        others = sum(sizes) - max(sizes, default=0)
        if others + named < max(1, 0.25 * max(sizes, default=0)):
            unrelated.append(node)
    changes = [f"Dropped the category {node.title}: little else belongs to it." for node in unrelated]
    return draft.without([node.name for node in unrelated]), changes
