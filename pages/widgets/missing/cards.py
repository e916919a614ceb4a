"""Suggestions and topics as HTML, in which every piece of users' text is escaped."""

from collections.abc import Container, Iterable, Sequence
from html import escape
from pathlib import Path

import streamlit as st

from topicscope.core.graph.topic_graph import Topic
from topicscope.core.missing.advice import Advice, Suggestion
from topicscope.core.papers.paper import Paper
from topicscope.core.render.addresses import paper_address, wikipedia_address

from ..text import caption, heading, notice
from .study import Study

_STYLE = Path(__file__).with_name("missing.css")
_TITLE_LETTERS = 110
_MOST_CHIPS = 20


def add_style() -> None:
    st.html(_STYLE)


def short_title(paper: Paper) -> str:
    title = paper.title or paper.abstract or paper.id
    return title if len(title) <= _TITLE_LETTERS else title[:_TITLE_LETTERS].rsplit(" ", 1)[0] + "…"


def show_covered(study: Study, advice: Advice) -> None:
    """The topics that a text has, and those that were not suggested because it implies them."""
    for label, titles in (("Mentions", advice.present), ("Says in other words, or implies", advice.implied)):
        if titles:
            show_chips(study, label, titles)


def show_chips(study: Study, label: str, titles: Sequence[str]) -> None:
    names = [study.advisor.concepts.topic(title).name for title in titles[:_MOST_CHIPS]]
    chips = "".join(f"<li>{escape(name)}</li>" for name in names)
    more = f"and {len(titles) - len(names):,} more" * (len(titles) > len(names))
    st.html(f'<div class="ts-chips"><b>{escape(label)}</b><ul>{chips}</ul>{more}</div>')


def show_missing(
    advice: Advice, topics: Sequence[Topic], wiki: str, uncited: Container[Paper] = (), unfolded: bool = False
) -> None:
    """A card for each suggestion. `topics` are the suggested ones with their definitions."""
    heading("Missing topics", 3)
    if not advice.missing:
        notice(advice.note)
        return
    cards = (
        f"<li>{described(topic, wiki)}{_case(suggestion, wiki, uncited, unfolded)}</li>"
        for topic, suggestion in zip(topics, advice.missing, strict=True)
    )
    st.html(f'<ol class="ts-cards">{"".join(cards)}</ol>')
    caption("Best first. A topic is missing from the text that was read: the full paper may well cover it.")


def described(topic: Topic, wiki: str) -> str:
    definition = f"<p>{escape(topic.definition)}</p>" if topic.definition else ""
    return (
        f'<div class="ts-topic"><b>{_link(topic.name, wikipedia_address(topic, wiki))}</b>{definition}</div>'
    )


def paper_items(papers: Iterable[Paper], wiki: str, uncited: Container[Paper]) -> str:
    """The items of a list of papers, or of Wikipedia's articles."""
    items = []
    for paper in papers:
        is_article = not paper.text.strip()
        link = _link(
            short_title(paper),
            wikipedia_address(Topic(paper.id), wiki) if is_article else paper_address(paper),
        )
        year = f" ({paper.year})" if paper.year else ""
        flags = {"Retracted": paper.retracted, "Not cited yet": paper in uncited}
        badges = "".join(f' <span class="ts-badge">{flag}</span>' for flag, is_set in flags.items() if is_set)
        items.append(f"<li>{link}{year}{badges}</li>")
    return "".join(items)


def _case(suggestion: Suggestion, wiki: str, uncited: Container[Paper], unfolded: bool) -> str:
    before, phrase, after = map(escape, suggestion.sentence.partition(suggestion.phrase or "\n"))
    quote = f"<blockquote>{before}<mark>{phrase}</mark>{after}</blockquote>" if phrase else ""
    to_read = paper_items(suggestion.discussed_in, wiki, uncited)
    summary = "Papers to read (the first is quoted)" if quote else "What to read"
    return (
        f'<p class="ts-reason">{escape(suggestion.reason)}</p>{quote}'
        f'<details class="ts-to-read"{" open" * unfolded}><summary>{summary}</summary><ul>{to_read}</ul></details>'
    )


def _link(text: str, address: str) -> str:
    if not address:
        return escape(text)
    return f'<a href="{escape(address)}" target="_blank" rel="noopener noreferrer">{escape(text)}</a>'
