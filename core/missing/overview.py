"""A whole collection at once: who has and lacks what, what no paper mentions, and its themes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import leaves_list, linkage

from ..papers.paper import Paper
from .advice import Advice
from .advisor import Advisor
from .background import LEAST_DOCUMENTS
from .corpus import Corpus, row
from .folds import Folds
from .pca import eigenspace
from .vectors import best
from .wording import Wording, telling_roots
from .worth import is_worth_suggesting

PRESENT = -1
_THEME_DOCUMENTS = 2_000
_LEAST_LOADING = 0.25
_LEAST_LINKING = 2
_LINKING_SHOWN = 3


@dataclass(frozen=True, eq=False)
class Grid:
    """Topics by papers, with like rows and like columns side by side."""

    titles: list[str]
    papers: list[Paper]
    order: list[int]
    """Where each of `papers` stood in the advice."""
    ranks: NDArray[np.intp]
    """`PRESENT`, the topic's rank from 1 among those that the paper lacks, or 0 for neither."""


@dataclass(frozen=True)
class Gap:
    title: str
    linked_from: tuple[str, ...]
    """The field's own topics whose articles link to it, the weightiest first."""


def grid_of(advice: Sequence[Advice], most_topics: int = 24) -> Grid:
    """The topics that are missing most often and highest on the lists."""
    missed: Counter[str] = Counter()
    for one in advice:
        missed.update({topic.title: len(one.missing) - rank for rank, topic in enumerate(one.missing)})
    titles = sorted(missed, key=lambda title: (-missed[title], title))[:most_topics]
    ranks = np.zeros((len(titles), len(advice)), np.intp)
    for column, one in enumerate(advice):
        states = {topic.title: rank for rank, topic in enumerate(one.missing, 1)}
        states |= dict.fromkeys([*one.present, *(topic.title for topic in one.unlinked)], PRESENT)
        ranks[:, column] = [states.get(title, 0) for title in titles]
    closeness = (ranks != 0) + 0.5 * (ranks == PRESENT)
    rows, columns = _clustered(closeness), _clustered(closeness.T)
    papers = [advice[column].paper for column in columns]
    return Grid([titles[at] for at in rows], papers, columns, ranks[np.ix_(rows, columns)])


def _clustered(points: NDArray[np.floating]) -> list[int]:
    if len(points) < 3 or not points.size:
        return list(range(len(points)))
    return leaves_list(linkage(points, "ward", optimal_ordering=True)).tolist()


def unmentioned(advisor: Advisor, count: int = 18) -> list[Gap]:
    """The topics that no paper names, and that the articles on the papers' own topics link to most.

    The advisor's background is Wikipedia. An article counts for more the more papers have its topic.
    """
    texts, articles = advisor.texts, advisor.background.corpus
    papers = dict(zip(texts.corpus.titles, texts.corpus.counts.tolist(), strict=True))
    subjects = [advisor.vocabulary.name(article.id) for article in articles.papers]
    weights = (
        np.array([papers.get(title, 0) * advisor.sureness.get(title, 1) ** 2 for title in subjects]) ** 0.5
    )
    weights /= np.diff(articles.matrix.indptr).clip(20) ** 0.5
    linking = articles.matrix.T.tocsr()
    scores = linking @ weights * advisor.telling * (linking @ (weights > 0).astype(int) >= _LEAST_LINKING)
    named = set(papers).union(*texts.named)
    wording = Wording(texts.tokens, range(len(texts.corpus.papers)), papers)
    gaps: dict[frozenset[str], Gap] = {}
    for topic in np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)].tolist():
        title = articles.titles[topic]
        if (
            title not in named
            and is_worth_suggesting(title)
            and not wording.covers(roots := telling_roots(title))
        ):
            sources = row(linking, topic)
            sources = sources[weights[sources] > 0]
            strongest = sources[best(weights[sources], _LINKING_SHOWN)].tolist()
            gaps.setdefault(roots, Gap(title, tuple(dict.fromkeys(subjects[at] for at in strongest))))
        if len(gaps) == count:
            break
    return list(gaps.values())


def themes(corpus: Corpus, count: int = 6, topics_each: int = 8) -> list[list[str]]:
    """The strongest topics of the leading eigenarticles."""
    documents = Folds(corpus, _THEME_DOCUMENTS).documents
    # A topic of one or two papers would make a theme of their quirks.
    shared = np.flatnonzero(
        (corpus.counts > 2) & np.array(list(map(is_worth_suggesting, corpus.titles)), bool)
    )
    if len(documents) < LEAST_DOCUMENTS or not len(shared):
        return []
    found = []
    for eigenarticle in eigenspace(corpus.matrix[documents][:, shared], count).eigenarticles:
        # An eigenvector's sign is arbitrary: the end with the heavier topics is shown.
        loadings = eigenarticle if (eigenarticle**3).sum() > 0 else -eigenarticle
        strongest = best(loadings, topics_each)
        strongest = strongest[loadings[strongest] >= _LEAST_LOADING * loadings.max()]
        found.append([corpus.titles[topic] for topic in shared[strongest].tolist()])
    return found
