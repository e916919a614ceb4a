"""The keys that a map of one size needs."""

from ..summary.topic_map import TopicMap
from .coverage import own_papers
from .layout import Frame
from .outline import KIND_REMARKS, marked_kind


def legend(topic_map: TopicMap, frame: Frame) -> dict[str, str]:
    """The words for each kind of mark that the frame has."""
    graph, topics = topic_map.graph, topic_map.summary.sequence[: len(frame.cards)]
    keys = {}
    if topics:
        inherits = any(len(own_papers(graph, topic)) < len(graph.papers_of(topic)) for topic in topics)
        keys["share"] = "own, inherited papers" if inherits else "share of the papers"
    if any(line.is_extension for line in frame.lines):
        keys |= {"subtopic": "subtopic", "related": "related"}
    kinds = {marked_kind(topic_map, topic) for topic in topics if topic != graph.main_topic}
    return keys | {kind: remark for kind, remark in KIND_REMARKS.items() if kind in kinds}
