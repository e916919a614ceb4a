"""How a topic's card looks, as boxes and texts. The SVG figure and the viewer's canvas both draw these."""

from typing import NamedTuple

from ..summary.topic_map import TopicMap
from .card_text import COUNT_SIZE, FONT_SIZE, LINE_HEIGHT, PADDING, CardText, text_width
from .coverage import own_papers
from .outline import marked_kind

HUES = ("#66727e", "#1f6f8b", "#c2660f", "#3b8a4a", "#8a56b8", "#c2456b", "#3a6fd0", "#8f7d0c")
"""Unconnected topics; the main topic with its leaves and those above it; then the branches in turn."""
_THEMES = {"light": ("#ffffff", "#1d2733"), "dark": ("#11161d", "#e4e9ef")}
"""Background and text."""

Palette = dict[str, str]
"""The colours of one hue, by the names that shapes use."""


class Box(NamedTuple):
    """A rectangle `inset` from the card's left, over a `share` of the width up to `inset` from its right."""

    inset: float
    share: float
    top: float
    height: float
    radius: float = 0
    fill: str = ""
    stroke: str = ""
    is_dashed: bool = False


class Text(NamedTuple):
    text: str
    x: float
    """From the card's left, or from its right if negative."""
    baseline: float
    size: float
    width: float
    colour: str


class CardShapes(NamedTuple):
    height: int
    boxes: list[Box]
    texts: list[Text]


def card_shapes(topic_map: TopicMap, number: int, name: CardText) -> CardShapes:
    graph, height = topic_map.graph, name.height
    is_main = number == graph.main_topic
    total, own = len(graph.papers_of(number)), len(own_papers(graph, number))
    shares = [round(count / max(graph.paper_count, 1), 4) for count in (total, own)]
    boxes = [
        *outline_boxes("main" if is_main else marked_kind(topic_map, number), height),
        Box(4, shares[0], height - 3, 2, fill="paleOnSolid" if is_main else "pale"),
        Box(4, shares[1], height - 3, 2, fill="onSolid" if is_main else "strong"),
    ]
    middle, count = height / 2 + 3.4, f"{total:,}"
    first = middle - (len(name.lines) - 1) / 2 * LINE_HEIGHT
    ink, count_ink = ("onSolid", "onSolid") if is_main else ("text", "count")
    texts = [
        Text(line, PADDING, round(first + row * LINE_HEIGHT, 1), FONT_SIZE, round(text_width(line), 1), ink)
        for row, line in enumerate(name.lines)
    ]
    width = round(text_width(count, COUNT_SIZE), 1)
    texts.append(Text(count, -PADDING - width, middle, COUNT_SIZE, width, count_ink))
    return CardShapes(height, boxes, texts)


def outline_boxes(kind: str, height: float) -> list[Box]:
    """An empty card: filled for the main topic, dashed for a phrase, and thick-edged for a user's own."""
    if kind == "main":
        return [Box(0, 1, 0, height, 4, "solid", "solid")]
    if kind == "phrase":
        return [Box(0, 1, 0, height, 4, "fill", "line", is_dashed=True)]
    if kind == "own":
        return [Box(0, 1, 0, height, 4, "fill", "strong"), Box(0.8, 1, 0.8, height - 1.6, 3.2, "", "strong")]
    return [Box(0, 1, 0, height, 4, "fill", "pale")]


def palettes(theme: str) -> list[Palette]:
    """For each hue. Shades are mixed here, since many printers and journals refuse transparency."""
    (paper, ink), is_dark = _THEMES[theme], theme == "dark"
    found = []
    for solid in HUES:
        strong = _mix(solid, "#ffffff", 0.3 if is_dark else 0)
        found.append(
            {
                "solid": solid,
                "onSolid": "#ffffff",
                "paleOnSolid": _mix(solid, "#ffffff", 0.4),
                "strong": strong,
                "line": _mix(paper, strong, 0.66),
                "pale": _mix(paper, strong, 0.45 if is_dark else 0.36),
                "fill": _mix(paper, strong, 0.15 if is_dark else 0.08),
                "count": _mix(strong, ink, 0.35),
                "text": ink,
            }
        )
    return found


def _mix(start: str, end: str, share: float) -> str:
    channels = zip(bytes.fromhex(start[1:]), bytes.fromhex(end[1:]), strict=True)
    return "#" + bytes(round(one + (other - one) * share) for one, other in channels).hex()
