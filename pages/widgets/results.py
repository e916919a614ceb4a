"""Showing what a callback did, such as an import, until the user dismisses it."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from topicscope.core.errors import TopicScopeError

from .text import notice


@contextmanager
def keep_result(key: str) -> Iterator[list[str]]:
    """Gives a list to fill with a summary and then any warnings. A failure in the block takes its place."""
    lines: list[str] = []
    try:
        yield lines
        st.session_state[key] = ("\n".join(lines), "warning" if lines[1:] else "success")
    except TopicScopeError as error:
        st.session_state[key] = (str(error), "error")


def show_result(key: str) -> None:
    with st.container(key=f"optional_{key}", horizontal=True, vertical_alignment="center"):
        if result := st.session_state.get(key):
            notice(*result)
            st.button("Dismiss", type="tertiary", on_click=lambda: st.session_state.pop(key, None))
