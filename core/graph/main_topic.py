"""Which topic is the field itself."""

import numpy as np
from numpy.typing import NDArray

from .titles import bare_title, stems
from .topic_graph import Topic, TopicGraph


def field_scores(graph: TopicGraph) -> NDArray[np.float64]:
    """How well each topic names the whole collection. The highest is the main topic."""
    mentioned = np.diff(graph.direct.indptr) / max(graph.paper_count, 1)
    named = mentioned if graph.title_share is None else graph.title_share
    words = np.array([len(stems(bare_title(topic.title))) for topic in graph.topics])
    asked = set(stems(graph.query))
    fit = np.array([_fit(topic, asked) for topic in graph.topics])
    return (mentioned + named) * np.where(words > 1, 1.0, 0.6) * (1 + 20 * fit**3)


def _fit(topic: Topic, asked: set[str]) -> float:
    """The overlap of the query's words with those of the topic's nearest title."""
    if not asked:
        return 0
    titles = [set(stems(bare_title(title))) for title in topic.titles]
    return max(2 * len(words & asked) / (len(words) + len(asked)) for words in titles)
