"""A summary for the terminal and for scripts."""

import json

from ..topic_map import TopicMap
from ..wording import counted
from .escaping import one_line
from .facts import coverage, credits, own_papers
from .outline import outline


def to_text(topic_map: TopicMap, size: int) -> bytes:
    graph, sequence = topic_map.graph, topic_map.summary.sequence
    lines = []
    for position, depth, edge, other_parents in outline(topic_map.summary, size):
        topic = sequence[position]
        total, own = len(graph.papers_of(topic)), len(own_papers(graph, topic))
        remarks = [counted(total) + (f": {own:,} own, {total - own:,} inherited" if own < total else "")]
        if graph.topics[topic].kind == "phrase":
            remarks.append("phrase, not from Wikipedia")
        if edge and edge.is_extension:
            remarks.append("related")
        if other_parents:
            remarks.append("also under " + ", ".join(graph.topics[sequence[p]].name for p in other_parents))
        lines.append("  " * depth + one_line(f"{graph.topics[topic].name} ({'; '.join(remarks)})"))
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
