"""From the draft to the graph that the later stages use."""

from dataclasses import replace

import numpy as np

from ..linking.links import Links
from ..text.tokens import Tokens
from ..wikipedia.provider import Encyclopedia
from .anchors import usual_senses
from .draft import NO_PAGE, Draft, Node
from .main_topic import score_fields
from .title_words import title_share
from .topic_graph import Topic, TopicGraph, relation


def finish(
    draft: Draft, links: Links, tokens: Tokens, encyclopedia: Encyclopedia | None, query: str
) -> TopicGraph:
    """Number the topics in the draft's order, give them their papers, and choose the main one."""
    nodes = list(draft.nodes.values())
    position = {name: at for at, name in enumerate(draft.nodes)}
    feeds = relation(
        [at for at, node in enumerate(nodes) for _ in node.linked],
        [topic for node in nodes for topic in node.linked],
        (len(nodes), len(links.titles)),
    )
    definitions = _definitions(nodes, encyclopedia) if encyclopedia else {}
    graph = TopicGraph(
        topics=tuple(
            Topic(node.title, node.kind, node.merged, definitions.get(node.article, "")) for node in nodes
        ),
        edges=tuple(sorted((position[parent], position[child]) for parent, child in draft.edges)),
        direct=(feeds @ links.matrix.T).sorted_indices(),
        query=query,
        title_share=title_share([node.title for node in nodes], tokens),
    )
    if not nodes:
        return graph
    headlined = [node.headlines.bit_count() / links.paper_count for node in nodes]
    senses = usual_senses([query], encyclopedia) if encyclopedia and query else ()
    pages = {page for _, page, share in senses if share >= 0.5}
    meant = [at for at, node in enumerate(nodes) if node.article in pages]
    return replace(graph, main_topic=int(score_fields(graph, headlined, meant).argmax()))


def _definitions(nodes: list[Node], encyclopedia: Encyclopedia) -> dict[int, str]:
    pages = [node.article for node in nodes if node.article != NO_PAGE]
    return dict(zip(pages, encyclopedia.definitions(np.array(pages, np.int64)), strict=True))
