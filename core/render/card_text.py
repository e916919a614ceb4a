"""Measuring and wrapping the text of a topic's card, in pixels."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple
from unicodedata import east_asian_width

from font_source_sans_pro import font_files_ttf
from PIL import ImageFont

from .escaping import one_line

REGULAR, SEMIBOLD = font_files_ttf["SourceSansPro"], font_files_ttf["SourceSansProSemibold"]
FONT_SIZE = 13
COUNT_SIZE = 11.5
LINE_HEIGHT = 14
PADDING = 7
_MAX_LINES = 4
_WIDEST_LINE = 190
_MEASURING_SIZE = 1000


class CardText(NamedTuple):
    lines: tuple[str, ...]
    width: int
    """Of the whole card, with its count and padding."""
    height: int


def card_text(name: str, count: int, wrap: float) -> CardText:
    """A name in as few and as even lines as `wrap` allows. A long name may run wider."""
    name = one_line(name)
    lines = wrapped(name, max(wrap, min(text_width(name) / 2.4, _WIDEST_LINE)))
    if len(lines) == 2:  # the count stands beside both, so even lines make the narrowest card
        pieces = _pieces(name)
        cuts = (["".join(pieces[:cut]).strip(), "".join(pieces[cut:])] for cut in range(1, len(pieces)))
        lines = min(cuts, key=_widest)
    if len(lines) > _MAX_LINES:
        lines = [*lines[: _MAX_LINES - 1], lines[_MAX_LINES - 1] + "…"]
    width = _widest(lines) + text_width(f"{count:,}", COUNT_SIZE) + 3 * PADDING
    return CardText(tuple(lines), round(width), len(lines) * LINE_HEIGHT + 8)


def wrapped(text: str, width: float, size: float = FONT_SIZE) -> list[str]:
    lines = [""]
    for piece in _pieces(text):
        if lines[-1] and text_width((lines[-1] + piece).rstrip(), size) > width:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]


def text_width(text: str, size: float = FONT_SIZE) -> float:
    return sum(map(_advance, text)) * size


def _widest(lines: list[str]) -> float:
    return max(map(text_width, lines))


@lru_cache(maxsize=1000)
def _pieces(text: str) -> tuple[str, ...]:
    """The runs between the places where a line may end."""
    pieces, width = [""], 0.0
    for character in text:
        width += _advance(character) * FONT_SIZE
        if character != " " and (pieces[-1].endswith((" ", "-", "–", "/")) or width > _WIDEST_LINE):
            pieces.append("")
            width = _advance(character) * FONT_SIZE
        pieces[-1] += character
    return tuple(pieces)


@cache
def _advance(character: str) -> float:
    """In ems. The font has no East Asian characters, and those that stand in for it are square."""
    return 1.0 if east_asian_width(character) in "WF" else _font().getlength(character) / _MEASURING_SIZE


@cache
def _font() -> ImageFont.FreeTypeFont:
    # Opened here, since FreeType cannot open every path with accents on Windows.
    with Path(REGULAR).open("rb") as file:
        return ImageFont.truetype(file, _MEASURING_SIZE, layout_engine=ImageFont.Layout.BASIC)
