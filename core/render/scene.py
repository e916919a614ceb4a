"""Everything that the viewer needs to show a map at any size, as JSON."""

import numpy as np
from pyvis.network import Network

from ..summary.topic_map import TopicMap
from . import labels
from .facts import covering_sizes, main_position, own_papers, wikipedia_address
from .layout import HUES, PANE, Layout, lay_out
from .outline import outline
from .shelves import ONLY_FIRST, UNCOVERED, Json, Shelves

PAGE = 10
_VIS_OPTIONS = {"physics": False, "autoResize": False, "layout": {"improvedLayout": False}}


def drawing(topic_map: TopicMap, pane: tuple[int, int] = PANE) -> Json:
    """The map without its papers."""
    summary = topic_map.summary
    layout = lay_out(topic_map.graph, summary, pane)
    sizes = range(1, len(summary.sequence) + 1)
    return {
        "topics": [describe(topic_map, topic) for topic in summary.sequence],
        "main": main_position(topic_map),
        "paperCount": len(topic_map.papers),
        "network": _network(topic_map, layout),
        "frames": [frame._asdict() for frame in layout.frames],
        "outlines": [[(e.position, e.depth) for e in outline(summary, size)] for size in sizes],
        "style": {
            "hues": HUES,
            "fontSize": labels.FONT_SIZE,
            "countSize": labels.COUNT_SIZE,
            "lineHeight": labels.LINE_HEIGHT,
            "padding": labels.PADDING,
        },
    }


def scene(topic_map: TopicMap, shelves: Shelves, papers_per_shelf: int | None = None) -> Json:
    """The map, its coverage, and its papers: all of them, or the first few of each list."""
    sequence = topic_map.summary.sequence
    first, beyond = covering_sizes(topic_map), covering_sizes(topic_map, start=1)

    def reached(sizes: np.ndarray) -> list[int]:
        return np.bincount(sizes, minlength=len(sequence) + 1).cumsum()[: len(sequence) + 1].tolist()

    only_first = np.count_nonzero(first == 1) if sequence else 0
    return drawing(topic_map) | {
        "under": {topic: shelves.under(topic) for topic in sequence},
        "covered": reached(first),
        "onlyFirst": [int(only_first) - count for count in reached(beyond[first == 1])],
        "sorts": shelves.sorts,
        "pageSize": PAGE,
        **shelves.pages([*sequence, UNCOVERED, ONLY_FIRST], stop=papers_per_shelf),
    }


def describe(topic_map: TopicMap, number: int) -> Json:
    graph = topic_map.graph
    topic = graph.topics[number]
    return {
        "number": number,
        "title": topic.title,
        "name": topic.name,
        "kind": topic.kind,
        "merged": topic.merged,
        "definition": topic.definition,
        "address": wikipedia_address(topic),
        "total": len(graph.papers_of(number)),
        "own": len(own_papers(graph, number)),
    }


def _network(topic_map: TopicMap, layout: Layout) -> Json:
    """Nodes and edges for vis-network. The viewer paints edges itself, since vis cannot follow lanes."""
    network = Network(directed=True)
    for position, shapes in enumerate(layout.labels):
        network.add_node(position, shape="custom", x=0, y=0, shapes=[label._asdict() for label in shapes])
    for edge in topic_map.summary.edges:
        interval = {"since": edge.since, "until": edge.until}
        network.add_edge(edge.parent, edge.child, hidden=True, dashes=edge.is_extension, **interval)
    return {"nodes": network.nodes, "edges": network.edges, "options": _VIS_OPTIONS}
