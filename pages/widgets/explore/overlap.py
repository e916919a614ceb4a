"""The overlap table: topics by topics, with the papers that each pair shares."""

from html import escape
from pathlib import Path

import streamlit as st

from topicscope.core.analysis.overlap import Overlap, branches, default_axes, overlap, shared_papers
from topicscope.core.graph.find_topic import find_topic
from topicscope.core.render.escaping import spreadsheet_csv
from topicscope.core.summary.topic_map import TopicMap
from topicscope.core.text.messages import counted, file_name

from ..address import in_address
from ..text import caption, heading, notice
from .paper_results import paper_label, show_paged
from .state import Exploration

_LONGEST_AXIS = 50
_MOST_LEVEL_HEADERS = 7
_PAPERS_PER_PAGE = 8

_table = st.components.v2.component(
    "topicscope_overlap",
    html='<div class="overlap"></div>',
    js=Path(__file__).with_suffix(".js").read_text("utf-8"),
    css=Path(__file__).with_suffix(".css").read_text("utf-8"),
)


def show_overlap(here: Exploration, topic_map: TopicMap, size: int) -> None:
    graph, found, defaults = topic_map.graph, branches(topic_map, size), default_axes(topic_map, size)
    if defaults is None:
        notice("An overlap takes two topics under the main one. Move the slider on.")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        rows, columns = (
            found[_choose_branch(topic_map, label, [default, *found])]
            for label, default in zip(("Rows", "Columns"), defaults, strict=True)
        )
        whole = overlap(graph, rows, columns)
        name = file_name(f"{topic_map.provenance.name} overlap", ".csv")
        st.download_button(
            "CSV",
            lambda: _csv(topic_map, whole),
            name,
            "text/csv",
            icon=":material/download:",
            on_click="ignore",
        )
    table = whole
    if max(len(rows), len(columns)) > _LONGEST_AXIS:
        table = whole.first(_LONGEST_AXIS)
        caption(f"The first {_LONGEST_AXIS} topics of each branch. The CSV file has them all.")

    key = f"overlap_{here.id}"
    pair = [find_topic(graph, title) for title in (st.session_state.get(key) or {}).get("pair") or ()]
    chosen = (pair[0], pair[1]) if pair and pair[0] in table.rows and pair[1] in table.columns else None
    left, right = st.columns([5, 2], gap="medium")
    with left:
        titles = [[graph.topics[topic].title for topic in axis] for axis in (table.rows, table.columns)]
        _table(
            key=key,
            data={"html": _html(topic_map, table, chosen), "titles": titles},
            on_pair_change=lambda: None,
        )
        caption(
            "Each cell counts the papers under both topics. Orange marks a pair with at most half the papers "
            "that chance would give it, where that is too few to be luck. Grey pairs are one inside the other."
        )
    with right:
        if chosen:
            _show_pair(here, topic_map, table, *chosen)
        else:
            caption("Click a cell to list its papers.")


def _choose_branch(topic_map: TopicMap, label: str, options: list[int]) -> int:
    topics, root = topic_map.graph.topics, topic_map.summary.sequence[0]
    by_title = {topics[topic].title: topic for topic in options}

    def name(title: str) -> str:
        return "All topics shown" if by_title[title] == root else f"Under {topics[by_title[title]].name}"

    return by_title[
        st.selectbox(label, by_title, format_func=name, width=280, **in_address(label.lower(), by_title))
    ]


def _show_pair(here: Exploration, topic_map: TopicMap, table: Overlap, row: int, column: int) -> None:
    graph, cell = topic_map.graph, (table.rows.index(row), table.columns.index(column))
    papers = [topic_map.papers[position] for position in shared_papers(graph, row, column)]
    title = " and ".join(graph.topics[topic].name for topic in dict.fromkeys((row, column)))
    heading(title, 3)
    caption(_summary(table, cell))

    def open_paper(id: str) -> None:
        here.dialog = ("paper", id)

    show_paged(
        papers,
        _PAPERS_PER_PAGE,
        f"shared_{row}_{column}",
        lambda paper: st.button(
            paper_label(paper), f"shared_{paper.id}", type="tertiary", on_click=open_paper, args=(paper.id,)
        ),
    )
    if papers:
        ids = [paper.id for paper in papers]
        st.button(
            "List them beside the map", on_click=here.list_papers, args=(title, ids, _summary(table, cell))
        )


def _summary(table: Overlap, cell: tuple[int, int]) -> str:
    count = counted(int(table.counts[cell]))
    if table.is_nested[cell]:
        return f"{count}."
    expected = f"about {table.expected[cell]:,.0f}" if table.expected[cell] >= 1 else "less than 1"
    return f"{count}; chance would give {expected}." + (
        " Far rarer than chance." if table.is_rare[cell] else ""
    )


def _html(topic_map: TopicMap, table: Overlap, chosen: tuple[int | None, int | None] | None) -> str:
    graph, largest = topic_map.graph, int(table.counts[~table.is_nested].max(initial=1))

    def header(topic: int, scope: str) -> str:
        name, size = escape(graph.topics[topic].name), len(graph.papers_of(topic))
        return (
            f'<th scope="{scope}" title="{name}"><div><span>{name}</span><small>{size:,}</small></div></th>'
        )

    def data(row: int, column: int) -> str:
        count = int(table.counts[row, column])
        kind = "nested" if table.is_nested[row, column] else "rare" if table.is_rare[row, column] else "plain"
        is_chosen = str(chosen == (table.rows[row], table.columns[column])).lower()
        return (
            f'<td><button class="{kind}" data-row="{row}" data-column="{column}" aria-pressed="{is_chosen}" '
            f'title="{_summary(table, (row, column))}" style="--fill:{(count / largest) ** 0.5:.2f}">'
            f"{count:,}</button></td>"
        )

    body = (
        f"<tr>{header(topic, 'row')}{''.join(data(row, column) for column in range(len(table.columns)))}</tr>"
        for row, topic in enumerate(table.rows)
    )
    head = "".join(header(topic, "col") for topic in table.columns)
    kind = "few-columns" if len(table.columns) <= _MOST_LEVEL_HEADERS else ""
    return (
        f"<table class='{kind}'><thead><tr><td></td>{head}</tr></thead><tbody>{''.join(body)}</tbody></table>"
    )


def _csv(topic_map: TopicMap, table: Overlap) -> bytes:
    """A row for each pair, which suits a pivot table or a bubble chart."""
    names, scope = (
        [topic.name for topic in topic_map.graph.topics],
        topic_map.revision.statement(len(topic_map.papers)),
    )
    rows = [
        (
            names[topic], names[other], int(table.counts[row, column]), round(float(table.expected[row, column]), 1),
            "yes" if table.is_rare[row, column] else "", scope,
        )
        for row, topic in enumerate(table.rows)
        for column, other in enumerate(table.columns)
        if topic != other
    ]  # fmt: skip
    return spreadsheet_csv([("row", "column", "papers", "expected by chance", "far rarer", "scope"), *rows])
