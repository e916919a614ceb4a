"""A summary for scripts."""

import json
from collections.abc import Iterable

from ..analysis.own_topics import outside_scheme
from ..analysis.reading_order import ReadingOrder
from ..summary.topic_map import TopicMap
from .coverage import own_papers
from .credits import scope, small_print
from .escaping import printable


def to_json(topic_map: TopicMap, size: int) -> bytes:
    graph, sequence, order = topic_map.graph, topic_map.summary.sequence[:size], ReadingOrder(topic_map)
    ids = [[printable(id) for id in paper.ids] for paper in topic_map.papers]

    def all_ids(papers: Iterable[int]) -> list[str]:
        return [id for paper in papers for id in ids[paper]]

    topics = []
    for number in sequence:
        topic, recommended = graph.topics[number], order.read_first(number)
        topics.append(
            {
                "title": printable(topic.title),
                "kind": topic.kind,
                "documents": all_ids(graph.papers_of(number).tolist()),
                "name": printable(topic.name),
                "merged": list(map(printable, topic.merged)),
                "own_papers": len(own_papers(graph, number)),
                "read_first": [ids[paper][0] for paper, _ in recommended],
                "read_first_reasons": [reason for _, reason in recommended],
            }
        )
    edges = topic_map.summary.edges_at(size)
    pairs = [[topics[edge.parent]["title"], topics[edge.child]["title"]] for edge in edges]
    content = {
        "topics": topics,
        "edges": pairs,
        "extension_edges": [pair for pair, edge in zip(pairs, edges, strict=True) if edge.is_extension],
        "scope": scope(topic_map),
        "credits": small_print(topic_map),
    }
    if topic_map.revision.scheme:
        content["outside_scheme"] = all_ids(outside_scheme(topic_map))
    return (json.dumps(content, ensure_ascii=False) + "\n").encode()
