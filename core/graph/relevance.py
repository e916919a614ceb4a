"""Dropping the categories that Wikipedia gives a topic for the sake of other fields."""

from functools import reduce
from operator import or_

from .draft import Changes, Draft, Node
from .evidence import Evidence
from .titles import is_asked_for

WORD_USE = 0.2
"""The share of a category's papers that must use the words of its title, on average."""
MOST_FROM_ONE_MEMBER = 0.85
"""Past this share of its papers, a category only repeats its largest member."""
MINOR = 4
"""A category of this many papers misleads nobody, and needs less evidence."""
SUPPORT = 1.5
"""Each member adds the use of the category's words, and a half if it links to the category's article."""
IN_PASSING = 0.2
"""An article with a smaller share of its category's papers does not vouch for that category."""


def drop_unrelated_categories(draft: Draft, evidence: Evidence, query: str) -> tuple[Draft, Changes]:
    """Keep the categories that the papers, or Wikipedia's links, give a reason for.

    One that merged with a mentioned article only loses its children.
    """
    if draft.is_small:
        return draft, []
    children = draft.children()
    dropped, emptied, changes = [], set(), []
    for name, node in draft.nodes.items():
        if (node.linked and not children[name]) or is_asked_for(node.title, query):
            continue
        members = [draft.nodes[child] for child in children[name] if draft.nodes[child].linked]
        if not (objection := _objection(node, members, evidence)):
            continue
        if node.linked:
            emptied.add(name)
            changes.append(f"Kept {name} without its category: {objection}.")
        else:
            dropped.append(name)
            changes.append(f"Dropped the category {node.title}: {objection}.")
    edges = frozenset(edge for edge in draft.edges if edge[0] not in emptied)
    return Draft(draft.nodes, edges).without(dropped), changes


def _objection(category: Node, members: list[Node], evidence: Evidence) -> str:
    """Why a category should go, if it should."""
    papers = reduce(or_, (member.papers for member in members), category.papers)
    size = papers.bit_count()
    if not size:
        return "none of its articles is left"
    if category.size >= IN_PASSING * size:
        return ""
    uses = evidence.word_use(category.title, papers)
    use = sum(uses) / max(len(uses), 1)
    tied = sum(evidence.are_tied(category, member) for member in members)
    if size <= MINOR:
        return "" if use >= WORD_USE or (tied and len(members) > 1) else "its papers do not speak of it"
    if not category.linked and max(member.size for member in members) > MOST_FROM_ONE_MEMBER * size:
        return "it adds little to one of its articles"
    if use < WORD_USE and 2 * tied < len(members):
        return "its papers do not speak of it"
    voices = len(members) + bool(category.linked)
    return "" if use * voices + tied / 2 > SUPPORT else "too few of its articles speak for it"
