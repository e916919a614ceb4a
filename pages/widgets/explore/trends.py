"""The summary's topics by year."""

import numpy as np
import streamlit as st

from topicscope.core.analysis.trends import Trends, topic_trends
from topicscope.core.papers.provenance import Provenance
from topicscope.core.summary.topic_map import TopicMap
from topicscope.core.text.messages import counted

from ..text import caption, paragraph

_ARROWS = {"rising": " ↗", "fading": " ↘", "commoner in recent years": "", "commoner in earlier years": ""}
_FEWEST_FOR_A_SHARE = 5
"""A year with fewer papers is drawn as if it had this many, so that one paper makes no large dot."""
_EARLIEST_SHARE = 0.02
"""A few old classics would stretch the chart over empty decades."""


def show_trends(topic_map: TopicMap, size: int) -> None:
    # The first topic holds nearly every paper, and its dots would dwarf the rest.
    topics = topic_map.summary.sequence[1:size] or topic_map.summary.sequence[:1]
    trends = topic_trends(topic_map, topics)
    if len(trends.years) < 2:
        paragraph("Trends need papers from at least two years.")
        return
    names = [topic_map.graph.topics[topic].name for topic in topics]
    paragraph(_findings(names, trends))
    provenance = topic_map.provenance
    total = int(trends.totals.sum())
    since = int(trends.years[np.searchsorted(np.cumsum(trends.totals), _EARLIEST_SHARE * total)])
    st.vega_lite_chart(
        _chart(names, trends, since, provenance), width=min(560 + 36 * int(trends.years[-1] - since), 1400)
    )
    left_out = len(topic_map.papers) - total
    caption(
        f"A dot's area is {_meaning_of_area(provenance)}. Counted in {counted(total)}. "
        + f"The few from before {since} are not drawn. " * int(since > trends.years[0])
        + (
            f"{left_out:,} with no year, or with much less or more text than the rest, are left out. "
            * bool(left_out)
        )
        + "A topic is called rising or fading only when its share of the collection changes beyond chance."
    )
    if provenance.sampling:
        caption(_sampling_caveat(provenance))


def _meaning_of_area(provenance: Provenance) -> str:
    """In a sample, the number of papers in a year shows how it was drawn rather than how the field grew."""
    return "the topic's share of that year's papers" if provenance.sampling else "its number of papers"


def _sampling_caveat(provenance: Provenance) -> str:
    if provenance.recent_from is None:
        return f"{provenance.sampling} A trend among them need not be one of the whole field."
    return (
        f"{provenance.sampling} The years on the two sides of the dashed line were thus sampled differently, "
        "so a rise or fall is tested only within a side. A topic that is commoner on one side may differ in "
        "how often it is cited, rather than in age."
    )


def _findings(names: list[str], trends: Trends) -> str:
    lines = [
        f"{verdict.capitalize()}: {', '.join(found)}."
        for verdict in _ARROWS
        if (found := [name for name, given in zip(names, trends.verdicts, strict=True) if given == verdict])
    ]
    return "\n".join(lines) or "These counts are too small or too even to call any topic rising or fading."


def _chart(names: list[str], trends: Trends, since: int, provenance: Provenance) -> dict[str, object]:
    rows = [
        {
            "Topic": name + _ARROWS.get(verdict, ""),
            "Year": year,
            "Papers": count,
            "Share": count / total,
            "Area": count / max(total, _FEWEST_FOR_A_SHARE) if provenance.sampling else count,
        }
        for name, verdict, counts in zip(names, trends.verdicts, trends.counts.tolist(), strict=True)
        for year, count, total in zip(trends.years.tolist(), counts, trends.totals.tolist(), strict=True)
        if count and year >= since
    ]
    share = {"field": "Share", "type": "quantitative", "title": "Share of the year"}
    dots = {
        "data": {"values": rows},
        "mark": {"type": "circle", "opacity": 0.9},
        "encoding": {
            "x": {"field": "Year", "type": "quantitative", "title": None, "scale": {"zero": False, "padding": 20},
                  "axis": {"format": "d", "tickMinStep": 1}},
            "y": {"field": "Topic", "type": "nominal", "title": None, "sort": None, "axis": {"labelLimit": 300}},
            "size": {"field": "Area", "type": "quantitative", "scale": {"range": [0, 600]}, "legend": None},
            "color": {**share, "scale": {"range": ["#9fd0e0", "#0f5f7d"]}, "legend": {"format": ".0%"}},
            "tooltip": [{"field": "Topic"}, {"field": "Year"}, {"field": "Papers"}, {**share, "format": ".0%"}],
        },
    }  # fmt: skip
    border = {
        "data": {"values": [{"Year": provenance.recent_from - 0.5}] if provenance.recent_from else []},
        "mark": {"type": "rule", "strokeDash": [4, 4], "color": "gray"},
        "encoding": {"x": {"field": "Year", "type": "quantitative"}},
    }
    return {"height": {"step": 30}, "layer": [dots, border]}
