"""The formats that a map can be taken away in."""

from importlib import import_module
from typing import NamedTuple

from ..analysis.marks import NO_MARKS, Marks
from ..errors import TopicScopeError
from ..summary.summary import DEFAULT_SIZE
from ..summary.topic_map import TopicMap


class Format(NamedTuple):
    suffix: str
    mime: str
    label: str
    module: str
    """Holds `to_NAME`. It is imported only when used, so that text does not wait for pyvis or Pillow."""
    holds_marks: bool = False
    is_binary: bool = False


_WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
_EXCEL = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

FORMATS = {
    "svg": Format(".svg", "image/svg+xml", "Figure (SVG)", "figure"),
    "png": Format(".png", "image/png", "Figure (PNG)", "figure", is_binary=True),
    "html": Format(".html", "text/html", "Interactive page (HTML)", "page", True),
    "docx": Format(".docx", _WORD, "Review outline (Word)", "review_word", True, is_binary=True),
    "markdown": Format(".md", "text/markdown", "Review outline (Markdown)", "review_markdown", True),
    "bibtex": Format(".bib", "application/x-bibtex", "All references (BibTeX)", "references", True),
    "ris": Format(".ris", "application/x-research-info-systems", "All references (RIS)", "references", True),
    "csv": Format(".csv", "text/csv", "Papers and topics (CSV)", "spreadsheet", True),
    "codebook": Format(".csv", "text/csv", "Topics as a codebook (CSV)", "codebook_files"),
    "xlsx": Format(".xlsx", _EXCEL, "Topics as a codebook (Excel)", "codebook_files", is_binary=True),
    "graphml": Format(".graphml", "application/graphml+xml", "Graph (GraphML)", "graphml"),
    "json": Format(".json", "application/json", "Data (JSON)", "json_export"),
    "text": Format(".txt", "text/plain", "Outline (text)", "outline"),
}


def export(
    topic_map: TopicMap, format: str = "text", size: int = DEFAULT_SIZE, marks: Marks = NO_MARKS
) -> bytes:
    """The summary of `size` topics, or of as many as there are, as the content of a file.

    Whatever is in `marks` is written, notes too, in the formats that can hold it.
    """
    if format not in FORMATS:
        raise TopicScopeError(f"There is no format {format!r}. Choose one of: {', '.join(FORMATS)}.")
    if size < 1:
        raise TopicScopeError(f"A summary cannot have {size} topics. Choose a size of 1 or more.")
    write = getattr(import_module(f".{FORMATS[format].module}", __package__), f"to_{format}")
    size = min(size, len(topic_map.summary.sequence))
    return write(topic_map, size, marks) if FORMATS[format].holds_marks else write(topic_map, size)
