"""How good the topic graphs of the real collections are.

python -m benchmarks.graph_quality INDEX [--half development|check] [--top 30]
"""

import argparse
import time
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from core.commands.real_data import real_data
from core.graph.build import build_graph
from core.graph.files import read_graph_file
from core.graph.titles import lemmas
from core.graph.topic_graph import Topic, TopicGraph
from core.linking.linker import link, prepare
from core.papers.read import read_files
from core.text.tokens import tokenize
from core.wikipedia.index import LocalIndex, open_index
from core.wikipedia.provider import Encyclopedia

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
HALVES = {"development": list(FIELDS)[1::2], "check": list(FIELDS)[::2]}


@dataclass(frozen=True)
class Result:
    graph: TopicGraph
    seconds: float
    main_is_right: bool
    main_without_query: str
    right_without_query: bool
    labelled: dict[str, bool]
    """Whether each topic of the authors' sequence is in the graph."""


def measure(name: str, index: LocalIndex) -> Result:
    papers = read_files(list(real_data("collections").glob(f"{name}.jsonl*"))).papers
    tokens, query = prepare(papers), FIELDS[name][0]
    links = link(papers, tokens, index.tables, query)
    started = time.process_time()
    graph, _ = build_graph(links, tokens, index.tables, query)
    seconds = time.process_time() - started
    unprompted = main_topic(build_graph(link(papers, tokens, index.tables), tokens, index.tables)[0])
    return Result(
        graph,
        seconds,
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
    return not set(map(lemmas, titles)).isdisjoint(map(lemmas, FIELDS[name]))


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


def most_frequent(graph: TopicGraph, count: int) -> list[str]:
    """By their own and inherited papers. Categories are marked * and phrases ~."""
    sizes = np.diff(graph.transitive.indptr)
    marks = {"article": "", "category": "*", "phrase": "~"}
    chosen = np.argsort(-sizes, kind="stable")[:count]
    return [f"{graph.topics[at].title}{marks[graph.topics[at].kind]} {sizes[at]}" for at in chosen]


def report(name: str, result: Result, top: int) -> None:
    lacking = [title for title, is_found in result.labelled.items() if not is_found]
    print(
        f"{name}: {len(result.graph.topics)} topics in {result.seconds * 1000:.0f} ms; "
        f"main topic {main_topic(result.graph).title}, and without a query {result.main_without_query}"
        + (f"; lacks {', '.join(lacking)}" if lacking else "")
    )
    if top:
        print("    " + "; ".join(most_frequent(result.graph, top)))


def summarise(half: str, results: list[Result]) -> None:
    found = [is_found for result in results for is_found in result.labelled.values()]
    print(
        f"{half}: main topic right in {sum(result.main_is_right for result in results)} of {len(results)}, "
        f"without a query in {sum(result.right_without_query for result in results)}; "
        f"{sum(found)} of {len(found)} labelled topics are in the graphs\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the topic graphs of the real collections.")
    parser.add_argument("index", help="the folder of an index of the science sample")
    parser.add_argument("--half", choices=HALVES, help="only the collections of this half")
    parser.add_argument("--top", type=int, default=0, help="list this many most frequent topics, to audit")
    options = parser.parse_args()
    index = open_index(options.index)
    for half in [options.half] if options.half else HALVES:
        results = []
        for name in HALVES[half]:
            results.append(measure(name, index))
            report(name, results[-1], options.top)
        summarise(half, results)


if __name__ == "__main__":
    main()
