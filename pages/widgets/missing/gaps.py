"""The topics that Wikipedia ties to a field and that none of its papers mentions."""

from functools import lru_cache

import streamlit as st

from topicscope.core.graph.titles import bare_title
from topicscope.core.missing.overview import Gap, unmentioned

from ..text import as_label, caption, notice
from .cards import described
from .study import Study

_COLUMNS = 3


def show_gaps(study: Study) -> None:
    among_articles = study.against_wikipedia()
    if among_articles is None:
        return
    with st.spinner("Reading Wikipedia around these topics"):
        gaps = _gaps(among_articles)
    if not gaps:
        notice("Wikipedia ties nothing to this field that its papers leave out.")
        return
    caption("Wikipedia's articles on this field's topics link to these, and no paper here mentions them.")
    topics = among_articles.topics([gap.title for gap in gaps])
    for position, (gap, topic) in enumerate(zip(gaps, topics, strict=True)):
        if position % _COLUMNS == 0:
            columns = st.columns(_COLUMNS, gap="xsmall")
        with columns[position % _COLUMNS].container(border=True, height="stretch", gap="xxsmall"):
            st.html(described(topic))
            caption(f"Linked from {', '.join(gap.linked_from)}")
            query = bare_title(topic.title)
            label = as_label(f"Search for {query}")
            if st.button(label, f"gap_{position}", type="tertiary", icon=":material/search:"):
                st.switch_page("dashboard.py", query_params={"q": query})


@lru_cache(maxsize=2)
def _gaps(study: Study) -> list[Gap]:
    return unmentioned(study.advisor)
