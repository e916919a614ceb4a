"""Finding a topic by what a user or a saved edit calls it."""

from .topic_graph import TopicGraph


def find_topic(graph: TopicGraph, title: str) -> int | None:
    """The topic with this title, or else the one it was merged into, or else one so named in any case."""
    folded = title.casefold()
    holders = [
        (topic.title != title, title not in topic.merged, number)
        for number, topic in enumerate(graph.topics)
        if any(known.casefold() == folded for known in (topic.name, *topic.titles))
    ]
    return min(holders)[-1] if holders else None
