"""The first topics of each real collection as an outline to audit, and its main topic without a query.

python -m benchmarks.graph_quality INDEX
"""

import argparse
from statistics import fmean

from topicscope.core.commands.real_data import real_data
from topicscope.core.graph.topic_graph import TopicGraph
from topicscope.core.papers.read import read_files
from topicscope.core.pipeline import link_collection
from topicscope.core.summary.grow import grow
from topicscope.core.summary.growing_state import times_covered
from topicscope.core.summary.summary import Summary
from topicscope.core.wikipedia.index import open_index

AUDITED = 15
# The other collections' queries are their file names.
QUERIES = {
    "arxiv-all-fields-10000": "",
    "arxiv-machine-learning-10000": "machine learning",
    "fairness-accountability": "fairness and accountability",
    "software-engineering-reviews": "software engineering",
}


def outline(graph: TopicGraph, summary: Summary, position: int = 0) -> str:
    """Children are in brackets, and those that are only related are marked ~."""
    edges = [edge for edge in summary.edges_at(AUDITED) if edge.parent == position]
    children = "; ".join("~" * edge.is_extension + outline(graph, summary, edge.child) for edge in edges)
    return graph.topics[summary.sequence[position]].title + (f" [{children}]" if children else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("index", help="the folder of an index of the science sample")
    index, coverage = open_index(parser.parse_args().index), []
    for path in sorted(real_data("collections").iterdir()):
        name, papers = path.name.partition(".")[0], read_files([path]).papers
        query = QUERIES.get(name, name.removeprefix("mas-").replace("-", " "))
        graph, _ = link_collection(papers, index, query).graph(query)
        summary = grow(graph, AUDITED)
        coverage.append((times_covered(graph.transitive, summary.sequence[1:]) > 0).mean())
        unprompted = link_collection(papers, index).graph()[0].topics[0].title
        print(f"{name} (without a query: {unprompted})\n  {outline(graph, summary)}")
    print(f"\nThe topics after the first hold {fmean(coverage):.0%} of the papers on average.")


if __name__ == "__main__":
    main()
