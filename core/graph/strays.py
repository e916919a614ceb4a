"""Dropping the links that are not about the field: ordinary words, wrong senses and publishers."""

import re
from collections import defaultdict
from dataclasses import replace

from ..linking.links import Links
from ..text.tokens import Tokens
from ..wikipedia.pages import CATEGORY
from ..wikipedia.provider import Encyclopedia
from .draft import NO_PAGE, Changes, Draft, Node
from .ties import Ties
from .titles import bare_title, is_asked_for, lemmas, root
from .wording import Wording, measure_wording

CORE_SIZE = 8
"""How many of the most mentioned articles stand for the field."""
TERM = 0.2
"""The link rate from which a word is a term wherever it stands."""
EVERYDAY = 0.04
"""The link rate under which only the papers' titles can make it one."""
HEADLINED = 0.2
"""The share of its papers that name a topic in their titles, if it is what they are about."""

_PUBLISHING_AND_WORKS = re.compile(
    r"\b(publishers|publishing companies|presses|journals|magazines|digital libraries|bibliographic databases"
    r"|songs|singles|albums|novels|musical groups|television series)\b|^\d{4}s? .*films$"
    r"|\(.*\b(film|song|album|band|novel|journal|magazine|publisher|tv series)\)$"
)


def drop_strays(
    draft: Draft, links: Links, tokens: Tokens, encyclopedia: Encyclopedia, ties: Ties, query: str
) -> tuple[Draft, Changes]:
    """Drop each linked topic that the collection gives no reason to believe in.

    A term that papers put in their titles stays, as a phrase, when only its article is in doubt.
    """
    nodes = [
        node
        for node in draft.nodes.values()
        if node.linked and not node.is_given and not is_asked_for(node.title, query)
    ]
    wordings = dict(
        zip((node.name for node in nodes), measure_wording(nodes, links, tokens, encyclopedia), strict=True)
    )
    core = _core(draft, wordings)
    parents = defaultdict(list)
    for parent, child in draft.edges:
        parents[child].append(parent)

    dropped, phrases, changes = [], [], []
    for node in nodes:
        wording = wordings[node.name]
        is_headlined = wording.in_titles >= max(2, HEADLINED * node.size)
        neighbours = ties.neighbours[node.article] - {node.article}
        is_tied = not core.isdisjoint(neighbours)
        if not is_headlined and any(map(_is_publisher_or_work, [node.title, *parents[node.name]])):
            reason = "it is a publisher or a work, not a subject"
        elif draft.is_small:
            continue
        elif not (reason := _doubt(node, wording, is_headlined, is_tied)):
            if (
                node.title == bare_title(node.title)
                or node.kind == "phrase"
                or is_tied
                or len(neighbours) > 1
            ):
                continue
            reason = "nothing ties this sense to the field"
            if is_headlined:
                phrases.append(_as_phrase(node))
        dropped.append(node.name)
        changes.append(f"Dropped {node.title}: {reason}.")
    draft = draft.without(dropped)
    phrases = [phrase for phrase in phrases if phrase.name not in draft.nodes]
    changes += [f"Kept {phrase.title} as a phrase." for phrase in phrases]
    return Draft.of([*draft.nodes.values(), *phrases], draft.edges), changes


def _core(draft: Draft, wordings: dict[str, Wording]) -> set[int]:
    """The most mentioned articles, leaving out those that hang on an everyday word."""
    sure = [
        node
        for node in draft.of_kind("article")
        if node.name not in wordings or wordings[node.name].link_rate >= EVERYDAY
    ]
    return {node.article for node in sorted(sure, key=lambda node: -node.size)[:CORE_SIZE]}


def _doubt(node: Node, wording: Wording, is_headlined: bool, is_tied: bool) -> str:
    """Why a topic that hangs on one word should go, if it should."""
    if not wording.word or wording.link_rate >= TERM:
        return ""
    roots = [root(word) for word in lemmas(bare_title(node.title))]
    is_uncommon = wording.link_rate >= EVERYDAY
    if roots == [root(wording.word)]:
        return "" if is_headlined or (is_tied and is_uncommon) else "the papers use it as an ordinary word"
    if root(wording.word) in roots and is_tied and is_uncommon:
        return ""
    return f"the papers only say “{wording.word}”"


def _is_publisher_or_work(name: str) -> bool:
    return bool(_PUBLISHING_AND_WORKS.search(name.removeprefix(CATEGORY).lower()))


def _as_phrase(node: Node) -> Node:
    return replace(
        node, title=bare_title(node.title), kind="phrase", page=NO_PAGE, article=NO_PAGE, merged=(node.title,)
    )
