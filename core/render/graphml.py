"""A summary as a graph for Gephi, yEd or Cytoscape."""

import io

import networkx as nx

from ..summary.topic_map import TopicMap
from .addresses import wikipedia_address
from .coverage import own_papers
from .credits import small_print
from .escaping import one_line


def to_graphml(topic_map: TopicMap, size: int) -> bytes:
    graph = topic_map.graph
    network = nx.DiGraph(credit=" ".join(small_print(topic_map)))
    for position, number in enumerate(topic_map.summary.sequence[:size]):
        topic = graph.topics[number]
        network.add_node(
            f"n{position}",
            label=one_line(topic.name),
            title=one_line(topic.title),
            kind=topic.kind,
            rank=position + 1,
            is_main=number == graph.main_topic,
            papers=len(graph.papers_of(number)),
            own_papers=len(own_papers(graph, number)),
            definition=one_line(topic.definition),
            url=wikipedia_address(topic, topic_map.provenance.wikipedia),
        )
    for edge in topic_map.summary.edges_at(size):
        network.add_edge(f"n{edge.parent}", f"n{edge.child}", is_extension=edge.is_extension)
    out = io.BytesIO()
    nx.write_graphml(network, out, named_key_ids=True)
    return out.getvalue()
