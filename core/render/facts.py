"""What every view of a map says about it: counts, coverage, addresses and credit."""

from urllib.parse import quote

import numpy as np
from numpy.typing import NDArray

from ..graph.topic_graph import Topic, TopicGraph
from ..papers.paper import Paper
from ..papers.provenance import NO_WIKIPEDIA, Provenance
from ..papers.search import SOURCES
from ..summary.topic_map import TopicMap
from ..text.messages import counted
from .escaping import one_line, web_address


def own_papers(graph: TopicGraph, topic: int) -> NDArray[np.int32]:
    """The papers that mention the topic itself."""
    return graph.direct.indices[graph.direct.indptr[topic] : graph.direct.indptr[topic + 1]]


def covering_sizes(topic_map: TopicMap, start: int = 0) -> NDArray[np.int64]:
    """For each paper, the first T at which a topic from position `start` on holds it, or the last T + 1."""
    sequence = topic_map.summary.sequence
    sizes = np.full(len(topic_map.papers), len(sequence) + 1)
    for position in reversed(range(start, len(sequence))):
        sizes[topic_map.graph.papers_of(sequence[position])] = position + 1
    return sizes


def coverage(topic_map: TopicMap, size: int) -> str:
    covered = np.count_nonzero(covering_sizes(topic_map) <= size)
    verb = "covers" if size == 1 else "cover"
    return f"{counted(size, 'topic')} {verb} {covered:,} of {counted(len(topic_map.papers))}."


def wikipedia_address(topic: Topic) -> str:
    if topic.kind == "phrase":
        return ""
    page = ("Category:" if topic.kind == "category" else "") + topic.title.replace(" ", "_")
    return "https://en.wikipedia.org/wiki/" + quote(page, safe=":/,", errors="replace")


def paper_address(paper: Paper) -> str:
    return "https://doi.org/" + quote(paper.doi, errors="replace") if paper.doi else web_address(paper.url)


def credits(provenance: Provenance) -> list[str]:
    """Sentences on where the topics and the papers came from."""
    made = "Made with TopicScope" + (provenance.date and f" on {provenance.date}")
    topics = (
        f"{made}, without Wikipedia: the topics come from the papers alone."
        if provenance.wikipedia == NO_WIKIPEDIA
        else f"{made}. Topics from {_licensed(provenance.wikipedia)}."
    )
    services = {source.label: source.credit for source in SOURCES.values()}
    papers = services.get(provenance.source, f"Papers from {provenance.source or provenance.name}.")
    return [one_line(topics), one_line(papers + (provenance.query and f" Query: “{provenance.query}”."))]


def _licensed(wiki: str) -> str:
    """The example's wiki is not Wikipedia, and owes it no credit."""
    if "model-written" in wiki:
        return wiki
    return f"{wiki if 'Wikipedia' in wiki else f'Wikipedia, {wiki}'}, under CC BY-SA 4.0"


def byline(paper: Paper) -> str:
    authors = "; ".join(paper.authors[:3]) + (" et al." if len(paper.authors) > 3 else "")
    return " · ".join(filter(None, (authors, paper.venue, str(paper.year or ""))))


def main_position(topic_map: TopicMap) -> int | None:
    main, sequence = topic_map.graph.main_topic, topic_map.summary.sequence
    return sequence.index(main) if main in sequence else None
