"""Short, paged lists of topics and papers, for menus and dialogs."""

from collections.abc import Callable, Sequence
from math import ceil

import streamlit as st

from topicscope.core.papers.paper import Paper
from topicscope.core.papers.work_types import is_review

from ..text import as_label

_LONGEST_TITLE = 130


def show_paged[T](items: Sequence[T], page_size: int, key: str, show: Callable[[T], object]) -> None:
    """Draw one page of the items, and under it the way to the others. A new `key` starts at the first."""
    place, pages = st.container(gap="xsmall"), ceil(len(items) / page_size)
    page = st.pagination(pages, max_visible_pages=5, key=f"page_{key}_{pages}") if pages > 1 else 1
    with place:
        for item in items[(page - 1) * page_size : page * page_size]:
            show(item)


def paper_label(paper: Paper) -> str:
    """Its title and year, and whether it is a review or retracted, as a widget's label."""
    title = paper.title or paper.abstract or paper.id
    title = title if len(title) <= _LONGEST_TITLE else title[: _LONGEST_TITLE - 1] + "…"
    year = f" :gray[{paper.year}]" if paper.year else ""
    review = " :blue-badge[Review]" if is_review(paper) else ""
    return as_label(title) + year + review + (" :red-badge[Retracted]" if paper.retracted else "")
