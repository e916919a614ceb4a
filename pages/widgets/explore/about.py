"""Where a map came from, and what its search finds today."""

from functools import partial

import streamlit as st

from topicscope.core.errors import TopicScopeError
from topicscope.core.library.collections import list_edits
from topicscope.core.library.opening import unedited_collection
from topicscope.core.papers.intake import Intake, from_search, new_papers
from topicscope.core.render.facts import credits, paper_address
from topicscope.core.summary.topic_map import TopicMap
from topicscope.core.text.messages import counted
from topicscope.core.wikipedia.choice import choose_provider, default_choice

from ..frame import failures_shown, progress_bar
from ..text import caption, paragraph
from .mapping import map_and_open


def show_about(id: str, topic_map: TopicMap) -> None:
    provenance = topic_map.provenance
    with st.container(height=240 if len(provenance.report) > 10 else "content", border=False):
        paragraph("\n".join(provenance.report))
    caption("\n".join([*credits(provenance), f"Summary model: {provenance.model}."]))
    if provenance.search is None:
        return
    with failures_shown():
        # A click on the map restarts the page, so the wish is kept until the search has ended.
        wish = partial(st.session_state.update, wants_news=id)
        st.button("Search again to see what is new", icon=":material/refresh:", on_click=wish)
        if st.session_state.get("wants_news") == id:
            try:
                with progress_bar() as progress:
                    found = from_search(provenance.query, provenance.search, progress, fresh=True)
            except TopicScopeError:
                del st.session_state.wants_news
                raise
            st.session_state.update(search_again=(id, found), wants_news=None)
        searched, found = st.session_state.get("search_again", (None, None))
        if searched == id:
            _show_news(id, found, provenance.date)


def _show_news(id: str, found: Intake, since: str) -> None:
    new = new_papers(found.papers, unedited_collection(id).papers)
    paragraph(" ".join([f"{counted(len(new), 'new paper')} since {since}.", *found.origin.notes]))
    if not new:
        return
    rows = [{"Title": paper.title, "Year": paper.year, "Link": paper_address(paper) or None} for paper in new]
    columns = {"Link": st.column_config.LinkColumn(), "Year": st.column_config.NumberColumn(format="%d")}
    st.dataframe(rows, hide_index=True, column_config=columns)
    if st.button("Map today's results, with my edits", help="This map stays in the library."):
        with progress_bar() as progress:
            map_and_open(found, choose_provider(default_choice()), progress, list(list_edits(id).values()))
