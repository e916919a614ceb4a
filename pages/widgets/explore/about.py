"""Where a map came from, and what its search finds today."""

from functools import partial

import streamlit as st

from topicscope.core.library.completion import save_first_map
from topicscope.core.library.opening import unedited_collection
from topicscope.core.papers.intake import Intake, from_search, new_papers
from topicscope.core.render.addresses import paper_address
from topicscope.core.render.credits import small_print
from topicscope.core.summary.topic_map import TopicMap
from topicscope.core.text.messages import counted
from topicscope.core.wikipedia.choice import provider_for

from ..frame import long_task_button
from ..text import caption, paragraph
from .mapping import open_saved

_LINES_SHOWN = 10


def show_about(id: str, topic_map: TopicMap) -> None:
    provenance = topic_map.provenance
    sent = provenance.sent and f"Sent as: {provenance.sent}"
    lines = [*provenance.report[:1], provenance.sampling, sent, *provenance.notes, *provenance.report[1:]]
    is_long = len(lines) > _LINES_SHOWN
    with st.container(height=260 if is_long else "content", border=is_long):
        paragraph("\n".join(filter(None, lines)))
    caption("\n".join([*small_print(topic_map), f"Summary model: {provenance.model}."]))
    if provenance.search is None:
        return
    search_again = partial(from_search, provenance.query, provenance.search, fresh=True)
    if found := long_task_button(
        "Search again to see what is new", id, search_again, icon=":material/refresh:"
    ):
        st.session_state.found_again = (id, found)
    searched, found = st.session_state.get("found_again", (None, None))
    if found and searched == id:
        _show_news(id, found, provenance.date)


def _show_news(id: str, found: Intake, since: str) -> None:
    new = new_papers(found.papers, unedited_collection(id).papers)
    paragraph(" ".join([f"{counted(len(new), 'new paper')} since {since}.", *found.origin.notes]))
    if not new:
        return
    rows = [{"Title": paper.title, "Year": paper.year, "Link": paper_address(paper) or None} for paper in new]
    columns = {"Link": st.column_config.LinkColumn(), "Year": st.column_config.NumberColumn(format="%d")}
    st.dataframe(rows, hide_index=True, column_config=columns)
    map_news = partial(save_first_map, found, provider_for(found.consent), predecessor=id)
    label, note = "Map today's results, with my edits", "This map stays in the library."
    if successor := long_task_button(label, id, map_news, help=note):
        open_saved(successor)
