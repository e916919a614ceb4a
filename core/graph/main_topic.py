"""Which topic is the field itself."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from .titles import bare_title, stems
from .topic_graph import Topic, TopicGraph

ONE_WORD = 0.8
"""Fields are mostly named in several words, and single words are frequent in any collection."""
QUERY_WEIGHT = 20
RIVALS = 10


def field_scores(graph: TopicGraph) -> NDArray[np.float64]:
    """How well each topic of a finished graph names the whole collection.

    A graph whose extension edges are known keeps its main topic first, since that was chosen with the
    papers at hand. In the authors' files it is merely the most frequent topic.
    """
    scores = score_fields(graph)
    if graph.extension_edges and graph.main_topic is not None:
        scores[graph.main_topic] = scores.max() + 1
    return scores


def score_fields(
    graph: TopicGraph, headlined: Sequence[float] | float = 0, meant: Collection[int] = ()
) -> NDArray[np.float64]:
    """A topic scores for the papers that mention it, use its words or put it in their titles.

    `headlined` is the share of the last kind, and `meant` the topics that Wikipedia takes the query for.
    """
    mentioned = np.diff(graph.direct.indptr) / max(graph.paper_count, 1)
    named = mentioned if graph.title_share is None else graph.title_share
    words = [frozenset(stems(bare_title(topic.title))) for topic in graph.topics]
    scores = (mentioned + named + 2 * np.array(headlined)) * [
        ONE_WORD if len(one) < 2 else 1 for one in words
    ]
    scores = _yielding_to_longer_names(scores, words)
    if asked := frozenset(stems(graph.query)):
        fit = np.array([_fit(topic, asked) for topic in graph.topics], np.float64)
        fit[list(meant)] = 1
        held = np.diff(graph.transitive.indptr) / max(graph.paper_count, 1)
        scores = np.where(fit == 1, np.maximum(scores, held), scores)  # a category has no papers of its own
        scores *= 1 + QUERY_WEIGHT * fit**3
    return scores


def _yielding_to_longer_names(
    scores: NDArray[np.float64], words: list[frozenset[str]]
) -> NDArray[np.float64]:
    """Every paper on climate change says "climate", which is no reason to prefer that."""
    rivals = np.argsort(-scores, kind="stable")[:RIVALS].tolist()
    lowered = scores.copy()
    for topic in rivals:
        longer = max((scores[rival] for rival in rivals if words[topic] < words[rival]), default=0)
        if 2 * longer >= scores[topic]:
            lowered[topic] = min(scores[topic], 0.9 * longer)
    return lowered


def _fit(topic: Topic, asked: frozenset[str]) -> float:
    """The overlap of the query's words with those of the topic's nearest title."""
    titles = [set(stems(bare_title(title))) for title in topic.titles]
    return max(2 * len(words & asked) / (len(words) + len(asked)) for words in titles)
