"""The Compare page: two collections, topic by topic."""

from statistics import fmean

import streamlit as st

from topicscope.core.analysis.compare import RULE, TopicComparison, compare
from topicscope.core.library.collections import list_collections
from topicscope.core.library.opening import open_collection
from topicscope.core.render.escaping import spreadsheet_csv
from topicscope.core.summary.topic_map import TopicMap
from topicscope.core.text.messages import counted
from topicscope.pages.widgets.address import change_address, in_address
from topicscope.pages.widgets.frame import page
from topicscope.pages.widgets.text import caption, heading, notice

SIDES = ("A", "B")
COLOURS = ("#2f8fb0", "#d9893b")
UNEVEN_ABSTRACTS = 0.2
"""Shares of papers with an abstract that differ by this much get a warning."""


def choose_collections() -> tuple[TopicMap, TopicMap]:
    names = {
        one.id: f"{number}. {one.name} · {counted(one.paper_count)} · {one.provenance.date}"
        for number, one in enumerate(list_collections(), 1)
    }
    if len(names) < 2:
        notice("Comparing needs two collections. Map another search or upload on the Explore page.")
        st.stop()
    if any(st.query_params.get(side) not in (None, *names) for side in ("collection", "with")):
        notice("A collection in this address is not in the library, so another is shown.", "warning")
    left, right = st.columns(2)
    first = left.selectbox("A", names, format_func=names.__getitem__, **pair_in_address("collection", names))
    others = {id: name for id, name in names.items() if id != first}
    second = right.selectbox("B", others, format_func=names.__getitem__, **pair_in_address("with", others))
    return open_collection(first), open_collection(second)


def pair_in_address(side: str, ids: dict[str, str]) -> dict:
    """A change to either side writes both, since a default would change when a collection is added."""

    def write_pair() -> None:
        first, second = st.session_state.address_collection, st.session_state.address_with
        change_address(collection=first, **{"with": None if second == first else second})

    return in_address(side, ids) | {"on_change": write_pair}


def warn_of_abstracts(maps: tuple[TopicMap, TopicMap]) -> None:
    a, b = (fmean(bool(paper.abstract) for paper in one.papers) for one in maps)
    if abs(a - b) >= UNEVEN_ABSTRACTS:
        notice(
            f"{a:.0%} of A's papers have an abstract, and {b:.0%} of B's. A title alone names few topics, "
            f"so every topic looks rarer in {SIDES[b < a]}.",
            "warning",
        )


def show_table(rows: list[TopicComparison], maps: tuple[TopicMap, TopicMap]) -> None:
    header = [
        "Topic",
        "% of A",
        "% of B",
        "Papers in A",
        "Papers in B",
        "Clearly commoner in",
        "Names counted",
    ]
    cells = [
        [
            row.topic.name,
            *(round(100 * share, 1) for share in row.shares),
            *row.counts,
            "" if row.commoner_in is None else SIDES[row.commoner_in],
            "; ".join(row.names),
        ]
        for row in rows
    ]
    bars = {
        f"% of {side}": st.column_config.ProgressColumn(format="%.0f%%", max_value=100, color=colour)
        for side, colour in zip(SIDES, COLOURS, strict=True)
    }
    caption(
        f"Topics from both maps, the most typical of A first. {RULE} "
        "A difference is called clear only where it is beyond chance."
    )
    table = [dict(zip(header, row, strict=True)) for row in cells]
    st.dataframe(table, hide_index=True, column_config=bars, height="content")
    sources = [
        [f"{side}: {one.provenance.name} ({counted(len(one.papers))})"]
        for side, one in zip(SIDES, maps, strict=True)
    ]
    content = spreadsheet_csv([header, *cells, *sources, [RULE]])
    st.download_button("Download CSV", content, "comparison.csv", on_click="ignore")


def compared(maps: tuple[TopicMap, TopicMap]) -> list[TopicComparison]:
    """Counted once for as long as both maps stay as they are."""
    if st.session_state.get("comparison", [None])[0] != maps:
        with st.spinner("Counting the topics in both collections"):
            st.session_state.comparison = (maps, compare(*maps))
    return list(st.session_state.comparison[1])


with page("Compare"):
    heading("Compare two collections")
    pair = choose_collections()
    if all(one.papers for one in pair):
        warn_of_abstracts(pair)
        show_table(compared(pair), pair)
    else:
        notice("All the papers of one collection are excluded. Undo that on Explore, or choose another.")
