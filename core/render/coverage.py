"""Which papers a summary of each size holds."""

import numpy as np
from numpy.typing import NDArray

from ..graph.topic_graph import TopicGraph
from ..summary.topic_map import TopicMap
from ..text.messages import counted


def own_papers(graph: TopicGraph, topic: int) -> NDArray[np.int32]:
    """The papers that are about the topic itself, and not only about a topic under it."""
    return graph.direct.indices[graph.direct.indptr[topic] : graph.direct.indptr[topic + 1]]


def covering_sizes(topic_map: TopicMap, start: int = 0) -> NDArray[np.int64]:
    """For each paper, the first T at which a topic from position `start` on holds it, or the last T + 1."""
    sequence = topic_map.summary.sequence
    sizes = np.full(len(topic_map.papers), len(sequence) + 1)
    for position in reversed(range(start, len(sequence))):
        sizes[topic_map.graph.papers_of(sequence[position])] = position + 1
    return sizes


def coverage(topic_map: TopicMap, size: int) -> str:
    """Where the first topic holds every paper, only the others say anything."""
    covered = np.count_nonzero(covering_sizes(topic_map) <= size)
    if size > 1 and len(topic_map.graph.papers_of(topic_map.summary.sequence[0])) == len(topic_map.papers):
        narrower = np.count_nonzero(covering_sizes(topic_map, start=1) <= size)
        return f"{size:,} topics. The subtopics cover {narrower:,} of {counted(len(topic_map.papers))}."
    verb = "covers" if size == 1 else "cover"
    return f"{counted(size, 'topic')} {verb} {covered:,} of {counted(len(topic_map.papers))}."
