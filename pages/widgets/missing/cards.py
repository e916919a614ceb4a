"""Suggestions and topics as HTML, in which every piece of users' text is escaped."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

import streamlit as st

from topicscope.core.graph.topic_graph import Topic
from topicscope.core.missing.advice import Advice, Evidence
from topicscope.core.missing.api import WIKIPEDIA
from topicscope.core.papers.paper import Paper
from topicscope.core.render.facts import paper_address, wikipedia_address
from topicscope.core.text.messages import counted

from ..text import caption, heading, notice
from .study import Study

_STYLE = Path(__file__).with_name("missing.css")
_TITLE_LETTERS = 110


def add_style() -> None:
    st.html(_STYLE)


def short_title(paper: Paper) -> str:
    title = paper.title or paper.abstract or paper.id
    return title if len(title) <= _TITLE_LETTERS else title[: _TITLE_LETTERS - 1].rstrip() + "…"


def show_advice(study: Study, advice: Advice) -> None:
    """The topics that a text has, those that it only names, and those that it lacks."""
    if advice.present:
        show_chips(study, "Has", advice.present)
    if advice.unlinked:
        show_chips(study, "Names, but not linked", (one.title for one in advice.unlinked))
    show_missing(study, advice)


def show_chips(study: Study, label: str, titles: Iterable[str]) -> None:
    chips = "".join(f"<li>{escape(study.advisor.vocabulary.topic(title).name)}</li>" for title in titles)
    st.html(f'<div class="ts-chips"><b>{escape(label)}</b><ul>{chips}</ul></div>')


def show_missing(study: Study, advice: Advice) -> None:
    heading("Missing topics", 3)
    if not advice.missing:
        notice(advice.note)
        return
    topics = study.topics([suggestion.title for suggestion in advice.missing])
    cards = (
        f"<li>{described(topic)}{_reasons(study, evidence)}</li>"
        for topic, evidence in zip(topics, advice.evidence, strict=True)
    )
    st.html(f'<ol class="ts-cards">{"".join(cards)}</ol>')
    caption("Best first. A topic is missing from the text that was read: the full paper may well cover it.")


def described(topic: Topic) -> str:
    definition = f"<p>{escape(topic.definition)}</p>" if topic.definition else ""
    return f'<div class="ts-topic"><b>{_link(topic.name, wikipedia_address(topic))}</b>{definition}</div>'


def _reasons(study: Study, evidence: Evidence) -> str:
    because = ", ".join(study.advisor.vocabulary.topic(title).name for title in evidence.because)
    led = f"Goes with {escape(because)}" if because else "From similar wording" * bool(evidence.similar)
    is_article = study.background == WIKIPEDIA
    holders = f"In {counted(evidence.support, 'article' if is_article else 'paper')}"
    similar = "".join(
        f"<li>{_link(short_title(one), wikipedia_address(Topic(one.id)) if is_article else paper_address(one))}</li>"
        for one in evidence.similar
    )
    if similar:
        holders = f"<details><summary>{holders}: the most similar</summary><ul>{similar}</ul></details>"
    return f'<div class="ts-reasons"><p>{led}</p>{holders}</div>'


def _link(text: str, address: str) -> str:
    if not address:
        return escape(text)
    return f'<a href="{escape(address)}" target="_blank" rel="noopener noreferrer">{escape(text)}</a>'
