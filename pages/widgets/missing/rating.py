"""Annotators rate the pooled suggestions of all methods, without seeing which made them."""

from dataclasses import asdict, replace
from pathlib import Path

import streamlit as st

from topicscope.core.library.ratings import Sheet, rated_precision, save_rating, saved_ratings
from topicscope.core.missing.advisor import METHODS
from topicscope.core.missing.identity import content_hash
from topicscope.core.training.missing.blind import pooled

from ..annotator import annotator_name, ask_name, change_name_button
from ..connection import Action, receive_actions
from ..text import caption, heading, notice, paragraph
from .papers import choose_paper, show_text
from .study import Study

_SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")


def receive_ratings() -> list[str]:
    """Save the verdicts that the browser has sent, whichever tab is open by now, and give their ids."""
    return receive_actions("ratings", _save)


def show_rating(study: Study, saved_clicks: list[str]) -> None:
    listed, chosen = st.columns([2, 5], gap="medium")
    with listed:
        position = choose_paper(study)
    with chosen, st.container(gap="xsmall"):
        if not (annotator := annotator_name()):
            paragraph(
                "Judge suggestions as a reader would. Those of all methods are shuffled together, and you are "
                "not told which made them. Each verdict is saved at once, under your name."
            )
            ask_name()
        else:
            if position is not None:
                _show_sheet(study, annotator, position, saved_clicks)
            change_name_button()
        with st.expander("Precision so far"):
            _show_precision()


def _show_sheet(study: Study, annotator: str, position: int, saved_clicks: list[str]) -> None:
    paper = study.topic_map.papers[position]
    background = study.background if isinstance(study.background, str) else "other"
    sheet = Sheet(annotator, f"{content_hash(paper):016x}", background)
    with st.spinner("Comparing with the background"):
        pool = pooled({method: replace(study, method=method).advisor for method in METHODS}, position)
    show_text(paper, unfolded=True)
    if not pool:
        notice("Nothing is suggested for this paper. Choose another.")
        return
    heading("Would this topic be worth a mention in this paper?", 3)
    given = saved_ratings(sheet)
    topics = [
        {"title": title, "name": topic.name, "definition": topic.definition, "methods": pool[title],
         "relevant": given.get(title)}
        for title, topic in zip(pool, study.topics(pool, study.provider), strict=True)
    ]  # fmt: skip
    # Streamlit's own buttons lose a click that comes while the page is being drawn.
    verdicts = st.components.v2.component("topicscope_ratings", js=_SCRIPT, isolate_styles=False)
    verdicts(key="ratings", data={"sheet": asdict(sheet), "topics": topics, "saved": saved_clicks})


def _save(action: Action) -> None:
    save_rating(Sheet(**action["sheet"]), action["title"], action["methods"], action["relevant"])


def _show_precision() -> None:
    rows = [
        {
            "Background": one.background.capitalize(),
            "Method": METHODS.get(one.method, one.method),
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
