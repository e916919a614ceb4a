"""The map at every size, without its papers, as JSON for the viewer."""

from typing import Any

import networkx as nx
from pyvis.network import Network

from ..summary.topic_map import TopicMap
from .addresses import wikipedia_address
from .card_shapes import card_shapes, palettes
from .coverage import own_papers
from .layout import PANE, Frame, lay_out
from .legend import legend
from .outline import outline, paper_counts, remarks

Json = dict[str, Any]

_VIS_OPTIONS = {
    "physics": False,
    "autoResize": False,
    "layout": {"improvedLayout": False},
    "edges": {"smooth": {"type": "cubicBezier", "forceDirection": "horizontal", "roundness": 0.5}},
}


def drawing(topic_map: TopicMap, pane: tuple[int, int] = PANE) -> Json:
    summary = topic_map.summary
    layout = lay_out(topic_map.graph, summary, pane)
    wiring = nx.MultiDiGraph()
    for position, names in enumerate(layout.names):
        shapes = [card_shapes(topic_map, summary.sequence[position], name) for name in names]
        wiring.add_node(position, shape="custom", cards=shapes)
    frames = [
        {
            **frame._asdict(),
            **_wire(frame, wiring),
            "outline": [(row.position, row.depth, remarks(topic_map, row)) for row in outline(summary, size)],
            "legend": legend(topic_map, frame),
        }
        for size, frame in enumerate(layout.frames, 1)
    ]
    network = Network(directed=True)
    network.from_nx(wiring)
    return {
        "topics": [describe(topic_map, topic) for topic in summary.sequence],
        "paperCount": len(topic_map.papers),
        "network": {"nodes": network.nodes, "edges": network.edges, "options": _VIS_OPTIONS},
        "frames": frames,
        "palettes": {theme: palettes(theme) for theme in ("light", "dark")},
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
        "address": wikipedia_address(topic, topic_map.provenance.wikipedia),
        "total": len(graph.papers_of(number)),
        "own": len(own_papers(graph, number)),
        "counts": paper_counts(topic_map, number),
    }


def _wire(frame: Frame, wiring: nx.MultiDiGraph) -> Json:
    """Add a frame's lines to the network, and give their ids and the places of the joints between them.

    vis-network draws an edge from point to point. A topic's node is the middle of its card's left side, and
    an unseen joint stands on a parent's right side and at each end of a lane.
    """
    joints: dict[str, tuple[int, bool, float]] = {}
    lines: list[tuple[str, int, list[int]]] = []
    lane_ends: dict[tuple[int, int, float], str] = {}
    for line in sorted(frame.lines):
        start = lane_ends.get((line.parent, line.column, line.start_y), f"{line.parent} out")
        joints[start] = (line.column, True, line.start_y)
        path: list[str | int] = [start, line.children[0]]
        if line.is_lane:
            entry, end = (f"{line.parent}-{line.children[0]} {line.column} {side}" for side in ("in", "out"))
            joints[entry] = (line.column + 1, False, line.end_y)
            lane_ends[line.parent, line.column + 1, line.end_y] = end
            path = [start, entry, end]
        for one, other in nx.utils.pairwise(path):
            id = f"{one}/{other}" + ("/related" if line.is_extension else "")
            wiring.add_edge(one, other, id, id=id, arrows="", dashes=[2, 3] if line.is_extension else False)
            lines.append((id, line.parent, line.children))
    wiring.add_nodes_from(joints, shape="custom")
    return {"joints": joints, "lines": lines}
