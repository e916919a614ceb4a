"""The whole topic graph, and what each building step changed."""

from collections import defaultdict

import numpy as np
import streamlit as st

from topicscope.core.graph.topic_graph import BuildStep, TopicGraph
from topicscope.core.summary.topic_map import TopicMap
from topicscope.core.text.messages import counted

from ..address import in_address
from ..text import as_label, caption, paragraph

_MOST_DRAWN = 150
_TABS = ("Building steps", "All topics", "Drawing")


def show_full_graph(topic_map: TopicMap) -> None:
    graph = topic_map.graph
    paragraph(
        f"The summary chooses from {counted(len(graph.topics), 'topic')} "
        f"joined by {counted(len(graph.edges), 'edge')}."
    )
    largest_first = np.argsort(-np.diff(graph.transitive.indptr), kind="stable").tolist()
    steps, table, drawing = st.tabs(_TABS, **in_address("graph", _TABS))
    with steps:
        _show_steps(topic_map.steps)
    with table:
        st.dataframe(_topic_rows(graph, largest_first), hide_index=True)
    if drawing.open:
        with drawing:
            if len(graph.topics) > _MOST_DRAWN:
                caption(f"The {_MOST_DRAWN} topics with most papers.")
            st.container(height=600).graphviz_chart(_dot(graph, largest_first[:_MOST_DRAWN]), width="content")


def _show_steps(steps: tuple[BuildStep, ...]) -> None:
    if not steps:
        caption("This graph came already built.")
        return
    choice, changes = st.columns([1, 2])
    labels = [f"{as_label(step.name)} :gray[· {counted(step.topic_count, 'topic')}]" for step in steps]
    chosen = choice.radio("Each step, and what it leaves", range(len(steps)), format_func=labels.__getitem__)
    changes.dataframe({"What changed": steps[chosen].changes or ["Nothing."]}, hide_index=True)


def _topic_rows(graph: TopicGraph, order: list[int]) -> list[dict[str, object]]:
    parents = defaultdict(list)
    for parent, child in graph.edges:
        related = " (related)" if (parent, child) in graph.extension_edges else ""
        parents[child].append(graph.topics[parent].name + related)
    own, total = np.diff(graph.direct.indptr), np.diff(graph.transitive.indptr)
    return [
        {
            "Topic": graph.topics[topic].name,
            "Kind": graph.topics[topic].kind,
            "Own papers": own[topic],
            "Inherited": total[topic] - own[topic],
            "Parents": "; ".join(parents[topic]),
            "Also holds": "; ".join(graph.topics[topic].merged),
        }
        for topic in order
    ]


def _dot(graph: TopicGraph, topics: list[int]) -> str:
    def label(topic: int) -> str:
        name = graph.topics[topic].name.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
        return f"{name}  {len(graph.papers_of(topic))}"

    drawn = set(topics)
    nodes = [f'{topic} [label="{label(topic)}"]' for topic in topics]
    edges = [
        f"{parent} -> {child}" + " [style=dashed]" * ((parent, child) in graph.extension_edges)
        for parent, child in graph.edges
        if parent in drawn and child in drawn
    ]
    style = (
        "rankdir=LR nodesep=0.08 bgcolor=transparent "
        'node [shape=box style="rounded,filled" fillcolor="#e3f0f5" color="#9fc3d1" fontname=Helvetica fontsize=10 '
        'height=0.25] edge [color="#8a97a5" arrowsize=0.5]'
    )
    return f"digraph {{ {style} {' '.join([*nodes, *edges])} }}"
