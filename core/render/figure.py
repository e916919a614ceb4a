"""A summary as a figure for print: SVG with editable text, and a PNG of the same drawing."""

import io
from collections.abc import Iterator
from html import escape
from itertools import accumulate
from typing import NamedTuple

import resvg_py
from PIL import Image

from ..summary.topic_map import TopicMap
from .card_shapes import Box, CardShapes, Palette, card_shapes, outline_boxes, palettes
from .card_text import REGULAR, text_width, wrapped
from .coverage import coverage
from .credits import small_print
from .escaping import one_line
from .layout import Card, Frame, Line, lay_out
from .legend import legend

_PAGE = (860, 1100)
"""What the layout aims to fit. Printed across a page, its text is no smaller than 7 points."""
_MARGIN = 14
_LEAST_WIDTH = 440
_NOTE_SIZE = 10.5
_KEY_ROOM = 38
_MUTED = "#56606b"
_PALETTES = palettes("light")
_PNG_WIDTH, _PNG_DPI = 3600, 500
"""The width of a two-column page, 183 mm."""


class _Font(NamedTuple):
    family: str
    scale: float
    """Makes it as wide as the font that the layout measured."""


def to_svg(topic_map: TopicMap, size: int) -> bytes:
    return _figure(topic_map, size, _Font("Arial, Helvetica, 'Liberation Sans', sans-serif", 0.92)).encode()


def to_png(topic_map: TopicMap, size: int) -> bytes:
    drawn = raster(topic_map, size, width=_PNG_WIDTH)
    out = io.BytesIO()
    Image.open(io.BytesIO(drawn)).convert("RGB").save(out, "PNG", dpi=(_PNG_DPI, _PNG_DPI))
    return out.getvalue()


def raster(topic_map: TopicMap, size: int, *, width: int | None = None, zoom: int | None = None) -> bytes:
    """The figure as a PNG, of a given width or a multiple of its own."""
    svg = _figure(topic_map, size, _Font("Source Sans Pro", 1))
    return bytes(resvg_py.svg_to_bytes(svg, width=width, zoom=zoom, font_files=[REGULAR]))


def _figure(topic_map: TopicMap, size: int, font: _Font) -> str:
    layout = lay_out(topic_map.graph, topic_map.summary, _PAGE)
    frame = layout.frames[size - 1] if size else Frame(0, 0, [], [], [], [])
    frame = _widened(frame)
    drawn_width = frame.lefts[-1] + frame.widths[-1] if size else 0
    keys = legend(topic_map, frame)
    legend_width = round(sum(_KEY_ROOM + text_width(text, _NOTE_SIZE) for text in keys.values()))
    width, legend_y = max(drawn_width, legend_width, _LEAST_WIDTH), frame.height + 28
    notes = wrapped(" ".join([coverage(topic_map, size), *small_print(topic_map)]), width, _NOTE_SIZE)
    page_width, page_height = width + 2 * _MARGIN, round(legend_y + 6 + 14 * len(notes) + 2 * _MARGIN)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{page_width}" height="{page_height}" '
        f'viewBox="0 0 {page_width} {page_height}" font-family="{font.family}">',
        f"<title>{escape(one_line(topic_map.provenance.name))}</title>",
        '<rect width="100%" height="100%" fill="#fff"/>',
        f'<g transform="translate({_MARGIN + (width - drawn_width) / 2} {_MARGIN})">',
        *(_line(frame, line) for line in frame.lines),
        *(
            _card(frame, card, card_shapes(topic_map, topic, names[card.shape]), font)
            for card, topic, names in zip(frame.cards, topic_map.summary.sequence, layout.names, strict=False)
        ),
        f'</g><g transform="translate({_MARGIN} {_MARGIN + legend_y:.1f})">',
        *_legend(keys, font),
        *(_text(note, 0, 18 + 14 * row, _NOTE_SIZE, _MUTED, font) for row, note in enumerate(notes)),
        "</g></svg>\n",
    ]
    return "\n".join(parts)


def _widened(frame: Frame) -> Frame:
    """A page has more room than the pane. Gutters grow with their steepest line, which would graze the cards."""
    rises = [0.0] * len(frame.lefts)
    for line in frame.lines:
        rises[line.column + 1] = max(rises[line.column + 1], abs(line.end_y - line.start_y))
    shifts = accumulate(rise / 6 for rise in rises)
    return frame._replace(
        lefts=[left + round(shift) for left, shift in zip(frame.lefts, shifts, strict=True)]
    )


def _line(frame: Frame, line: Line) -> str:
    start, end = frame.lefts[line.column] + frame.widths[line.column], frame.lefts[line.column + 1]
    middle, start_y, end_y = (start + end) / 2, line.start_y, line.end_y
    path = f"M{start} {start_y:.1f}C{middle} {start_y:.1f} {middle} {end_y:.1f} {end} {end_y:.1f}"
    lane = f"h{frame.widths[line.column + 1]}" if line.is_lane else ""
    return _stroke(path + lane, _PALETTES[frame.cards[line.children[0]].hue], line.is_extension)


def _stroke(path: str, palette: Palette, is_dotted: bool) -> str:
    dots = ' stroke-dasharray="2 3"' if is_dotted else ""
    return f'<path d="{path}" fill="none" stroke="{palette["line"]}" stroke-width="1.1"{dots}/>'


def _card(frame: Frame, card: Card, shapes: CardShapes, font: _Font) -> str:
    width, palette = frame.widths[card.column], _PALETTES[card.hue]
    place = f"{frame.lefts[card.column]} {card.y - shapes.height / 2:.1f}"
    texts = (
        _text(text.text, text.x % width, text.baseline, text.size, palette[text.colour], font)
        for text in shapes.texts
    )
    return f'<g class="topic" transform="translate({place})">{_boxes(shapes.boxes, width, palette)}{"".join(texts)}</g>'


def _legend(keys: dict[str, str], font: _Font) -> Iterator[str]:
    palette = _PALETTES[1]
    marks = {
        "share": _boxes([Box(0, 1, 4, 2, fill="pale"), Box(0, 0.5, 4, 2, fill="strong")], 18, palette),
        "subtopic": _stroke("M0 5h18", palette, False),
        "related": _stroke("M0 5h18", palette, True),
    }
    left = 0.0
    for key, text in keys.items():
        mark = marks.get(key) or _boxes(outline_boxes(key, 10), 18, palette)
        yield f'<g transform="translate({left:.1f} -8)">{mark}{_text(text, 23, 8, _NOTE_SIZE, _MUTED, font)}</g>'
        left += _KEY_ROOM + text_width(text, _NOTE_SIZE)


def _boxes(boxes: list[Box], width: float, palette: Palette) -> str:
    return "".join(
        f'<rect x="{box.inset}" y="{box.top}" width="{(width - 2 * box.inset) * box.share:.1f}" '
        f'height="{box.height}" rx="{box.radius}" fill="{palette.get(box.fill, "none")}" '
        f'stroke="{palette.get(box.stroke, "none")}"'
        + (' stroke-dasharray="4 3"/>' if box.is_dashed else "/>")
        for box in boxes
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
