"""Which papers have and lack which topics, and the collection's themes."""

import streamlit as st

from topicscope.core.missing.overview import Grid, eigenarticles, grid_of

from ..text import caption, notice
from .cards import short_title, show_chips
from .papers import one_page, show_one
from .study import Study

_PAPERS_SHOWN = 120
_COLOURS = {"Has it": "#2f8fb0", "Lacks it": "#e8953f", "Neither": "#88888818"}


def show_heat_map(study: Study) -> None:
    chart, clicked = st.container(), []
    with st.container(horizontal=True, vertical_alignment="center"):
        positions = one_page(range(len(study.topic_map.papers)), _PAPERS_SHOWN, f"heat_{study.key}")
        caption(
            f"A column for each of papers {positions[0] + 1:,} to {positions[-1] + 1:,}, with like ones side by "
            "side. The stronger the orange, the higher the topic is on that paper's list. Click to open a paper."
        )
    with chart, st.spinner("Comparing with the background"):
        advice = study.advisor.advise(papers=positions)
        grid = grid_of(advice)
    if grid.titles:
        event = chart.vega_lite_chart(
            _chart(study, grid), width="stretch", on_select="rerun", key=f"heat_{hash(study)}_{positions[0]}"
        )
        clicked = [positions[grid.order[cell["column"]]] for cell in event["selection"]["paper"]]
    else:
        with chart:
            notice(advice[0].note)
    for position in clicked[:1]:
        show_one(study, position)
    if (folded := st.expander("Themes: the leading eigenarticles", key="themes", on_change="rerun")).open:
        with folded:
            _show_themes(study)


def _show_themes(study: Study) -> None:
    found = eigenarticles(study.advisor)
    for number, titles in enumerate(found, 1):
        show_chips(study, str(number), titles)
    caption(
        "The directions in which the background's documents differ most, each as its strongest topics."
        if found
        else "Too few papers share topics for themes to show."
    )


def _chart(study: Study, grid: Grid) -> dict[str, object]:
    has, lacks, neither = _COLOURS
    names = [study.advisor.concepts.topic(title).name for title in grid.titles]
    cells = [
        {
            "column": column,
            "Paper": short_title(paper),
            "Topic": name,
            "State": has if value < 0 else lacks if value else neither,
            "strength": 1 if value <= 0 else 1.08 - 0.08 * value,
        }
        for name, row in zip(names, grid.ranks.tolist(), strict=True)
        for column, (paper, value) in enumerate(zip(grid.papers, row, strict=True))
    ]
    colours = {"domain": list(_COLOURS), "range": list(_COLOURS.values())}
    return {
        "data": {"values": cells},
        "height": {"step": 18},
        "params": [{"name": "paper", "select": {"type": "point", "fields": ["column"], "toggle": False}}],
        "mark": {"type": "rect", "cursor": "pointer", "cornerRadius": 1},
        "encoding": {
            "x": {"field": "column", "type": "ordinal", "axis": None, "scale": {"paddingInner": 0.12}},
            "y": {"field": "Topic", "type": "nominal", "title": None, "sort": None,
                  "scale": {"paddingInner": 0.1}, "axis": {"labelLimit": 240, "labelOverlap": False}},
            "color": {"field": "State", "type": "nominal", "scale": colours,
                      "legend": {"orient": "top", "title": None, "values": [has, lacks], "offset": 6}},
            "fillOpacity": {"field": "strength", "type": "quantitative", "scale": None, "legend": None},
            "opacity": {"condition": {"param": "paper", "value": 1}, "value": 0.4},
            "tooltip": [{"field": "Paper"}, {"field": "Topic"}, {"field": "State"}],
        },
    }  # fmt: skip
