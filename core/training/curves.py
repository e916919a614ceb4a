"""Line charts of measured figures, saved as SVG files."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np

from ..files import write_output

_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM = 720, 64, 700, 44, 340
_LEGEND_TOP, _LEGEND_ROW = _BOTTOM + 68, 20
_MOST_TICKS = 8


@dataclass(frozen=True)
class Curve:
    x: Sequence[float]
    y: Sequence[float]
    colour: str = "black"
    dashed: bool = False
    faint: bool = False
    """Drawn thin, and left out of the legend."""


def save_curves(path: Path, curves: Mapping[str, Curve], *, title: str, x_label: str, y_label: str) -> None:
    """Draw named curves on one pair of axes, which start at 0."""
    named = {name: curve for name, curve in curves.items() if not curve.faint}
    height = _LEGEND_TOP + _LEGEND_ROW * math.ceil(len(named) / 2)
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {_WIDTH} {height}")
    svg.attrib |= {"width": str(_WIDTH), "font-family": "sans-serif", "font-size": "13"}
    _add(svg, "rect", width="100%", height="100%", fill="white")
    middle = (_LEFT + _RIGHT) / 2
    _add(svg, "text", title, x=middle, y=26, text_anchor="middle", font_size=16)
    _add(svg, "text", x_label, x=middle, y=_BOTTOM + 40, text_anchor="middle")
    _add(svg, "text", y_label, x=-(_TOP + _BOTTOM) / 2, y=18, text_anchor="middle", transform="rotate(-90)")
    _draw_plot(svg, list(curves.values()))
    for place, (name, curve) in enumerate(named.items()):
        x, y = (_LEFT, middle)[place % 2], _LEGEND_TOP + _LEGEND_ROW * (place // 2)
        _draw_line(svg, curve, [x, x + 28], [y - 4, y - 4])
        _add(svg, "text", name, x=x + 36, y=y)
    write_output(path, tostring(svg, "utf-8"))


def ticks(highest: float) -> list[float]:
    """Round numbers from 0 to `highest` or just above it.

    >>> ticks(0.68), ticks(50)
    ([0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7], [0.0, 10.0, 20.0, 30.0, 40.0, 50.0])
    """
    highest = highest or 1
    unit = 10.0 ** math.floor(math.log10(highest / _MOST_TICKS))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor * _MOST_TICKS >= highest)
    return [round(number * step, 12) for number in range(math.ceil(round(highest / step, 9)) + 1)]


def _draw_plot(svg: Element, curves: Sequence[Curve]) -> None:
    x_ticks = ticks(max(x for curve in curves for x in curve.x))
    y_ticks = ticks(max(y for curve in curves for y in curve.y))
    across, up = ((0, x_ticks[-1]), (_LEFT, _RIGHT)), ((0, y_ticks[-1]), (_BOTTOM, _TOP))
    for tick, x in zip(x_ticks, np.interp(x_ticks, *across).round(1), strict=True):
        _add(svg, "line", x1=x, x2=x, y1=_TOP, y2=_BOTTOM, stroke="#e4e4e4" if tick else "black")
        _add(svg, "text", f"{tick:g}", x=x, y=_BOTTOM + 18, text_anchor="middle")
    for tick, y in zip(y_ticks, np.interp(y_ticks, *up).round(1), strict=True):
        _add(svg, "line", x1=_LEFT, x2=_RIGHT, y1=y, y2=y, stroke="#e4e4e4" if tick else "black")
        _add(svg, "text", f"{tick:g}", x=_LEFT - 8, y=y + 4, text_anchor="end")
    for curve in curves:
        _draw_line(svg, curve, np.interp(curve.x, *across).tolist(), np.interp(curve.y, *up).tolist())


def _draw_line(svg: Element, curve: Curve, xs: Sequence[float], ys: Sequence[float]) -> None:
    _add(
        svg,
        "polyline",
        points=" ".join(f"{x:.1f},{y:.1f}" for x, y in zip(xs, ys, strict=True)),
        fill="none",
        stroke=curve.colour,
        stroke_width=0.8 if curve.faint else 2.2,
        stroke_opacity=0.35 if curve.faint else 1,
        stroke_dasharray="7 4" if curve.dashed else "none",
    )


def _add(svg: Element, tag: str, text: str | None = None, **attributes: object) -> None:
    named = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
    SubElement(svg, tag, named).text = text
