"""What tells whether a topic belongs to the field: Wikipedia's links, and the words of the papers."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from ..linking.places import position_in
from ..text.tokens import Tokens
from ..wikipedia.provider import Encyclopedia, Ids
from .draft import NO_PAGE, Draft, Node
from .title_words import PaperSet, TitleWords
from .titles import bare_title, roots


@dataclass(frozen=True)
class Evidence:
    """Articles are known by their pages."""

    words: TitleWords
    neighbours: defaultdict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    """For each article of the draft, the others that it links to or is linked from."""
    in_links: dict[int, int] = field(default_factory=dict)
    definitions: dict[int, str] = field(default_factory=dict)

    @property
    def paper_count(self) -> int:
        return self.words.paper_count

    def are_tied(self, one: Node, other: Node) -> bool:
        return other.article in self.neighbours[one.article]

    def fame(self, node: Node) -> int:
        return self.in_links.get(node.article, 0)

    def defines_by(self, node: Node, other: Node) -> bool:
        """Whether a topic's first sentence names another."""
        return f" {bare_title(other.title).lower()}" in self.definitions.get(node.article, "").lower()

    def word_use(self, title: str, papers: PaperSet) -> list[float]:
        """For each telling word of a title, the share of some papers that use it."""
        size, users = papers.bit_count(), self.words.by_root
        return [(papers & users[word]).bit_count() / size for word in sorted(roots(title))]


def gather_evidence(draft: Draft, tokens: Tokens, encyclopedia: Encyclopedia | None) -> Evidence:
    words = TitleWords([node.title for node in draft.nodes.values()], tokens)
    if encyclopedia is None:
        return Evidence(words)
    articles = sorted({node.article for node in draft.nodes.values()} - {NO_PAGE})
    pages = np.array(articles, np.int32)
    return Evidence(
        words,
        _neighbours(pages, encyclopedia),
        dict(zip(articles, encyclopedia.in_link_counts(pages).tolist(), strict=True)),
        dict(zip(articles, encyclopedia.definitions(pages), strict=True)),
    )


def _neighbours(pages: Ids, encyclopedia: Encyclopedia) -> defaultdict[int, set[int]]:
    """Links count in both directions, since the live provider reads only the central articles."""
    links = encyclopedia.links_out(pages)
    sources = np.repeat(pages, np.diff(links.indptr))
    is_inside = (position_in(pages, links.indices) >= 0) & (links.indices != sources)
    neighbours = defaultdict(set)
    for source, target in zip(sources[is_inside].tolist(), links.indices[is_inside].tolist(), strict=True):
        neighbours[source].add(target)
        neighbours[target].add(source)
    return neighbours
