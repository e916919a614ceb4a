"""What tells whether a topic belongs to the field: Wikipedia's links, and the words of the papers."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from ..linking.places import position_in
from ..text.tokens import Tokens
from ..wikipedia.provider import Encyclopedia
from .draft import NO_PAGE, Draft, Node
from .title_words import PaperSet, papers_using
from .titles import root, roots


@dataclass(frozen=True)
class Evidence:
    paper_count: int
    neighbours: defaultdict[int, set[int]]
    """For each article of the draft, the others that it links to or is linked from."""
    using: dict[str, PaperSet]
    """For the root of each word of a title, the papers that use it."""

    def are_tied(self, one: Node, other: Node) -> bool:
        return other.article in self.neighbours[one.article]

    def word_use(self, title: str, papers: PaperSet) -> list[float]:
        """For each telling word of a title, the share of some papers that use it."""
        return [(papers & self.using[word]).bit_count() / papers.bit_count() for word in sorted(roots(title))]


def gather_evidence(draft: Draft, tokens: Tokens, encyclopedia: Encyclopedia) -> Evidence:
    words = (word for node in draft.nodes.values() for word in roots(node.title))
    return Evidence(len(tokens.texts), _neighbours(draft, encyclopedia), papers_using(words, tokens, root))


def _neighbours(draft: Draft, encyclopedia: Encyclopedia) -> defaultdict[int, set[int]]:
    """Links count in both directions, since the live provider reads only the central articles."""
    pages = np.array(sorted({node.article for node in draft.nodes.values()} - {NO_PAGE}), np.int32)
    links = encyclopedia.links_out(pages)
    sources = np.repeat(pages, np.diff(links.indptr))
    is_inside = (position_in(pages, links.indices) >= 0) & (links.indices != sources)
    neighbours = defaultdict(set)
    for source, target in zip(sources[is_inside].tolist(), links.indices[is_inside].tolist(), strict=True):
        neighbours[source].add(target)
        neighbours[target].add(source)
    return neighbours
