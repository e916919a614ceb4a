"""Step 2: the parent categories, without those that are no subject."""

import re
from functools import lru_cache
from itertools import pairwise

import numpy as np

from ..wikipedia.provider import Encyclopedia
from .draft import NO_PAGE, Changes, Draft, Node
from .titles import is_filler, title_key

# Wikipedia's naming conventions for categories that sort pages by something other than their subject.
_UPKEEP = "stubs articles pages wikipedia wikidata cs1 templates redirects categories disambiguation"
_WORDS = "lists glossaries outlines timelines terminology terms words loanwords phrases neologisms"
_MISCELLANY = "concepts subfields branches disciplines topics unsolved"
_ORIGINS = "inventions introductions discoveries establishments eponyms eponymous"
_PEOPLE = "people births deaths alumni faculty fellows members laureates recipients winners scientists"
_PLACES = "countries nations republics continents"
_SORTING_WORDS = frozenset(" ".join([_UPKEEP, _WORDS, _MISCELLANY, _ORIGINS, _PEOPLE, _PLACES]).split())
_SORTING_FORMS = re.compile(
    r"\b(1\d|20)\d\ds?\b|\d(st|nd|rd|th)[ -](century|millennium)|^(fields|types) of | by \w+$|named (after|for)"
    r"|(ologists|icists|icians|occupations)\b|^member states"
)
_OF_A_PLACE = re.compile(r" (in|from|of(?= the United )) (the )?[A-Z][a-z]+( [A-Z][a-z]+)*$")
OF_A_PERSON = re.compile(r"^\d+s? (births|deaths)$|^living people$")
_OF_A_BODY = re.compile(r"\b(companies|establishments|established in|universities and colleges)\b")


@lru_cache(maxsize=100_000)
def is_subject(category: str) -> bool:
    """Whether a category groups pages by what they are about.

    >>> [is_subject(title) for title in ("Graph theory", "American inventions", "Statistics stubs")]
    [True, False, False]
    """
    name = category.lower()
    return (
        _SORTING_WORDS.isdisjoint(name.split())
        and not _SORTING_FORMS.search(name)
        and not _OF_A_PLACE.search(category)
        and not is_filler(category)
    )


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
    names = {page: node.name for page, node in categories.items()}
    members = [*(node.name for node in articles), *names.values()]
    parents += _parents_of(list(categories.values()), encyclopedia)
    edges = [
        (names[page], member)
        for member, row in zip(members, parents, strict=True)
        for page in row
        if page in names
    ]
    changes = [f"Added {len(categories)} categories of {len(articles)} articles."]
    return Draft.of([*draft.nodes.values(), *categories.values()], edges), changes


def drop_non_subjects(draft: Draft, encyclopedia: Encyclopedia, query: str) -> tuple[Draft, Changes]:
    """Drop the categories that sort pages by date, place, person or upkeep, and those left without articles."""
    in_use = {parent for parent, child in draft.edges if draft.nodes[child].linked}
    emptied = [node.name for node in draft.of_kind("category") if node.name not in in_use]
    wanted = {title_key(node.title) for node in draft.nodes.values() if node.linked} | {title_key(query)}
    used = [node for node in draft.of_kind("category") if node.name in in_use]
    eponymous = _eponymous(used, encyclopedia)
    others = [
        node
        for node in used
        if (node.name in eponymous or not is_subject(node.title)) and title_key(node.title) not in wanted
    ]
    changes = [f"Dropped the category {node.title}: it is not a subject." for node in others]
    if emptied:
        changes.append(f"Dropped {len(emptied)} categories whose articles are gone.")
    return draft.without(emptied + [node.name for node in others]), changes


def _eponymous(categories: list[Node], encyclopedia: Encyclopedia) -> set[str]:
    """The categories named after a person, a company or an institution, as their own articles tell."""
    named = [node for node in categories if node.article != NO_PAGE and node.title.split()[-1][0].isupper()]
    rows = encyclopedia.categories(np.array([node.article for node in named], np.int64))
    titles = map(str.lower, encyclopedia.titles(rows.indices))
    owners = np.repeat(np.arange(len(named)), np.diff(rows.indptr)).tolist()
    return {
        named[owner].name
        for owner, title in zip(owners, titles, strict=True)
        if OF_A_PERSON.search(title) or _OF_A_BODY.search(title)
    }
