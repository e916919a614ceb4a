"""The formats that a map can be taken away in."""

from importlib import import_module
from typing import NamedTuple

from ..errors import TopicScopeError
from ..summary.summary import DEFAULT_SIZE
from ..summary.topic_map import TopicMap


class Format(NamedTuple):
    suffix: str
    mime: str
    label: str
    module: str
    """Holds `to_NAME`. It is imported only when used, so that text does not wait for pyvis or Pillow."""


FORMATS = {
    "svg": Format(".svg", "image/svg+xml", "Figure (SVG)", "figure"),
    "png": Format(".png", "image/png", "Figure (PNG)", "figure"),
    "html": Format(".html", "text/html", "Interactive page (HTML)", "page"),
    "markdown": Format(".md", "text/markdown", "Review outline (Markdown)", "review"),
    "csv": Format(".csv", "text/csv", "Papers and topics (CSV)", "tables"),
    "graphml": Format(".graphml", "application/graphml+xml", "Graph (GraphML)", "tables"),
    "json": Format(".json", "application/json", "Data (JSON)", "plain"),
    "text": Format(".txt", "text/plain", "Outline (text)", "plain"),
}


def export(topic_map: TopicMap, format: str = "text", size: int = DEFAULT_SIZE) -> bytes:
    """The summary of `size` topics, or of as many as there are, as the content of a file."""
    if format not in FORMATS:
        raise TopicScopeError(f"There is no format {format!r}. Choose one of: {', '.join(FORMATS)}.")
    if size < 1:
        raise TopicScopeError(f"A summary cannot have {size} topics. Choose a size of 1 or more.")
    write = getattr(import_module(f".{FORMATS[format].module}", __package__), f"to_{format}")
    return write(topic_map, min(size, len(topic_map.summary.sequence)))
