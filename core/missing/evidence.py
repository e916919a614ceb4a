"""Why a topic was suggested: the similar documents that discuss it, and what they share with the paper."""

from collections.abc import Sequence

import numpy as np

from ..papers.paper import Paper
from .advice import Evidence
from .background import Background
from .corpus import row
from .likeness import Likeness
from .vectors import Documents, Scores

_MOST_SHOWN = 3
_MOST_WEIGHED = 10


class Witnesses:
    """The documents of a background, ready to be compared with any paper."""

    def __init__(self, background: Background) -> None:
        self._corpus, self._folds = background.corpus, background.folds
        self._likeness = Likeness.within(background.documents)
        self._units = self._likeness.units(background.documents).T.tocsr()
        self._holders = self._corpus.matrix.T.tocsr()

    def evidence(
        self, papers: Sequence[Paper], documents: Documents, titles: Sequence[Sequence[str]]
    ) -> list[tuple[Evidence, ...]]:
        """For each of some papers, the evidence for each of the titles that it lacks."""
        alike = (self._likeness.units(documents) @ self._units).toarray()
        found = []
        for position, paper in enumerate(papers):
            alike[position, self._folds.twins(paper)] = -1
            own = set(row(documents.topics, position).tolist())
            found.append(tuple(self._weigh(own, alike[position], title) for title in titles[position]))
        return found

    def _weigh(self, own: set[int], alike: Scores, title: str) -> Evidence:
        corpus = self._corpus
        holders = row(self._holders, corpus.positions[title])
        holders = holders[alike[holders] >= 0]
        closest = holders[np.lexsort((self._folds.hashes[holders], -alike[holders]))[:_MOST_WEIGHED]]
        closest = closest[alike[closest] > 0].tolist()
        pull: dict[int, float] = {}
        for holder in closest:
            for topic in own.intersection(row(corpus.matrix, holder).tolist()):
                # Less for a common topic, or the field's own name would explain everything.
                pull[topic] = pull.get(topic, 0) + alike[holder] ** 2 / corpus.counts[topic] ** 0.5
        strongest = sorted(pull, key=lambda topic: (-pull[topic], topic))[:_MOST_SHOWN]
        return Evidence(
            because=tuple(corpus.titles[topic] for topic in strongest),
            similar=tuple(corpus.papers[holder] for holder in closest[:_MOST_SHOWN]),
            support=len(holders),
        )
