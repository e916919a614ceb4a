"""Why is my topic gone? What became of a name while the graph was built."""

from collections.abc import Sequence

from .find_topic import find_topic
from .names import bare_title
from .topic_graph import BuildStep, TopicGraph


def fate_of(graph: TopicGraph, steps: Sequence[BuildStep], name: str) -> str:
    """One or two sentences. A name leaves by being merged, by its topic score, or by being rare."""
    name = " ".join(name.split())
    if (found := find_topic(graph, name)) is not None:
        topic = graph.topics[found]
        if name.casefold() in (topic.name.casefold(), topic.title.casefold()):
            return f"{topic.name} is in the graph."
        return f"{name} is in the graph as {topic.name}."
    for step in steps:
        for change in step.changes:
            title = change.removeprefix("Dropped ").partition(": ")[0]
            if change.startswith("Dropped ") and name.casefold() in (
                title.casefold(),
                bare_title(title).casefold(),
            ):
                return change
    return f"{name} never became a topic: few papers mention it, or they word it differently."
