"""A summary model's curves and weights."""

from typing import Any

import streamlit as st

from topicscope.core.summary.features import MEANINGS
from topicscope.core.summary.model import Model, shipped_model
from topicscope.core.training.summaries.comparison import Comparison

from .text import heading, notice

_MEASURES = {
    "precision": "Precision: the share of the labelled topics chosen",
    "match": "Match: with part marks for similar topics",
}
_MEANING = "A topic gains when…"
_COLOURS = ["#2f8fb0", "#d9893b", "#8a949e", "#c3c9cf"]


def show_comparison(comparison: Comparison) -> None:
    notice(comparison.describe(), "info" if comparison.held_out else "warning")
    for column, measure in zip(st.columns(2), _MEASURES, strict=True):
        column.vega_lite_chart(_chart(comparison, measure), width="stretch", height=400)


def show_weights(model: Model) -> None:
    heading("Weights", 3)
    columns = {"Shipped model": shipped_model()} | ({} if model == shipped_model() else {"This model": model})
    rows = [
        {_MEANING: meaning} | {name: one.weights.get(feature, 0) for name, one in columns.items()}
        for feature, meaning in MEANINGS.items()
    ]
    formats = {name: st.column_config.NumberColumn(format="%.2f") for name in columns}
    formats[_MEANING] = st.column_config.TextColumn(width=560)
    st.dataframe(rows, hide_index=True, height="content", width="content", column_config=formats)


def _chart(comparison: Comparison, measure: str) -> dict[str, Any]:
    points = [
        {"n": size, measure: round(value, 3), "Method": method}
        for method, curves in reversed(comparison.curves.items())  # the trained model's line is drawn last
        for size, value in enumerate(getattr(curves, measure), 1)
    ]
    encoding = {
        "x": {"field": "n", "type": "ordinal", "title": "Topics, n", "axis": {"labelAngle": 0}},
        "y": {"field": measure, "type": "quantitative", "title": f"{measure}@n", "scale": {"domain": [0, 1]}},
        "color": {
            "field": "Method",
            "scale": {"domain": list(comparison.curves), "range": _COLOURS},
            "legend": {"orient": "bottom", "title": None, "columns": 2},
        },
    }
    return {
        "title": {"text": _MEASURES[measure], "fontSize": 13},
        "data": {"values": points},
        "mark": {"type": "line", "point": True, "tooltip": True},
        "encoding": encoding,
    }
