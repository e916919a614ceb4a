"""Step 3: one topic for all the titles of one thing."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import reduce
from itertools import chain, combinations
from operator import or_

import numpy as np

from ..linking.links import Links
from ..text.tokens import Tokens
from ..wikipedia.provider import Encyclopedia
from .anchors import usual_senses
from .draft import NO_PAGE, Changes, Draft, Node
from .titles import bare_title, initials, lemmas, title_key, without_padding

SYNONYM = 0.3
"""The share of the links worded as one article's title that must lead to another, for the two to merge."""
GLOSSED = 0.2
"""The share of its papers in which a topic must stand in brackets beside another, for the same."""
_KIND_ORDER = {"article": 0, "category": 1, "phrase": 2}


def merge_duplicates(
    draft: Draft, links: Links, tokens: Tokens, encyclopedia: Encyclopedia | None
) -> tuple[Draft, Changes]:
    """Merge an article with its category, and titles equal up to lemmatisation, redirect or abbreviation."""
    groups = {name: [name] for name in draft.nodes}
    for one, other in chain(_duplicates(draft, encyclopedia), _glossed(draft, links, tokens)):
        if groups[one] is not groups[other] and not _undoes_a_doubt(draft.nodes[one], draft.nodes[other]):
            joined = groups[one] + groups[other]
            groups.update(dict.fromkeys(joined, joined))

    renamed: dict[str, str] = {}
    nodes, changes = [], []
    for name, group in groups.items():
        if name == group[0]:
            node = _merged([draft.nodes[member] for member in group])
            nodes.append(node)
            renamed.update(dict.fromkeys(group, node.name))
            changes += [f"Merged {member} into {node.name}." for member in group if member != node.name]
    edges = ((renamed[parent], renamed[child]) for parent, child in draft.edges)
    return Draft.of(nodes, (edge for edge in edges if edge[0] != edge[1])), sorted(changes)


def _undoes_a_doubt(*pair: Node) -> bool:
    """A phrase that was taken from a doubtful article must not find its way back through a category."""
    is_rescued = any(node.kind == "phrase" and node.merged for node in pair)
    return is_rescued and any(node.kind == "category" for node in pair)


def _duplicates(draft: Draft, encyclopedia: Encyclopedia | None) -> Iterator[tuple[str, str]]:
    first: dict[str | int, str] = {}
    for name, node in draft.nodes.items():
        yield first.setdefault(title_key(node.title), name), name
        if node.article != NO_PAGE:
            yield first.setdefault(node.article, name), name
    yield from _same_but_for_bracket(draft)
    yield from _abbreviations(draft)
    yield from _fragments(draft)
    if encyclopedia:
        yield from _synonyms(draft, encyclopedia)
        yield from _padded_categories(draft, encyclopedia)


def _same_but_for_bracket(draft: Draft) -> Iterator[tuple[str, str]]:
    """A title whose bracket is needed only in Wikipedia, and its own category or the plain name."""
    senses = defaultdict(list)
    for node in draft.nodes.values():
        senses[title_key(bare_title(node.title))].append(node)
    for alike in senses.values():
        for one, other in combinations(alike, 2):
            is_member = not draft.edges.isdisjoint([(one.name, other.name), (other.name, one.name)])
            is_plain = any(node.title == bare_title(node.title) for node in (one, other))
            is_twin = is_plain and len(lemmas(bare_title(one.title))) > 1
            if is_member or is_twin or (len(alike) == 2 and "phrase" in (one.kind, other.kind)):
                yield one.name, other.name


def _abbreviations(draft: Draft) -> Iterator[tuple[str, str]]:
    """A title in capitals, and the only title with those initials. Two letters fit too many."""
    spelled_out: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for name, node in draft.nodes.items():
        spelled_out[initials(node.title)][title_key(node.title)] = name
    for name, node in draft.nodes.items():
        letters = node.title.removesuffix("s")
        if letters.isupper() and len(letters) > 2 and len(meanings := spelled_out[letters.lower()]) == 1:
            yield name, min(meanings.values())


def _glossed(draft: Draft, links: Links, tokens: Tokens) -> Iterator[tuple[str, str]]:
    """Two topics, where papers give one as the other's short name: "coronavirus disease 2019 (COVID-19)"."""
    nodes = {topic: node for node in draft.nodes.values() for topic in node.linked}
    is_next = (links.start[1:] == links.end[:-1] + 2) & (links.paper[1:] == links.paper[:-1])
    first = np.flatnonzero(is_next & (links.topic[1:] != links.topic[:-1]))
    columns = links.topic[first], links.topic[first + 1], links.paper[first]
    spans = links.start[first], links.start[first + 1], links.end[first + 1]
    pairs: Counter[tuple[int, int]] = Counter()
    for long, short, paper, start, inner, end in zip(*(one.tolist() for one in columns + spans), strict=True):
        text = tokens.texts[paper]
        if text[inner - 1] + text[end : end + 1] == "()" and text[inner] == text[start].upper():
            pairs[long, short] += long in nodes and short in nodes
    for (long, short), count in sorted(pairs.items()):
        if count >= 2 and count >= GLOSSED * min(nodes[long].size, nodes[short].size):
            yield nodes[long].name, nodes[short].name


def _padded_categories(draft: Draft, encyclopedia: Encyclopedia) -> Iterator[tuple[str, str]]:
    """The category "Classification algorithms", and the article in it that "classification" means."""
    padded = [node for node in draft.of_kind("category") if without_padding(node.title) != node.title]
    articles = {node.page: node.name for node in draft.of_kind("article")}
    for at, page, _ in usual_senses([without_padding(node.title) for node in padded], encyclopedia):
        if (padded[at].name, articles.get(page)) in draft.edges and " " in articles[page]:
            yield padded[at].name, articles[page]


def _fragments(draft: Draft) -> Iterator[tuple[str, str]]:
    """A one-word phrase, and a larger topic that has that word and its papers: "Anomaly detection"."""
    holders = defaultdict(list)
    for node in draft.nodes.values():
        for word in lemmas(bare_title(node.title)):
            holders[word].append(node)
    for node in draft.of_kind("phrase"):
        if len(words := lemmas(node.title)) == 1 and holders[words[0]]:
            whole = max(holders[words[0]], key=lambda holder: holder.size)
            if whole.size >= node.size and (whole.papers & node.papers).bit_count() >= 0.8 * node.size:
                yield node.name, whole.name


def _synonyms(draft: Draft, encyclopedia: Encyclopedia) -> Iterator[tuple[str, str]]:
    """Two articles, where Wikipedia's editors often write the title of one to link to the other."""
    articles = {node.page: node.name for node in draft.of_kind("article")}
    plain = [name for name in articles.values() if name == bare_title(name)]
    for at, page, share in usual_senses(plain, encyclopedia):
        title, other = plain[at], articles.get(page, "")
        if other and other != title and other == bare_title(other):
            # "Neural network" is short for "Artificial neural network".
            is_short_form = len(lemmas(title)) > 1 and lemmas(other)[1:] == lemmas(title)
            if share >= (SYNONYM / 2 if is_short_form else SYNONYM):
                yield title, other


def _merged(group: list[Node]) -> Node:
    """Named after its most mentioned article, and in full rather than by initials."""
    if len(group) == 1:
        return group[0]
    group.sort(key=lambda node: (_KIND_ORDER[node.kind], node.title.isupper(), -node.size, node.title))
    head = group[0]
    return head._replace(
        article=next((node.article for node in group if node.article != NO_PAGE), NO_PAGE),
        papers=reduce(or_, (node.papers for node in group)),
        headlines=reduce(or_, (node.headlines for node in group)),
        linked=tuple(topic for node in group for topic in node.linked),
        merged=tuple(
            sorted({title for node in group for title in (node.title, *node.merged)} - {head.title})
        ),
    )
