"""Dropping the links that are not about the field: ordinary words, wrong senses and publishers."""

import re
from dataclasses import replace

from ..wikipedia.pages import CATEGORY
from .draft import NO_PAGE, Changes, Draft, Node
from .evidence import Evidence
from .titles import bare_title, lemmas, root, title_key
from .wording import Word

CORE_SIZE = 8
"""How many of the most mentioned articles stand for the field."""
WELL_TIED = 4
"""Links with this many other topics make up for having none with those."""
TERM = 0.2
"""The link rate from which a word is a term wherever it stands."""
EVERYDAY = 0.04
"""The link rate under which only the papers' titles can make it one."""
HEADLINED = 0.2
"""The share of its papers that name a topic in their titles, if it is what they are about."""
UNSAID = 0.15
"""A word of a title that fewer of the topic's papers use is not theirs."""

_PUBLISHER_OR_WORK = re.compile(
    r"\b(publishers|publishing companies|presses|journals|magazines|digital libraries"
    r"|bibliographic databases|songs|singles|albums|novels|musical groups|television series)\b"
    r"|^\d{4}s? .*films$|\(.*\b(film|song|album|band|novel|journal|magazine|publisher|tv series)\)$"
)
_WRONG_SENSE = "nothing ties this sense to the field"


def drop_strays(draft: Draft, words: dict[str, Word], evidence: Evidence) -> tuple[Draft, Changes]:
    """Drop each linked topic that the collection gives no reason to believe in.

    A term that papers put in their titles stays, as a phrase, when only its article is in doubt.
    """
    core = _core(draft, words)
    parents = draft.parents()
    is_small = draft.is_small
    reasons = {}
    for name, node in draft.nodes.items():
        if not node.is_doubtful:
            continue
        if not _is_headlined(node) and _is_publisher_or_work(name, parents[name]):
            reasons[name] = "it is a publisher or a work, not a subject"
        elif not is_small and (reason := _doubt(node, words.get(name), evidence, core)):
            reasons[name] = reason

    doubted = [draft.nodes[name] for name, reason in reasons.items() if reason == _WRONG_SENSE]
    draft = draft.without(reasons)
    phrases = {phrase.name: phrase for phrase in map(_as_phrase, filter(_is_headlined, doubted))}
    changes = [f"Dropped {name}: {reason}." for name, reason in reasons.items()]
    changes += [f"Kept {name} as a phrase." for name in phrases if name not in draft.nodes]
    return Draft.of((phrases | draft.nodes).values(), draft.edges), changes


def _core(draft: Draft, words: dict[str, Word]) -> set[int]:
    """The most mentioned articles, leaving out those that hang on an everyday word."""
    everyday = {name for name, word in words.items() if word.link_rate < EVERYDAY}
    sure = [node for node in draft.of_kind("article") if node.name not in everyday]
    return {node.article for node in sorted(sure, key=lambda node: -node.size)[:CORE_SIZE]}


def _doubt(node: Node, word: Word | None, evidence: Evidence, core: set[int]) -> str:
    """Why a topic should go, if it should."""
    bare, neighbours = bare_title(node.title), evidence.neighbours[node.article]
    is_tied = not core.isdisjoint(neighbours)
    if word and word.link_rate < TERM:
        title = [root(lemma) for lemma in lemmas(bare)]
        is_central = is_tied or (len(neighbours) >= WELL_TIED and word.link_rate >= TERM / 2)
        is_field_term = is_central and word.link_rate >= EVERYDAY and root(word.text) in title
        if title != [root(word.text)]:
            if not is_field_term:
                return f"the papers only say “{word.text}”"
        elif not word.is_noun or not (is_field_term or _is_headlined(node)):
            return "the papers use it as an ordinary word"
    if node.kind == "phrase" or is_tied or len(neighbours) > 1:
        return ""
    if bare != node.title and len(lemmas(bare)) < 3:
        return _WRONG_SENSE
    # "Multistage rocket", where papers say "multi-stage" and never "rocket".
    uses = evidence.word_use(node.title, node.papers)
    if len(uses) > 1 and 2 * sum(use < UNSAID for use in uses) >= len(uses) and not _is_headlined(node):
        return "the papers do not use its name, and nothing ties it to the field"
    return ""


def _is_headlined(node: Node) -> bool:
    return node.headlines.bit_count() >= max(2, HEADLINED * node.size)


def _is_publisher_or_work(title: str, categories: list[str]) -> bool:
    """The article that a category is named after, "Digital library", is a subject and not an instance."""
    names = [title, *(category.removeprefix(CATEGORY) for category in categories)]
    kinds = [name for name in names if _PUBLISHER_OR_WORK.search(name.lower())]
    return any(name == title or title_key(name) != title_key(title) for name in kinds)


def _as_phrase(node: Node) -> Node:
    title = bare_title(node.title)
    return replace(node, title=title, kind="phrase", page=NO_PAGE, article=NO_PAGE, merged=(node.title,))
