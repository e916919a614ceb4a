import networkx as nx
from hypothesis import given

from tests.summary.graphs import as_networkx, graph_of, graphs_with_sequences
from topicscope.core.summary.summary import connect


def pairs_at(summary, size):
    return [(summary.sequence[edge.parent], summary.sequence[edge.child]) for edge in summary.edges_at(size)]


@given(graphs_with_sequences())
def test_every_size_is_acyclic_and_keeps_ancestry_with_the_fewest_edges(case):
    graph, sequence = case
    summary = connect(graph, sequence)
    ancestry = nx.transitive_closure_dag(as_networkx(graph))
    for size in range(1, len(sequence) + 1):
        pairs = pairs_at(summary, size)
        assert nx.is_directed_acyclic_graph(nx.DiGraph(pairs))
        assert sorted(pairs) == sorted(nx.transitive_reduction(ancestry.subgraph(sequence[:size])).edges)


def test_a_topic_between_two_others_replaces_their_edge():
    graph = graph_of({"Top": [], "Middle": [], "Leaf": [0]}, [("Top", "Middle"), ("Middle", "Leaf")])
    summary = connect(graph, [0, 2, 1])
    assert pairs_at(summary, 1) == []
    assert pairs_at(summary, 2) == [(0, 2)]
    assert sorted(pairs_at(summary, 3)) == sorted(pairs_at(summary, 50)) == [(0, 1), (1, 2)]


def test_an_edge_is_an_extension_only_where_no_true_path_exists():
    graph = graph_of(
        {"Field": [0], "Related": [1], "Its part": [2], "Subtopic": [3]},
        [("Field", "Related"), ("Related", "Its part"), ("Field", "Subtopic")],
        extension_edges=frozenset({(0, 1)}),
    )
    assert {edge.child: edge.is_extension for edge in connect(graph, [0, 2, 3]).edges} == {1: True, 2: False}
