"""Each of the paper's features, computed for all candidates at once, against its definition."""

from itertools import combinations
from statistics import fmean, pstdev

import networkx as nx
import pytest
from hypothesis import given

from tests.summary.graphs import as_networkx, graphs_with_sequences, jaccard, paper_sets
from topicscope.core.summary.growing_state import GraphFacts, State
from topicscope.core.summary.paper_features import FAR, paper_features


def mean(values):
    return fmean(list(values) or [0])


def distance(network, first, second):
    up, other = (nx.shortest_path_length(network, target=topic) for topic in (first, second))
    return min([FAR, *(up[ancestor] + other[ancestor] for ancestor in up.keys() & other.keys())])


def slow_features(graph, topics):
    network, (own, under) = as_networkx(graph), paper_sets(graph)
    ancestry = nx.transitive_closure_dag(network)
    summary = nx.transitive_reduction(ancestry.subgraph(topics))
    papers, size = graph.paper_count, len(topics)
    overlaps = [jaccard(under[first], under[second]) for first, second in combinations(topics, 2)]
    link_overlaps = [jaccard(under[parent], under[child]) for parent, child in summary.edges]
    times = [sum(paper in under[topic] for topic in topics) for paper in range(papers)]
    families = {topic: list(summary[topic]) for topic in topics if summary[topic]}
    parents = [count for _, count in summary.in_degree if count]
    return {
        "coverage": len(set().union(*(own[topic] for topic in topics))) / papers,
        "transitive coverage": len(set().union(*(under[topic] for topic in topics))) / papers,
        "mean frequency": mean(len(own[topic]) for topic in topics) / papers,
        "least frequency": min(len(own[topic]) for topic in topics) / papers,
        "mean transitive frequency": mean(len(under[topic]) for topic in topics) / papers,
        "least transitive frequency": min(len(under[topic]) for topic in topics) / papers,
        "partition coefficient": sum(1 / count for count in times if count) / papers,
        "mean overlap": mean(overlaps),
        "greatest overlap": max(overlaps, default=0),
        "mean parent-child overlap": mean(link_overlaps),
        "greatest parent-child overlap": max(link_overlaps, default=0),
        "mean distance": mean(distance(network, *pair) for pair in combinations(topics, 2)) / FAR,
        "components": nx.number_weakly_connected_components(summary) / size,
        "links": len(summary.edges) / size,
        "height": nx.dag_longest_path_length(summary) / size,
        "mean children": mean(map(len, families.values())) / size,
        "mean parents": mean(parents) / size,
        "most parents": max(parents, default=0) / size,
        "unevenness": mean(
            pstdev(len(under[child]) / papers for child in family)
            for family in families.values()
            if family[1:]
        ),
        "subtopic coverage": mean(
            len(nx.descendants(summary, topic)) / len(ancestry[topic]) for topic in families
        ),
        "under the main topic": mean(topic in ancestry[graph.main_topic] for topic in topics),
    }


@given(graphs_with_sequences())
def test_fast_features_equal_their_definitions(case):
    graph, sequence = case
    chosen = sequence[:-1]
    fast = paper_features(State(GraphFacts(graph), chosen))
    for topic in set(range(len(graph.topics))) - set(chosen):
        found = {name: column[topic] for name, column in fast.items()}
        assert found == pytest.approx(slow_features(graph, [*chosen, topic]))
