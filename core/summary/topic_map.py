"""The result of the whole job."""

from dataclasses import dataclass, field
from functools import cached_property

from ..graph.topic_graph import BuildStep, TopicGraph
from ..linking.linker import prepare
from ..linking.links import Links
from ..papers.paper import Paper
from ..papers.provenance import Provenance
from ..themes.space import PaperSpace, build_space
from .model import Model
from .revision import Revision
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
    known_space: PaperSpace | None = None
    """The papers' vectors where they are at hand. Whoever changes `papers` must change these too."""
    revision: Revision = field(default_factory=Revision)
    """What the user's edits and view did to it."""

    @cached_property
    def space(self) -> PaperSpace:
        return self.known_space or build_space(prepare(self.papers))
