"""A whole collection at once: which papers have and lack which topics, and its leading eigenarticles."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
lazy from scipy.cluster.hierarchy import leaves_list, linkage

from ..papers.paper import Paper
from .advice import Advice
from .advisor import LEAST_DOCUMENTS, Advisor
from .models.folds import sample_by_content
from .models.pca import eigenspace
from .models.vectors import best
from .worth import can_be_missing

PRESENT = -1
_MOST_DOCUMENTS = 2_000
_LEAST_LOADING = 0.25


@dataclass(frozen=True, eq=False)
class Grid:
    """Topics by papers, with like rows and like columns side by side."""

    titles: list[str]
    papers: list[Paper]
    order: list[int]
    """Where each of `papers` stood in the advice."""
    ranks: NDArray[np.intp]
    """`PRESENT`, the topic's rank from 1 among those that the paper lacks, or 0 for neither."""


def grid_of(advice: Sequence[Advice], most_topics: int = 24) -> Grid:
    """The topics that are missing most often and highest on the lists."""
    missed: Counter[str] = Counter()
    for one in advice:
        missed.update({topic.title: len(one.missing) - rank for rank, topic in enumerate(one.missing)})
    titles = sorted(missed, key=lambda title: (-missed[title], title))[:most_topics]
    ranks = np.zeros((len(titles), len(advice)), np.intp)
    for column, one in enumerate(advice):
        states = {topic.title: rank for rank, topic in enumerate(one.missing, 1)}
        states |= dict.fromkeys([*one.present, *one.implied], PRESENT)
        ranks[:, column] = [states.get(title, 0) for title in titles]
    closeness = (ranks != 0) + 0.5 * (ranks == PRESENT)
    rows, columns = _clustered(closeness), _clustered(closeness.T)
    papers = [advice[column].paper for column in columns]
    return Grid([titles[at] for at in rows], papers, columns, ranks[np.ix_(rows, columns)])


def _clustered(points: NDArray[np.floating]) -> list[int]:
    if len(points) < 3 or not points.size:
        return list(range(len(points)))
    return leaves_list(linkage(points, "ward", optimal_ordering=True)).tolist()


def eigenarticles(advisor: Advisor, count: int = 6, topics_each: int = 8) -> list[list[str]]:
    """The titles of the strongest topics in each leading principal component of the advisor's background."""
    concepts = advisor.concepts
    has_topics = np.diff(concepts.mentioned.indptr) > 0
    documents = sample_by_content(advisor.background.papers, has_topics, _MOST_DOCUMENTS)
    # A topic of one or two papers would make a component of their quirks.
    shared = [
        concept
        for concept in np.flatnonzero((concepts.counts > 2) & (advisor.worth > 0)).tolist()
        if can_be_missing(title := concepts.titles[concept]) and title not in concepts.hidden
    ]
    if len(documents) < LEAST_DOCUMENTS or not shared:
        return []
    found = []
    for eigenarticle in eigenspace(concepts.mentioned[documents][:, shared], count).eigenarticles:
        # An eigenvector's sign is arbitrary: the end with the heavier topics is shown.
        loadings = eigenarticle if (eigenarticle**3).sum() > 0 else -eigenarticle
        strongest = best(loadings, topics_each)
        strongest = strongest[loadings[strongest] >= _LEAST_LOADING * loadings.max()]
        found.append([concepts.titles[shared[topic]] for topic in strongest.tolist()])
    return found
