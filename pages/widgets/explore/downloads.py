"""The Export menu. A file is made only when its button is pressed."""

from functools import partial

import streamlit as st

from topicscope.core.analysis.marks import NO_MARKS, Marks
from topicscope.core.graph.find_topic import find_topic
from topicscope.core.render.export import FORMATS, export
from topicscope.core.render.references import REFERENCE_FORMATS, export_references
from topicscope.core.summary.topic_map import TopicMap
from topicscope.core.text.messages import counted, file_name

from ..text import caption

_GROUPS = {
    "To write with": ("docx", "markdown", "bibtex", "ris"),
    "To show": ("svg", "png", "html", "text"),
    "Data": ("csv", "codebook", "xlsx", "graphml", "json"),
}

_download = partial(st.download_button, type="tertiary", on_click="ignore", icon=":material/download:")


def export_menu(topic_map: TopicMap, size: int, selected: str | None, marks: Marks = NO_MARKS) -> None:
    with (
        st.popover("Export", icon=":material/download:", key="export_menu"),
        st.container(width=500, gap="xsmall"),
    ):
        caption(f"The map with {counted(size, 'topic')}")
        if not (
            marks.has_notes
            and st.checkbox("Include my notes", key=f"export_notes_{topic_map.provenance.name}")
        ):
            marks = marks.without_notes()
        places = [*st.columns(2), *st.columns(2)]
        for place, (heading, formats) in zip(places, _GROUPS.items(), strict=False):
            with place, st.container(gap=None):
                caption(heading)
                for format in formats:
                    kind = FORMATS[format]
                    name = file_name(topic_map.provenance.name, kind.suffix)
                    _download(kind.label, partial(export, topic_map, format, size, marks), name, kind.mime)
        with places[-1], st.container(gap=None):
            _topic_references(topic_map, size, selected, marks)


def _topic_references(topic_map: TopicMap, size: int, selected: str | None, marks: Marks) -> None:
    topic = find_topic(topic_map.graph, selected or "")
    if selected is None or topic is None:
        caption("Click a topic to export its papers as RIS or BibTeX.")
        return
    name = topic_map.graph.topics[topic].name
    caption(f"The papers on {name}")
    for format, style in REFERENCE_FORMATS.items():
        content = partial(export_references, topic_map, selected, format, size, marks)
        _download(style.label, content, file_name(name, style.suffix), style.mime)
