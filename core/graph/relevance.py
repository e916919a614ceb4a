"""Dropping the categories that Wikipedia gives a topic for the sake of other fields."""

from collections import defaultdict
from functools import reduce
from operator import or_
from statistics import fmean

from .draft import Changes, Draft, Node
from .evidence import Evidence
from .titles import is_asked_for, is_vague

WORD_USE = 0.2
"""The share of a category's papers that must use the words of its title, on average."""
MOST_FROM_ONE_MEMBER = 0.85
"""Past this share of its papers, a category only repeats its largest member."""
SCANT = 2
"""One of this many may well have a single article."""
MINOR = 4
"""A category of this many papers misleads nobody, and needs less evidence."""
FEWEST_TIES = 3
"""How many of its articles must link to its own, where no paper mentions it."""
SUPPORT = 1.5
"""Each member adds the use of the category's words, and a half if it links to the category's article."""
TELLING = (0.3, 0.5)
"""The share of a category's papers that must use a word of its title, and of a title of everyday words."""
LIFT = 1.5
"""How many times more often than by chance two related things meet in a paper."""
MODEST = 15
"""A category of at most this many papers may rest on the links among its articles."""
IN_PASSING = 0.2
"""An article with a smaller share of its category's papers does not vouch for that category."""


def drop_unrelated_categories(draft: Draft, evidence: Evidence, query: str) -> tuple[Draft, Changes]:
    """Keep the categories that the papers, or Wikipedia's links, give a reason for.

    One that merged with a mentioned article only loses its children.
    """
    children, parents = draft.children(), draft.parents()
    dropped, emptied, changes = [], set(), []
    for name, node in draft.nodes.items():
        if (node.linked and not children[name]) or is_asked_for(node.title, query):
            continue
        members = [draft.nodes[child] for child in children[name] if draft.nodes[child].linked]
        # With few topics there is little evidence, so an article's only category is taken on trust.
        if draft.is_small and (len(members) > 1 or any(len(parents[one.name]) == 1 for one in members)):
            continue
        if not (objection := _objection(node, members, evidence)):
            continue
        if node.linked:
            emptied.add(name)
            changes.append(f"Kept {name} without its category: {objection}.")
        else:
            dropped.append(name)
            changes.append(f"Dropped the category {node.title}: {objection}.")
    edges = frozenset(edge for edge in draft.edges if edge[0] not in emptied)
    draft = Draft(draft.nodes, edges).without(dropped)
    twins = {} if draft.is_small else _twins(draft, evidence, query)
    changes += [f"Dropped {name}: it holds the same articles as {kept}." for name, kept in twins.items()]
    return draft.without(twins), changes


def _twins(draft: Draft, evidence: Evidence, query: str) -> dict[str, str]:
    """Of the unmentioned categories with the same children, the one whose words the papers use most stays."""
    children, by_children = draft.children(), defaultdict(list)
    for name, node in draft.nodes.items():
        if not node.linked and len(children[name]) > 1 and not is_asked_for(node.title, query):
            by_children[tuple(children[name])].append(node)
    twins: dict[str, str] = {}
    for members, alike in by_children.items():
        if len(alike) > 1 and (papers := draft.papers_of(members)):
            kept = max(alike, key=lambda node: fmean(evidence.word_use(node.title, papers) or [0]))
            twins |= {node.name: kept.name for node in alike if node is not kept}
    return twins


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
    is_one_subject = size <= MODEST and max(uses, default=0) >= WORD_USE and _hang_together(members, evidence)
    if size <= SCANT or (size <= MINOR and category.linked):
        is_backed = use >= WORD_USE or (tied and len(members) > 1) or is_one_subject
        return "" if is_backed else "its papers do not speak of it"
    if not category.linked and max(member.size for member in members) > MOST_FROM_ONE_MEMBER * size:
        return "it adds little to one of its articles"
    if is_one_subject:
        return ""
    is_tied = 2 * tied >= len(members) and (bool(category.linked) or tied >= FEWEST_TIES)
    is_vouched = category.linked or (is_tied and not is_vague(category.title))
    if not is_vouched and not _stands_out(category.title, uses, evidence):
        return "its name does not set its papers apart"
    if not is_tied and (use < WORD_USE or 2 * sum(one < WORD_USE / 2 for one in uses) >= len(uses)):
        return "its papers do not speak of it"
    voices = len(members) + bool(category.linked)
    return (
        "" if use * voices + tied / 2 > SUPPORT or size <= MINOR else "too few of its articles speak for it"
    )


def _hang_together(members: list[Node], evidence: Evidence) -> bool:
    """Whether most of a category's articles link with another of them, as those of one subject do."""
    articles = {member.article for member in members}
    return 2 * sum(not articles.isdisjoint(evidence.neighbours[one]) for one in articles) > len(articles)


def _stands_out(title: str, uses: list[float], evidence: Evidence) -> bool:
    """Whether a category's papers use a word of its title often, and more than the other papers do."""
    everywhere = evidence.word_use(title, (1 << evidence.paper_count) - 1)
    least = TELLING[is_vague(title)]
    return any(use >= max(least, min(LIFT * usual, 0.8)) for use, usual in zip(uses, everywhere, strict=True))
