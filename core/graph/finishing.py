"""From the draft to the graph that the later stages use."""

import numpy as np

from ..linking.links import Links
from .draft import Draft
from .evidence import Evidence
from .topic_graph import Topic, TopicGraph, relation

IN_TITLES = 0.3
FEWEST_TITLES = 3


def finish(draft: Draft, links: Links, evidence: Evidence, query: str) -> TopicGraph:
    """Number the topics in the draft's order, and give them their papers."""
    nodes = list(draft.nodes.values())
    position = {name: at for at, name in enumerate(draft.nodes)}
    feeds = relation(
        [at for at, node in enumerate(nodes) for _ in node.linked],
        [topic for node in nodes for topic in node.linked],
        (len(nodes), len(links.titles)),
    )
    return TopicGraph(
        topics=tuple(
            Topic(
                node.title,
                node.kind,
                node.merged,
                evidence.definitions.get(node.article, ""),
                in_titles=node.headlines.bit_count() >= max(FEWEST_TITLES, IN_TITLES * node.size),
            )
            for node in nodes
        ),
        edges=tuple(sorted((position[parent], position[child]) for parent, child in draft.edges)),
        direct=(feeds @ links.matrix.T).sorted_indices(),
        main_topic=None if draft.main is None else position[draft.main],
        query=query,
        title_share=np.array([evidence.words.share(node.title) for node in nodes], np.float64),
    )
