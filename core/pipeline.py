"""The whole job: papers, linking, graph, summary."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from .errors import TopicScopeError
from .graph.build import build_graph
from .linking.linker import link, prepare
from .linking.links import Links
from .linking.lookup import look_up
from .papers.paper import Paper
from .papers.provenance import NO_WIKIPEDIA, Provenance
from .progress import Progress, silent
from .summary.grow import grow
from .summary.model import Model, shipped_model
from .summary.summary import MAX_SIZE
from .summary.topic_map import TopicMap
from .text.tokens import Tokens
from .themes.space import build_space
from .wikipedia.provider import Encyclopedia, Provider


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
    tokens, encyclopedia, links = _link(papers, provider, query, progress)
    progress("Building the topic graph", 0.8)
    graph, steps = build_graph(links, tokens, encyclopedia, query)
    if not graph.topics:
        raise TopicScopeError(_why_no_topics(papers, provider))
    progress("Growing the summary", 0.95)
    summary = grow(graph, size, model)
    provenance = replace(
        origin or Provenance(name=query or "Papers"),
        query=query,
        date=date.today().isoformat(),
        wikipedia=provider.name if provider else NO_WIKIPEDIA,
        model=model.name,
    )
    return TopicMap(tuple(papers), links, graph, summary, provenance, steps, model, build_space(tokens))


def link_papers(
    papers: Sequence[Paper], provider: Provider | None, query: str = "", progress: Progress = silent
) -> Links:
    """Every topic that each paper mentions, before any is merged or pruned."""
    return _link(papers, provider, query, progress)[2]


def _link(
    papers: Sequence[Paper], provider: Provider | None, query: str, progress: Progress
) -> tuple[Tokens, Encyclopedia | None, Links]:
    if not papers:
        raise TopicScopeError("There are no papers to map. Give at least one title or abstract.")
    progress("Reading the texts", 0.05)
    tokens = prepare(papers)
    encyclopedia = look_up(provider, papers, tokens, query, progress) if provider else None
    progress("Finding the topics", 0.3)
    return tokens, encyclopedia, link(papers, tokens, encyclopedia, query)


def _why_no_topics(papers: Sequence[Paper], provider: Provider | None) -> str:
    found = "No topics were found in " + (
        "this paper" if len(papers) == 1 else f"these {len(papers):,} papers"
    )
    if provider is None:
        return f"{found}. Without Wikipedia a topic is a phrase that recurs: add papers, or use Wikipedia."
    return f"{found}. Check that they hold English titles or abstracts, and that {provider.name} covers the field."
