"""Annotators rate the pooled suggestions of all methods, without seeing which made them."""

from dataclasses import replace

import streamlit as st

from topicscope.core.library.ratings import Sheet, rated_precision, save_rating, saved_ratings
from topicscope.core.missing.folds import content_hash
from topicscope.core.missing.methods import METHODS
from topicscope.core.text.messages import counted
from topicscope.core.training.missing.blind import pooled

from ..frame import failures_shown
from ..text import caption, heading, notice, paragraph
from .cards import described
from .papers import choose_paper, show_text
from .study import Study

_VERDICTS = {True: "Relevant", False: "Not relevant"}


def show_rating(study: Study) -> None:
    listed, chosen = st.columns([2, 5], gap="medium")
    with listed:
        position = choose_paper(study)
    with chosen, st.container(gap="xsmall"):
        if (annotator := _annotator()) and position is not None:
            _show_sheet(study, annotator, position)
        with st.expander("Precision so far"):
            _show_precision()


def _annotator() -> str:
    """The name is in the URL, as on the Annotate page."""
    if not (name := st.query_params.get("annotator", "").strip()):
        paragraph(
            "Judge suggestions as a reader would. Those of all methods are shuffled together, and you are not "
            "told which made them. Each verdict is saved at once, under your name."
        )
        with st.form("rater", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
            typed = st.text_input("Your name", max_chars=60, width=300).strip()
            if st.form_submit_button("Start", type="primary") and typed:
                st.query_params["annotator"] = typed
                st.rerun()
    return name


def _show_sheet(study: Study, annotator: str, position: int) -> None:
    paper = study.topic_map.papers[position]
    background = study.background if isinstance(study.background, str) else "other"
    sheet = Sheet(annotator, f"{content_hash(paper):016x}", background)
    with st.spinner("Comparing with the background"):
        pool = pooled({method: replace(study, method=method).advisor for method in METHODS}, position)
    show_text(paper, unfolded=True)
    if not pool:
        notice("Nothing is suggested for this paper. Choose another.")
        return
    given = saved_ratings(sheet)
    heading("Would this topic be worth a mention in this paper?", 3)
    caption(f"{annotator} has rated {len(given.keys() & pool)} of {counted(len(pool), 'suggestion')}.")
    for topic in study.topics(list(pool)):
        key = f"rating_{hash(sheet)}_{topic.title}"
        st.session_state[key] = given.get(topic.title)
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.segmented_control(
                "Verdict",
                _VERDICTS,
                format_func=_VERDICTS.__getitem__,
                key=key,
                on_change=_save,
                args=(sheet, topic.title, pool[topic.title], key),
                label_visibility="collapsed",
                width=200,
            )
            st.html(described(topic))


def _save(sheet: Sheet, title: str, methods: list[str], key: str) -> None:
    with failures_shown():
        save_rating(sheet, title, methods, st.session_state[key])


def _show_precision() -> None:
    rows = [
        {
            "Background": one.background.capitalize(),
            "Method": METHODS[one.method].label,
            "Precision": f"{one.precision:.0%}",
            "Suggestions rated": one.suggestions,
            "Papers": one.papers,
        }
        for one in rated_precision()
    ]
    if rows:
        st.dataframe(rows, hide_index=True)
    caption(
        "The share of a method's rated suggestions that most annotators found relevant, in all collections."
    )
