"""The Export menu. A file is made only when its button is pressed."""

from functools import partial

import streamlit as st

from topicscope.core.graph.lookup import find_topic
from topicscope.core.render.export import FORMATS, export
from topicscope.core.render.references import REFERENCE_FORMATS, export_references
from topicscope.core.summary.topic_map import TopicMap
from topicscope.core.text.messages import counted, file_name

from ..text import caption


def export_menu(topic_map: TopicMap, size: int, selected: str | None) -> None:
    name = topic_map.provenance.name
    button = partial(st.download_button, type="tertiary", on_click="ignore", icon=":material/download:")
    menu = st.popover("Export", icon=":material/download:", key="export_menu")
    with menu, st.container(width=300, gap=None):
        caption(f"The map with {counted(size, 'topic')}")
        for format, kind in FORMATS.items():
            button(
                kind.label, partial(export, topic_map, format, size), file_name(name, kind.suffix), kind.mime
            )
        topic = find_topic(topic_map.graph, selected or "")
        if selected is None or topic is None:
            caption("Click a topic to export its papers as RIS or BibTeX.")
            return
        name = topic_map.graph.topics[topic].name
        caption(f"The papers on {name}")
        for format, style in REFERENCE_FORMATS.items():
            content = partial(export_references, topic_map, selected, format)
            button(style.label, content, file_name(name, style.suffix), style.mime)
