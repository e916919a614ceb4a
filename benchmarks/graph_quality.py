"""How good the graphs and summaries of the real collections are, with the lists to audit.

python -m benchmarks.graph_quality INDEX
"""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np

from topicscope.core.commands.real_data import real_data
from topicscope.core.graph.files import read_graph_file
from topicscope.core.graph.titles import lemmas
from topicscope.core.graph.topic_graph import Topic, TopicGraph
from topicscope.core.papers.paper import Paper
from topicscope.core.papers.read import read_files
from topicscope.core.pipeline import build_map
from topicscope.core.summary.features import BROAD
from topicscope.core.summary.state import times_covered
from topicscope.core.summary.summary import Summary
from topicscope.core.text.tokens import tokenize
from topicscope.core.wikipedia.index import LocalIndex, open_index
from topicscope.core.wikipedia.provider import Encyclopedia

# The English collections on one subject. Besides its query, these titles name each field (model-labelled).
FIELDS = {
    "arxiv-machine-learning-10000": ("machine learning",),
    "calcium": ("calcium",),
    "causal-inference": ("causal inference",),
    "climate-change": ("climate change", "global warming"),
    "covid": ("covid", "covid-19", "coronavirus disease 2019", "covid-19 pandemic"),
    "dark-matter": ("dark matter",),
    "digital-education": ("digital education", "educational technology", "digital learning", "e-learning"),
    "fairness-accountability": ("fairness and accountability", "fairness", "algorithmic fairness"),
    "fake-news": ("fake news",),
    "gaussian-splatting": ("gaussian splatting", "3d gaussian splatting"),
    "gpu-programming": (
        "gpu programming", "graphics processing unit", "gpgpu",
        "general-purpose computing on graphics processing units",
    ),
    "mas-anomaly-detection": ("anomaly detection",),
    "mas-clustering-methods": ("clustering methods", "cluster analysis"),
    "mas-dimensionality-reduction": ("dimensionality reduction", "dimension reduction"),
    "mas-fourier-series": ("fourier series",),
    "mas-graph-algorithms": ("graph algorithms", "graph theory"),
    "mas-latent-dirichlet-allocation": ("latent dirichlet allocation",),
    "mas-neural-networks": ("neural networks", "artificial neural network"),
    "mas-numerical-differential-equations": ("numerical differential equations", "differential equation"),
    "mas-quadratic-programming": ("quadratic programming",),
    "mas-statistical-relational-learning": ("statistical relational learning",),
    "retrieval-augmented-generation": ("retrieval-augmented generation",),
    "software-engineering-reviews": ("software engineering",),
    "triptans": ("triptans",),
}  # fmt: skip
AUDITED = 15


@dataclass(frozen=True)
class Result:
    graph: TopicGraph
    summary: Summary
    coverage: float
    main_is_right: bool
    main_without_query: str
    right_without_query: bool
    labelled: dict[str, bool]
    """Whether each topic of the authors' sequence is in the graph."""


def measure(path: Path, index: LocalIndex) -> Result:
    name, papers = path.name.partition(".")[0], read_files([path]).papers
    topic_map = build_map(papers, index, FIELDS.get(name, [""])[0], size=AUDITED)
    graph, unprompted = topic_map.graph, main_topic(build_map(papers, index, size=1).graph)
    return Result(
        graph,
        topic_map.summary,
        coverage(graph, topic_map.summary.sequence, papers),
        names_field(main_topic(graph), name),
        unprompted.title,
        names_field(unprompted, name),
        dict(labelled_topics(name, graph, index.tables)),
    )


def main_topic(graph: TopicGraph) -> Topic:
    assert graph.main_topic is not None
    return graph.topics[graph.main_topic]


def names_field(topic: Topic, name: str) -> bool:
    titles = (title.partition(" (")[0] for title in topic.titles)
    return not set(map(lemmas, titles)).isdisjoint(map(lemmas, FIELDS.get(name, ())))


def labelled_topics(name: str, graph: TopicGraph, encyclopedia: Encyclopedia) -> Iterator[tuple[str, bool]]:
    """Matched through what either graph merged, and through redirects."""
    if not name.startswith("mas-"):
        return
    file = read_graph_file(real_data(f"summaries/labelled/{name.removeprefix('mas-')}.json"))
    ours = {lemmas(title) for topic in graph.topics for title in topic.titles}
    for topic in (file.graph.topics[at] for at in file.sequence or ()):
        titles = [*topic.titles, *redirected(topic.titles, encyclopedia)]
        yield topic.title, not ours.isdisjoint(map(lemmas, titles))


def redirected(titles: tuple[str, ...], encyclopedia: Encyclopedia) -> list[str]:
    """The authors' titles have lost their capitals, so they are also looked up as phrases."""
    tokens = tokenize(titles)
    found = encyclopedia.find_phrases(tokens)
    is_whole = found.length == np.bincount(tokens.text)[tokens.text[found.first]]
    senses = encyclopedia.senses(found.phrase[is_whole])
    pages = np.concatenate([senses.article[senses.is_redirect], encyclopedia.resolve(titles)])
    return encyclopedia.titles(pages[pages >= 0])


def marked(graph: TopicGraph, topics: Iterable[int]) -> str:
    """Categories are marked * and phrases ~."""
    marks = {"article": "", "category": "*", "phrase": "~"}
    return "; ".join(graph.topics[at].title + marks[graph.topics[at].kind] for at in topics)


def coverage(graph: TopicGraph, sequence: Sequence[int], papers: Sequence[Paper]) -> float:
    """The share of the papers with abstracts that are under a topic that is neither the first nor broad."""
    narrow = [topic for topic in sequence[1:] if len(graph.papers_of(topic)) <= BROAD * graph.paper_count]
    is_covered = times_covered(graph.transitive, narrow) > 0
    return float(is_covered[[bool(paper.abstract) for paper in papers]].mean())


def report(name: str, result: Result) -> None:
    graph, summary = result.graph, result.summary
    titles = [graph.topics[topic].title for topic in summary.sequence]
    edges = (edge for edge in summary.edges_at(AUDITED) if not edge.is_extension)
    print(
        f"\n{name}: {len(graph.topics)} topics; without a query, the main one is {result.main_without_query}"
    )
    print(
        f"  Most frequent: {marked(graph, np.argsort(-np.diff(graph.transitive.indptr), kind='stable')[:30])}"
    )
    print(f"  Summary, covering {result.coverage:.0%}: {marked(graph, summary.sequence)}")
    print(f"  Subtopics: {'; '.join(f'{titles[edge.parent]} → {titles[edge.child]}' for edge in edges)}")
    if lacking := [title for title, is_found in result.labelled.items() if not is_found]:
        print(f"  Labelled but absent: {'; '.join(lacking)}")


def main() -> None:
    parser = argparse.ArgumentParser(description="List and measure the graphs of the real collections.")
    parser.add_argument("index", help="the folder of an index of the science sample")
    index, results = open_index(parser.parse_args().index), []
    for path in sorted(real_data("collections").iterdir()):
        results.append(measure(path, index))
        report(path.name, results[-1])
    found = [is_found for result in results for is_found in result.labelled.values()]
    print(
        f"\nOf {len(FIELDS)} fields, the main topic is right in {sum(one.main_is_right for one in results)}, and "
        f"without a query in {sum(one.right_without_query for one in results)}. {sum(found)} of {len(found)} "
        f"labelled topics are in the graphs. Summaries cover {fmean(one.coverage for one in results):.0%} on average."
    )


if __name__ == "__main__":
    main()
