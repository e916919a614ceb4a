"""The result of the whole job."""

from dataclasses import dataclass

from ..graph.topic_graph import BuildStep, TopicGraph
from ..linking.links import Links
from ..papers.paper import Paper
from ..papers.provenance import Provenance
from .model import Model
from .summary import Summary


@dataclass(frozen=True, eq=False)
class TopicMap:
    """Papers, their links, their topic graph and its nested summaries."""

    papers: tuple[Paper, ...]
    links: Links
    graph: TopicGraph
    summary: Summary
    provenance: Provenance
    steps: tuple[BuildStep, ...] = ()
    model: Model | None = None
    """What grew the summary, and grows it again after an edit."""
