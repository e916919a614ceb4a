"""The topics that Wikipedia ties to a field and that none of its papers mentions."""

from functools import lru_cache

import streamlit as st

from topicscope.core.graph.names import bare_title
from topicscope.core.graph.topic_graph import Topic
from topicscope.core.missing.unmentioned import Gap, unmentioned
from topicscope.core.text.messages import counted

from ..privacy import search_for
from ..text import as_label, caption, notice
from .cards import described
from .study import Study

_COLUMNS = 3
_TERMS_SHOWN = 3


def show_gaps(study: Study) -> None:
    among_articles = study.against_wikipedia()
    if among_articles is None:
        return
    with st.spinner("Reading Wikipedia around these topics"):
        gaps = _gaps(among_articles)
    if not gaps:
        notice("Wikipedia ties nothing closely to this field that its papers leave out.")
        return
    caption("Wikipedia defines these by this field's own topics, and no paper here mentions them.")
    for position, gap in enumerate(gaps):
        if position % _COLUMNS == 0:
            columns = st.columns(_COLUMNS, gap="xsmall")
        with columns[position % _COLUMNS].container(border=True, height="stretch", gap="xxsmall"):
            st.html(described(Topic(gap.title, definition=gap.definition), among_articles.wiki))
            terms = ", ".join(f"{name} ({counted(papers)})" for name, papers in gap.terms[:_TERMS_SHOWN])
            caption(f"Its definition speaks of {terms}")
            query = bare_title(gap.title)
            if st.button(
                as_label(f"Search for {query}"), f"gap_{position}", type="tertiary", icon=":material/search:"
            ):
                search_for(query, study.topic_map.provenance.consent(study.topic_map.papers))


@lru_cache(maxsize=2)
def _gaps(study: Study) -> list[Gap]:
    return unmentioned(study.advisor, provider) if (provider := study.provider) else []
