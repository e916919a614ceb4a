"""Ground truth: a topic graph with the sequence that someone chose for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ..errors import TopicScopeError
from ..graph.topic_graph import TopicGraph
from .growing_state import GraphFacts


@dataclass(frozen=True, eq=False)
class Labelled:
    collection: str
    """Labels with the same name here are held out together, since they are of the same papers."""
    graph: TopicGraph
    sequence: tuple[int | None, ...]
    """None stands for a wanted topic that the graph lacks, and counts as a miss."""
    unseen: tuple[int, ...] = ()
    """Topics that the labeller was not offered, so that passing them over says nothing."""

    def __post_init__(self) -> None:
        unknown = [topic for topic in self.topics if not 0 <= topic < len(self.graph.topics)]
        if unknown:
            raise _unknown_topic(self.collection, f"topic number {unknown[0]}")
        if len(set(self.topics)) < len(self.topics):
            raise TopicScopeError(f'The label of "{self.collection}" names a topic twice. Remove the repeat.')
        if len(self.topics) < 2:
            raise TopicScopeError(
                f'The label of "{self.collection}" has fewer than 2 topics. Finish it, or leave it out.'
            )

    @classmethod
    def from_titles(cls, collection: str, graph: TopicGraph, titles: Sequence[str]) -> Labelled:
        positions = {topic.title: position for position, topic in enumerate(graph.topics)}
        for title in titles:
            if title not in positions:
                raise _unknown_topic(collection, f'the topic "{title}"')
        return cls(collection, graph, tuple(positions[title] for title in titles))

    @cached_property
    def topics(self) -> tuple[int, ...]:
        """The labelled topics that the graph has."""
        return tuple(topic for topic in self.sequence if topic is not None)

    @cached_property
    def facts(self) -> GraphFacts:
        return GraphFacts(self.graph)


def _unknown_topic(collection: str, topic: str) -> TopicScopeError:
    return TopicScopeError(
        f'The label of "{collection}" names {topic}, which is not in its graph. '
        "Correct the label, or leave it out."
    )
