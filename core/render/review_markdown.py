"""The review's draft in Markdown, with Pandoc's citations."""

from ..analysis.marks import Marks
from ..summary.topic_map import TopicMap
from .citations import citation_keys
from .escaping import escape_inline, escape_markdown, spaced
from .review import Block, Citation, Review, Span

_DEEPEST_HEADING = 6
_EMPHASIS = {"": "", "italic": "*", "bold": "**"}


def to_markdown(topic_map: TopicMap, size: int, marks: Marks) -> bytes:
    """Its keys are those of the BibTeX export. Pandoc adds the references under the last heading."""
    keys = citation_keys(topic_map.papers, topic_map.provenance)
    parts, previous = [], ""
    for block in Review(topic_map, size, marks).blocks():
        parts += [
            "\n" if block.kind == previous and previous in ("bullet", "contents") else "\n\n",
            _prefix(block),
        ]
        parts += [_inline(item, keys) for item in block.content]
        previous = block.kind
    return ("".join(parts).lstrip() + "\n\n## References\n").encode()


def _prefix(block: Block) -> str:
    return {
        "heading": "#" * min(block.level + 1, _DEEPEST_HEADING) + " ",
        "label": "",
        "paragraph": "",
        "quotation": "> ",
        "bullet": "- ",
        "contents": "  " * block.level + "- ",
        "small print": "---\n\n",
    }[block.kind]


def _inline(item: str | Span | Citation, keys: list[str]) -> str:
    if isinstance(item, str):
        return spaced(item, escape_inline if item.startswith(" ") else escape_markdown)
    if isinstance(item, Citation):
        return "[" + "; ".join(f"@{keys[paper]}" for paper in item.papers) + "]"
    text = _EMPHASIS[item.style] + escape_markdown(item.text) + _EMPHASIS[item.style]
    return f"[{text}]({item.address})" if item.address else text
