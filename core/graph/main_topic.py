"""Which topic is the field itself."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..wikipedia.provider import Encyclopedia
from .anchors import usual_senses
from .draft import Changes, Draft
from .title_words import TitleWords
from .titles import bare_title, initials, stems
from .topic_graph import TopicGraph

ONE_WORD = 0.8
"""Fields are mostly named in several words, and single words are frequent in any collection."""
QUERY_WEIGHT = 20
RIVALS = 10


def choose_main_topic(
    draft: Draft, words: TitleWords, encyclopedia: Encyclopedia | None, query: str
) -> tuple[Draft, Changes]:
    """A topic scores for the papers that mention it, use its words or put it in their titles."""
    nodes, children = list(draft.nodes.values()), draft.children()
    if not nodes:
        return draft, []
    senses = usual_senses([query], encyclopedia) if encyclopedia and query else ()
    meant = {page for _, page, share in senses if share >= 0.5}
    fits = [1 if node.article in meant else _fit((node.title, *node.merged), query) for node in nodes]
    support = []
    for node, fit in zip(nodes, fits, strict=True):
        papers = node.papers
        if fit == 1:  # it may be a category, which has no papers of its own
            papers = draft.papers_of([node.name, *children[node.name]])
        counted = papers.bit_count() + 2 * node.headlines.bit_count()
        support.append(counted / words.paper_count + words.share(node.title))
    main = nodes[_scores([node.title for node in nodes], support, fits).argmax()]
    return replace(draft, main=main.name), [f"The main topic is {main.title}."]


def field_scores(graph: TopicGraph) -> NDArray[np.float64]:
    """How well each topic of a finished graph names the whole collection.

    A graph whose extension edges are known keeps its main topic first, since that was chosen with the
    papers at hand. In the authors' files it is merely the most frequent topic.
    """
    mentioned = np.diff(graph.direct.indptr) / max(graph.paper_count, 1)
    support = mentioned + (mentioned if graph.title_share is None else graph.title_share)
    fits = [_fit(topic.titles, graph.query) for topic in graph.topics]
    scores = _scores([topic.title for topic in graph.topics], support.tolist(), fits)
    if graph.extension_edges and graph.main_topic is not None:
        scores[graph.main_topic] = scores.max() + 1
    return scores


def _scores(titles: list[str], support: list[float], fits: list[float]) -> NDArray[np.float64]:
    words = [frozenset(stems(bare_title(title))) for title in titles]
    scores = np.array(support) * [ONE_WORD if len(one) < 2 else 1 for one in words]
    return _yielding_to_longer_names(scores, words) * (1 + QUERY_WEIGHT * np.array(fits) ** 3)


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


def _fit(titles: Sequence[str], query: str) -> float:
    """The overlap of the query's words with those of a topic's nearest title, or with its initials."""
    if not (asked := set(stems(query))):
        return 0
    worded = [set(stems(bare_title(title))) for title in titles]
    worded += [{letters} for letters in map(initials, titles) if len(letters) > 2]
    return max(2 * len(words & asked) / (len(words) + len(asked)) for words in worded)
