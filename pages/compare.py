"""The Compare page: two collections, topic by topic."""

import streamlit as st

from topicscope.core.analysis.compare import TopicComparison, compare
from topicscope.core.library.collections import list_collections
from topicscope.core.library.opening import open_collection
from topicscope.core.render.escaping import spreadsheet_csv
from topicscope.core.summary.topic_map import TopicMap
from topicscope.core.text.messages import counted
from topicscope.pages.widgets.current import current_collection
from topicscope.pages.widgets.frame import page
from topicscope.pages.widgets.text import caption, heading, notice

SIDES = ("A", "B")


def choose_collections(current: str) -> tuple[TopicMap, TopicMap]:
    names = {
        entry.id: f"{number}. {entry.name} · {counted(entry.paper_count)} · {entry.provenance.date}"
        for number, entry in enumerate(list_collections(), 1)
    }
    if len(names) < 2:
        notice("Comparing needs two collections. Map another search or upload on the Explore page.")
        st.stop()
    left, right = st.columns(2)
    first = left.selectbox("A", names, list(names).index(current), format_func=names.__getitem__)
    second = right.selectbox("B", [id for id in names if id != first], format_func=names.__getitem__)
    return open_collection(first), open_collection(second)


def show_table(rows: list[TopicComparison], maps: tuple[TopicMap, TopicMap]) -> None:
    header = ["Topic", "% of A", "% of B", "Papers in A", "Papers in B", "Clearly commoner in"]
    cells = [
        [
            row.topic.name,
            *(round(100 * share, 1) for share in row.shares),
            *row.counts,
            "" if row.commoner_in is None else SIDES[row.commoner_in],
        ]
        for row in rows
    ]
    bars = {
        f"% of {side}": st.column_config.ProgressColumn(
            format="%.0f%%", max_value=100, width="medium", color=colour
        )
        for side, colour in zip(SIDES, ("#2f8fb0", "#d9893b"), strict=True)
    }
    table = [dict(zip(header, row, strict=True)) for row in cells]
    st.dataframe(table, hide_index=True, column_config=bars, height="content")
    caption(
        "Topics from both summaries, the most typical of A first. A paper counts when it mentions the topic or a "
        "true subtopic. A difference is called clear only where it is beyond chance."
    )
    sources = [[f"{side}: {one.provenance.name}"] for side, one in zip(SIDES, maps, strict=True)]
    st.download_button("Download CSV", spreadsheet_csv([header, *cells, *sources]), "comparison.csv")


with page("Compare"):
    heading("Compare two collections")
    chosen = choose_collections(current_collection().id)
    if chosen[0].provenance.wikipedia != chosen[1].provenance.wikipedia:
        notice(
            "These maps were made with different Wikipedias, so one may lack topics that the other has.",
            "warning",
        )
    show_table(compare(*chosen), chosen)
