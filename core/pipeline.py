"""The whole job: papers, linking, graph, summary."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from .errors import TopicScopeError
from .graph.build import build_graph
from .graph.scores import GraphScores
from .graph.topic_graph import BuildStep, TopicGraph
from .linking.linker import link, prepare
from .linking.links import Links
from .linking.lookup import look_up
from .net.errors import ServiceError
from .papers.paper import Paper
from .papers.provenance import NO_WIKIPEDIA, Provenance
from .progress import Progress, silent
from .summary.grow import grow
from .summary.model import Model, shipped_model
from .summary.summary import MAX_SIZE
from .summary.topic_map import TopicMap
from .text.tokens import Tokens
from .themes.space import PaperSpace, build_space
from .wikipedia.provider import Encyclopedia, Provider


@dataclass(frozen=True, eq=False)
class Linked:
    """A collection after linking: all that its graph is built from."""

    tokens: Tokens
    encyclopedia: Encyclopedia | None
    links: Links

    @cached_property
    def space(self) -> PaperSpace:
        return build_space(self.tokens)

    def graph(
        self, query: str = "", scores: GraphScores | None = None
    ) -> tuple[TopicGraph, tuple[BuildStep, ...]]:
        return build_graph(self.links, self.tokens, self.space, self.encyclopedia, query, scores)


def build_map(
    papers: Sequence[Paper],
    provider: Provider | None,
    query: str = "",
    *,
    size: int = MAX_SIZE,
    model: Model | None = None,
    origin: Provenance | None = None,
    progress: Progress = silent,
) -> TopicMap:
    """Map papers with a provider of Wikipedia, or from their own phrases where there is none."""
    model = model or shipped_model()
    linked = link_collection(papers, provider, query, progress)
    if not linked.links.titles:
        raise TopicScopeError(_why_no_topics(papers, provider))
    progress("Building the topic graph", 0.8)
    graph, steps = linked.graph(query)
    progress("Growing the summary", 0.95)
    summary = grow(graph, size, model)
    if provider:
        graph = _with_definitions(graph, summary.sequence, provider, progress)
    provenance = replace(
        origin or Provenance(name=query or "Papers"),
        query=query,
        date=date.today().isoformat(),
        wikipedia=provider.name if provider else NO_WIKIPEDIA,
        model=model.name,
    )
    return TopicMap(tuple(papers), linked.links, graph, summary, provenance, steps, model, linked.space)


def link_papers(
    papers: Sequence[Paper], provider: Provider | None, query: str = "", progress: Progress = silent
) -> Links:
    """Every topic that each paper mentions, before any is merged or pruned."""
    return link_collection(papers, provider, query, progress).links


def link_collection(
    papers: Sequence[Paper], provider: Provider | None, query: str = "", progress: Progress = silent
) -> Linked:
    if not papers:
        raise TopicScopeError("There are no papers to map. Give at least one title or abstract.")
    progress("Reading the texts", 0.05)
    tokens = prepare(papers)
    encyclopedia = look_up(provider, papers, tokens, query, progress) if provider else None
    progress("Finding the topics", 0.3)
    return Linked(tokens, encyclopedia, link(papers, tokens, encyclopedia, query))


def _with_definitions(
    graph: TopicGraph, shown: Sequence[int], provider: Provider, progress: Progress
) -> TopicGraph:
    """Live Wikipedia gives first sentences only on request. Without them, the short descriptions stay."""
    topics, articles = list(graph.topics), [at for at in shown if graph.topics[at].kind == "article"]
    with suppress(ServiceError):
        for at, sentence in zip(
            articles, provider.define([topics[at].title for at in articles], progress), strict=True
        ):
            topics[at] = replace(topics[at], definition=sentence or topics[at].definition)
    return replace(graph, topics=tuple(topics))


def _why_no_topics(papers: Sequence[Paper], provider: Provider | None) -> str:
    found = "No topics were found in " + (
        "this paper" if len(papers) == 1 else f"these {len(papers):,} papers"
    )
    if provider is None:
        return f"{found}. Without Wikipedia a topic is a phrase that recurs: add papers, or use Wikipedia."
    return f"{found}. Check that they hold English titles or abstracts, and that {provider.name} covers the field."
