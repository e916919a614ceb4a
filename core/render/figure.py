"""A summary as a figure for print: SVG with editable text, and a PNG of the same drawing."""

import io
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

import resvg_py
from PIL import Image

from ..summary.topic_map import TopicMap
from .escaping import one_line
from .facts import coverage, credits, main_position, own_papers
from .labels import COUNT_SIZE, FONT_SIZE, LINE_HEIGHT, PADDING, REGULAR, Label, text_width, wrapped
from .layout import HUES, Frame, Line, lay_out

_MARGIN = 14
_WIDENING = 22
"""Added to each gutter: a page has more room than the pane."""
_STRETCH = 1.08
_LEAST_WIDTH = 440
_NOTE_SIZE = 10.5
_INK, _MUTED = "#1d2733", "#56606b"
_RING = (
    '<rect x="-2.5" y="-2.5" width="{}" height="{}" rx="6" fill="none" stroke="{}" stroke-dasharray="4 3"/>'
)
_PNG_WIDTH, _PNG_DPI = 3600, 500
"""The width of a two-column page, 183 mm."""


class _Font(NamedTuple):
    family: str
    scale: float
    """Makes it as wide as the font that the layout measured."""


def to_svg(topic_map: TopicMap, size: int) -> bytes:
    return _figure(topic_map, size, _Font("Arial, Helvetica, 'Liberation Sans', sans-serif", 0.92)).encode()


def to_png(topic_map: TopicMap, size: int) -> bytes:
    svg = _figure(topic_map, size, _Font("Source Sans Pro", 1))
    drawn = resvg_py.svg_to_bytes(svg, width=_PNG_WIDTH, font_files=[REGULAR])
    out = io.BytesIO()
    Image.open(io.BytesIO(drawn)).convert("RGB").save(out, "PNG", dpi=(_PNG_DPI, _PNG_DPI))
    return out.getvalue()


def _figure(topic_map: TopicMap, size: int, font: _Font) -> str:
    layout = lay_out(topic_map.graph, topic_map.summary)
    frame = layout.frames[size - 1] if size else Frame(0, 0, [], [], [], [])
    frame = frame._replace(lefts=[left + _WIDENING * column for column, left in enumerate(frame.lefts)])
    drawn_width = frame.lefts[-1] + frame.widths[-1] if size else 0
    width, legend_y = max(drawn_width, _LEAST_WIDTH), frame.height * _STRETCH + 28
    notes = wrapped(" ".join([coverage(topic_map, size), *credits(topic_map.provenance)]), width, _NOTE_SIZE)
    page_width, page_height = width + 2 * _MARGIN, round(legend_y + 6 + 14 * len(notes) + 2 * _MARGIN)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{page_width}" height="{page_height}" '
        f'viewBox="0 0 {page_width} {page_height}" font-family="{font.family}">',
        f"<title>{escape(one_line(topic_map.provenance.name))}</title>",
        '<rect width="100%" height="100%" fill="#fff"/>',
        f'<g transform="translate({_MARGIN + (width - drawn_width) / 2} {_MARGIN})">',
        *(_line(frame, line) for line in frame.lines),
        *(
            _card(topic_map, frame, at, layout.labels[at][card.shape], font)
            for at, card in enumerate(frame.cards)
        ),
        f'</g><g transform="translate({_MARGIN} {_MARGIN + legend_y:.1f})">',
        *_legend(topic_map, frame, font),
        *(_text(note, 0, 18 + 14 * row, _NOTE_SIZE, _MUTED, font) for row, note in enumerate(notes)),
        "</g></svg>\n",
    ]
    return "\n".join(parts)


def _line(frame: Frame, line: Line) -> str:
    start, end = frame.lefts[line.column] + frame.widths[line.column], frame.lefts[line.column + 1]
    middle, start_y, end_y = (start + end) / 2, line.start_y * _STRETCH, line.end_y * _STRETCH
    path = f"M{start} {start_y:.1f}C{middle} {start_y:.1f} {middle} {end_y:.1f} {end} {end_y:.1f}"
    lane = f"h{frame.widths[line.column + 1]}" if line.is_lane else ""
    return _stroke(path + lane, HUES[frame.cards[line.parent].hue], line.is_extension)


def _stroke(path: str, colour: str, is_dotted: bool) -> str:
    dots = ' stroke-dasharray="2 3"' if is_dotted else ""
    return f'<path d="{path}" fill="none" stroke="{_tint(colour, 0.7)}" stroke-width="1.1"{dots}/>'


def _card(topic_map: TopicMap, frame: Frame, position: int, label: Label, font: _Font) -> str:
    graph, topic = topic_map.graph, topic_map.summary.sequence[position]
    column, y, _, hue = frame.cards[position]
    width, colour, middle = frame.widths[column], HUES[hue], label.height / 2
    total, own = len(graph.papers_of(topic)), len(own_papers(graph, topic))
    is_main, is_phrase = position == main_position(topic_map), graph.topics[topic].kind == "phrase"
    fill = colour if is_main else _tint(colour, 0 if is_phrase else 0.08)
    ink, accent = ("#fff", "#fff") if is_main else (_INK, colour)
    per_paper = (width - 8) / max(graph.paper_count, 1)
    count = f"{total:,}"
    first_baseline = middle + 3.4 - (len(label.lines) - 1) / 2 * LINE_HEIGHT
    parts = [
        f'<g class="topic" transform="translate({frame.lefts[column]} {y * _STRETCH - middle:.1f})">',
        _RING.format(width + 5, label.height + 5, colour) if is_main and is_phrase else "",
        _box(width, label.height, fill, _tint(colour, 1 if is_phrase or is_main else 0.4), is_phrase),
        _bar(
            4,
            label.height - 3,
            own * per_paper,
            total * per_paper,
            accent,
            _tint(colour, 0.6 if is_main else 0.36),
        ),
        *(
            _text(line, PADDING, first_baseline + row * LINE_HEIGHT, FONT_SIZE, ink, font)
            for row, line in enumerate(label.lines)
        ),
        _text(count, width - PADDING - text_width(count, COUNT_SIZE), middle + 3.4, COUNT_SIZE, accent, font),
        "</g>",
    ]
    return "".join(parts)


def _legend(topic_map: TopicMap, frame: Frame, font: _Font) -> Iterator[str]:
    """A key for each kind of mark that the figure has."""
    kinds = {topic_map.graph.topics[topic].kind for topic in topic_map.summary.sequence[: len(frame.cards)]}
    dotted = {line.is_extension for line in frame.lines}
    keys = [
        ("own, inherited papers", _bar(0, 4, 9, 18, HUES[1], _tint(HUES[1], 0.36)), bool(kinds)),
        ("subtopic", _stroke("M0 5h18", HUES[1], False), False in dotted),
        ("related", _stroke("M0 5h18", HUES[1], True), True in dotted),
        ("phrase, not from Wikipedia", _box(18, 10, "#fff", _MUTED, True), "phrase" in kinds),
    ]
    left = 0.0
    for text, mark, is_used in keys:
        if is_used:
            yield f'<g transform="translate({left:.1f} -8)">{mark}{_text(text, 23, 8, _NOTE_SIZE, _MUTED, font)}</g>'
            left += 38 + text_width(text, _NOTE_SIZE)


def _box(width: int, height: int, fill: str, border: str, is_dashed: bool) -> str:
    dashes = ' stroke-dasharray="4 3"' if is_dashed else ""
    return f'<rect width="{width}" height="{height}" rx="4" fill="{fill}" stroke="{border}"{dashes}/>'


def _bar(x: float, y: float, own: float, total: float, strong: str, weak: str) -> str:
    return "".join(
        f'<rect x="{x}" y="{y}" width="{length:.1f}" height="2" fill="{colour}"/>'
        for length, colour in ((total, weak), (own, strong))
    )


def _text(text: str, x: float, y: float, size: float, colour: str, font: _Font) -> str:
    """A font that stands in for the measured one is held to the measured width."""
    held = (
        ""
        if font.scale == 1
        else f' textLength="{text_width(text, size):.1f}" lengthAdjust="spacingAndGlyphs"'
    )
    place = f'x="{x:.1f}" y="{y:.1f}" font-size="{size * font.scale:.1f}"'
    return f'<text {place} fill="{colour}"{held}>{escape(text)}</text>'


def _tint(colour: str, share: float) -> str:
    """Mixed with white here, since many printers and journals refuse transparency."""
    return "#" + bytes(round(255 + (value - 255) * share) for value in bytes.fromhex(colour[1:])).hex()
