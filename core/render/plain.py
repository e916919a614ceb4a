"""A summary for the terminal and for scripts."""

import json

from ..summary.topic_map import TopicMap
from .escaping import one_line
from .facts import coverage, credits, own_papers
from .outline import outline, remarks


def to_text(topic_map: TopicMap, size: int) -> bytes:
    names = [topic_map.graph.topics[topic].name for topic in topic_map.summary.sequence]
    lines = [
        "  " * entry.depth + one_line(f"{names[entry.position]} ({remarks(topic_map, entry)})")
        for entry in outline(topic_map.summary, size)
    ]
    return "\n".join([*lines, "", coverage(topic_map, size), *credits(topic_map.provenance), ""]).encode()


def to_json(topic_map: TopicMap, size: int) -> bytes:
    graph, sequence = topic_map.graph, topic_map.summary.sequence[:size]
    topics = [graph.topics[topic] for topic in sequence]
    edges = topic_map.summary.edges_at(size)
    pairs = [[topics[edge.parent].title, topics[edge.child].title] for edge in edges]
    content = {
        "topics": [
            {
                "title": topic.title,
                "kind": topic.kind,
                "documents": [id for paper in graph.papers_of(number) for id in topic_map.papers[paper].ids],
                "name": topic.name,
                "merged": topic.merged,
                "own_papers": len(own_papers(graph, number)),
            }
            for number, topic in zip(sequence, topics, strict=True)
        ],
        "edges": pairs,
        "extension_edges": [pair for pair, edge in zip(pairs, edges, strict=True) if edge.is_extension],
        "credits": credits(topic_map.provenance),
    }
    return (json.dumps(content, ensure_ascii=False) + "\n").encode("utf-8", "replace")
