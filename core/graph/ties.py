"""Wikipedia's links among the articles of a draft: its evidence of which topics belong together."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from ..wikipedia.provider import Encyclopedia
from .draft import NO_PAGE, Draft


@dataclass(frozen=True)
class Ties:
    neighbours: defaultdict[int, set[int]]
    """For each article, those that it links to or is linked from."""

    def joins(self, one: int, other: int) -> bool:
        return other in self.neighbours[one]


def find_ties(draft: Draft, encyclopedia: Encyclopedia) -> Ties:
    pages = np.array(sorted({node.article for node in draft.nodes.values()} - {NO_PAGE}), np.int32)
    links = encyclopedia.links_out(pages)
    sizes = np.diff(links.indptr)
    is_inside = np.isin(links.indices, pages)
    sources, targets = np.repeat(pages, sizes)[is_inside], links.indices[is_inside]
    neighbours = defaultdict(set)
    for source, target in zip(sources.tolist(), targets.tolist(), strict=True):
        if source != target:
            neighbours[source].add(target)
            neighbours[target].add(source)
    return Ties(neighbours)
