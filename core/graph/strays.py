"""Dropping the links that are not about the field: ordinary words, wrong senses, people and publishers."""

import re
from functools import lru_cache

from ..linking.vocabulary import Kind, kind_of
from ..wikipedia.pages import CATEGORY
from .categories import OF_A_PERSON
from .draft import NO_PAGE, Changes, Draft, Node
from .evidence import Evidence
from .titles import bare_title, is_vague, lemmas, root, stems, title_key
from .wording import Wording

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
CREDIBLE = 0.45
"""What the linker's confidence, the share of titles and the links with the core must add up to."""
SURE = 0.7
"""The same without titles, for a topic that the papers only use as an adjective."""
PER_CORE_LINK = 0.07
SPECIFIC = 0.15
"""What a technical name of several words adds, or a special sense that the field links to."""
TELLING_TITLES = 4
"""Where fewer titles would be expected to name a topic, having none is chance too often."""
IN_PASSING = 1.7
"""Papers that name a topic fewer times than this, on average, do not dwell on it."""

_NOT_A_SUBJECT = re.compile(
    r"\b(publishers|publishing companies|presses|journals|magazines|digital libraries"
    r"|bibliographic databases|songs|singles|albums|novels|musical groups|television series)\b"
    r"|^\d{4}s? .*films$|\(.*\b(film|song|album|band|novel|journal|magazine|publisher|tv series)\)$"
    rf"|^(si (base |derived )?units|units of (?!measurement$))|{OF_A_PERSON.pattern}"
)
_WRONG_SENSE = "nothing ties this sense to the field"
_ASIDE = "papers mention it in passing, and hardly any is about it"


def drop_strays(draft: Draft, wordings: dict[str, Wording], evidence: Evidence) -> tuple[Draft, Changes]:
    """Drop each linked topic that the collection gives no reason to believe in.

    A term that papers put in their titles stays, as a phrase, when only its article is in doubt.
    """
    leading, parents, is_small = _leading(draft, wordings), draft.parents(), draft.is_small
    core = {node.article for node in leading}
    usual = sum(node.headlines.bit_count() for node in draft.nodes.values()) / max(
        sum(node.size for node in draft.nodes.values()), 1
    )
    reasons = {}
    for name, wording in wordings.items():
        node = draft.nodes[name]
        ties = len(core & evidence.neighbours[node.article])
        if not _is_headlined(node) and _is_no_subject(name, parents[name]):
            reason = "it is a person, a publisher, a work or a unit, not a subject"
        elif is_small:
            reason = _misreading(node, wording, ties, evidence)
        else:
            reason = (
                _ordinary_word(node, wording, ties, evidence)
                or _wrong_sense(node, wording, ties, evidence)
                or _misreading(node, wording, ties, evidence)
                or _aside(node, wording, ties, usual)
            )
        if reason == _ASIDE and not wording.word and _is_beside(node, leading, parents, evidence):
            continue
        if reason:
            reasons[name] = reason

    misnamed = [
        draft.nodes[name]
        for name, wording in wordings.items()
        if name not in reasons and _is_misnamed(draft.nodes[name], wording, evidence)
    ]
    reasons |= {
        node.name: f"the papers say “{wordings[node.name].phrase}”, which may be something else"
        for node in misnamed
    }
    doubted = [draft.nodes[name] for name, reason in reasons.items() if reason == _WRONG_SENSE]
    draft = draft.without(reasons)
    terms = [node for node in doubted if _is_headlined(node) and wordings[node.name].is_noun]
    kept = [_as_phrase(node, bare_title(node.title)) for node in terms]
    renamed = [_as_phrase(node, wordings[node.name].phrase) for node in misnamed]
    kept += [node for node in renamed if _is_headlined(node) or not is_vague(node.title)]
    phrases = {phrase.name: phrase for phrase in kept}
    changes = [f"Dropped {name}: {reason}." for name, reason in reasons.items()]
    changes += [f"Kept {name} as a phrase." for name in phrases if name not in draft.nodes]
    return Draft.of((phrases | draft.nodes).values(), draft.edges), changes


def _leading(draft: Draft, wordings: dict[str, Wording]) -> list[Node]:
    """The most mentioned articles in order, leaving out those that hang on an everyday word."""
    everyday = {name for name, wording in wordings.items() if wording.link_rate < EVERYDAY}
    sure = [node for node in draft.of_kind("article") if node.name not in everyday]
    return sorted(sure, key=lambda node: -node.size)[:CORE_SIZE]


def _ordinary_word(node: Node, wording: Wording, ties: int, evidence: Evidence) -> str:
    if (
        wording.word
        and kind_of(wording.word) == Kind.MODIFIER
        and lemmas(bare_title(node.title)) != (wording.word,)
        and wording.confidence < CREDIBLE
    ):
        return f"the papers only say “{wording.word}”"
    if wording.link_rate >= TERM:
        return ""
    title = [root(lemma) for lemma in lemmas(bare_title(node.title))]
    is_well_tied = len(evidence.neighbours[node.article]) >= WELL_TIED and wording.link_rate >= TERM / 2
    is_field_term = (ties or is_well_tied) and wording.link_rate >= EVERYDAY and root(wording.word) in title
    if title != [root(wording.word)]:
        return "" if is_field_term else f"the papers only say “{wording.word}”"
    is_term = wording.is_noun and (is_field_term or _is_headlined(node))
    return "" if is_term else "the papers use it as an ordinary word"


def _wrong_sense(node: Node, wording: Wording, ties: int, evidence: Evidence) -> str:
    if node.kind == "phrase" or ties or len(evidence.neighbours[node.article]) > 1:
        return ""
    bare = bare_title(node.title)
    if bare != node.title and len(lemmas(bare)) < 3:
        return _WRONG_SENSE
    # "Multistage rocket", where papers say "multi-stage" and never "rocket".
    uses, is_backed = evidence.word_use(node.title, node.papers), wording.is_noun and _is_headlined(node)
    if len(uses) > 1 and 2 * sum(use < UNSAID for use in uses) >= len(uses) and not is_backed:
        return "the papers do not use its name, and nothing ties it to the field"
    return ""


def _misreading(node: Node, wording: Wording, ties: int, evidence: Evidence) -> str:
    """Titles vouch for a link only where they use the article's own words."""
    if wording.is_unit and node.size > 1:
        return "the papers use it as a unit"
    if node.kind == "phrase":
        return ""
    bare = bare_title(node.title)
    uses = evidence.word_use(bare, node.papers) or [1]
    is_said = 2 * (evidence.words.users(bare) & node.papers).bit_count() >= node.size and not is_vague(bare)
    credit = wording.confidence + PER_CORE_LINK * min(ties, 3)
    if not wording.is_noun and not is_said:
        return "" if credit >= SURE else "the papers use it only to qualify other words"
    if max(uses) >= UNSAID:
        credit += node.headlines.bit_count() / (node.size + 1)
    is_specific = (is_said and len(uses) > 1) or (ties > 0 and (bare != node.title or not wording.word))
    return "" if credit + SPECIFIC * is_specific >= CREDIBLE else "the link is unsure, and few titles back it"


def _aside(node: Node, wording: Wording, ties: int, usual: float) -> str:
    """Many papers give a confidence interval, and none is about it. `usual` is the share of titles."""
    expected = usual * node.size
    is_seldom_headlined = (
        node.size >= 10 and expected >= TELLING_TITLES and 6 * node.headlines.bit_count() < expected
    )
    if is_seldom_headlined and ties < 2 and wording.mentions < IN_PASSING * node.size:
        return _ASIDE
    return ""


def _is_beside(node: Node, leading: list[Node], parents: dict[str, list[str]], evidence: Evidence) -> bool:
    """Whether it is linked or filed with the leading article, as Topic model with Latent Dirichlet allocation."""
    return any(
        evidence.are_tied(node, one) or not set(parents[node.name]).isdisjoint(parents[one.name])
        for one in leading[:1]
    )


def _is_misnamed(node: Node, wording: Wording, evidence: Evidence) -> bool:
    """Papers on "digital technology" that never say "electronics" are not about Digital electronics."""
    if node.kind == "phrase" or set(stems(wording.phrase)) <= set(stems(node.title)):
        return False
    return (evidence.words.users(node.title) & node.papers).bit_count() < UNSAID * node.size


def _is_headlined(node: Node) -> bool:
    return node.headlines.bit_count() >= max(2, HEADLINED * node.size)


def _is_no_subject(title: str, categories: list[str]) -> bool:
    """The article that a category is named after, "Digital library", is a subject and not an instance."""
    names = [title, *(category.removeprefix(CATEGORY) for category in categories)]
    return any(
        name == title or title_key(name) != title_key(title) for name in filter(_names_no_subject, names)
    )


@lru_cache(maxsize=100_000)
def _names_no_subject(name: str) -> bool:
    return bool(_NOT_A_SUBJECT.search(name.lower()))


def _as_phrase(node: Node, wording: str) -> Node:
    title = wording[0].upper() + wording[1:]
    return node._replace(title=title, kind="phrase", page=NO_PAGE, article=NO_PAGE, merged=(node.title,))
