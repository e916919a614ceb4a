"""Maps of topic graphs that are already built. Their papers have no mentions to show."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from ..errors import TopicScopeError
from ..graph.graph_files import GraphFile, read_graph_file
from ..linking.links import Links
from ..papers.provenance import Provenance
from .grow import grow
from .model import shipped_model
from .summary import Summary
from .topic_map import TopicMap


def summarise_graph_file(path: str | Path) -> TopicMap:
    path, model = Path(path), shipped_model()
    file = read_graph_file(path)
    if not file.graph.topics:
        raise TopicScopeError(f"{path.name} has no topics to summarise. Choose another graph file.")
    shown = map_of_graph(file, grow(file.graph, policy=model))
    provenance = replace(
        shown.provenance, name=file.graph.query or path.stem, source=path.name, model=model.name
    )
    return replace(shown, provenance=provenance, model=model)


def map_of_graph(file: GraphFile, summary: Summary) -> TopicMap:
    graph, none = file.graph, np.zeros(0, np.int32)
    links = Links(len(file.papers), (), (), none, none, none, none, none.astype(np.float32))
    provenance = Provenance(graph.query, graph.query)
    if any(topic.kind != "phrase" for topic in graph.topics):
        provenance = replace(provenance, wikipedia="as in the graph file")
    return TopicMap(file.papers, links, graph, summary, provenance)
