"""Maps small enough to check by eye."""

import numpy as np

from topicscope.core.graph.topic_graph import Topic, TopicGraph, relation
from topicscope.core.linking.links import Links
from topicscope.core.papers.paper import Paper
from topicscope.core.papers.provenance import Provenance
from topicscope.core.summary.grow import grow
from topicscope.core.summary.summary import connect
from topicscope.core.summary.topic_map import TopicMap


def small_map(papers, edges=(), years=None, extension=()):
    """`papers` lists each paper's topics. The main topic is the first one named."""
    titles = list(
        dict.fromkeys([*(title for edge in edges for title in edge), *(t for p in papers for t in p)])
    )
    pairs = [(row, title) for row, topics in enumerate(papers) for title in topics]
    rows = [row for row, _ in pairs]

    def numbered(named):
        return tuple((titles.index(parent), titles.index(child)) for parent, child in named)

    direct = relation([titles.index(title) for _, title in pairs], rows, (len(titles), len(papers)))
    graph = TopicGraph(tuple(map(Topic, titles)), numbered(edges), direct, 0, frozenset(numbered(extension)))
    linked = sorted({title for _, title in pairs})
    columns = [rows, [linked.index(title) for _, title in pairs], [0] * len(pairs), [0] * len(pairs)]
    links = Links(
        len(papers), tuple(linked), ("article",) * len(linked),
        *(np.array(column, np.int32) for column in columns), np.ones(len(pairs), np.float32),
    )  # fmt: skip
    documents = tuple(
        Paper((f"p{row}",), f"Paper {row}", " ".join(topics) + ".", years and years[row])
        for row, topics in enumerate(papers)
    )
    rest = [topic for topic in grow(graph).sequence if topic]
    summary = connect(graph, [0, *rest] if titles else [])
    return TopicMap(documents, links, graph, summary, Provenance("Small"))


def papers_by_topic(topic_map):
    graph = topic_map.graph
    return {
        topic.name: {topic_map.papers[paper].id for paper in graph.papers_of(position)}
        for position, topic in enumerate(graph.topics)
    }


def summary_names(topic_map):
    return [topic_map.graph.topics[topic].name for topic in topic_map.summary.sequence]
