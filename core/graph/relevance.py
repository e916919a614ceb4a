"""Dropping the categories that Wikipedia gives a topic for the sake of other fields."""

from functools import reduce
from operator import or_
from statistics import fmean

from ..text.tokens import Tokens
from .draft import Changes, Draft, Node
from .ties import Ties
from .title_words import PaperSet, papers_using
from .titles import is_asked_for, root, roots

WORD_USE = 0.2
"""The share of a category's papers that must use the words of its title, on average."""
MOST_FROM_ONE_MEMBER = 0.85
"""Past this share of its papers, a category only repeats its largest member."""
MINOR = 4
"""A category of this many papers misleads nobody, and needs less evidence."""
SUPPORT = 1.5
"""Each member adds the use of the category's words, and a half if it links to the category's article."""


def drop_unrelated_categories(draft: Draft, ties: Ties, tokens: Tokens, query: str) -> tuple[Draft, Changes]:
    """Keep the categories that the papers, or Wikipedia's links, give a reason for."""
    if draft.is_small:
        return draft, []
    categories = [
        node for node in draft.nodes.values() if not node.linked and not is_asked_for(node.title, query)
    ]
    using = papers_using((word for node in categories for word in roots(node.title)), tokens, root)
    children = draft.children()
    objections = {}
    for category in categories:
        members = [draft.nodes[child] for child in children[category.name] if draft.nodes[child].linked]
        word_use = [using[word] for word in sorted(roots(category.title))]
        if objection := _objection(category, members, word_use, ties):
            objections[category.name] = f"Dropped the category {category.title}: {objection}."
    return draft.without(objections), list(objections.values())


def _objection(category: Node, members: list[Node], word_use: list[PaperSet], ties: Ties) -> str:
    """Why a category that no paper mentions should go, if it should."""
    papers = reduce(or_, (member.papers for member in members), 0)
    size = papers.bit_count()
    if not size:
        return "none of its articles is left"
    use = fmean((papers & using).bit_count() / size for using in word_use) if word_use else 0
    tied = sum(ties.joins(category.article, member.article) for member in members)
    if size <= MINOR:
        return "" if use >= WORD_USE or (tied and len(members) > 1) else "its papers do not speak of it"
    if max(member.size for member in members) > MOST_FROM_ONE_MEMBER * size:
        return "it adds little to one of its articles"
    if use < WORD_USE and 2 * tied < len(members):
        return "its papers do not speak of it"
    return "" if use * len(members) + tied / 2 > SUPPORT else "too few of its articles speak for it"
