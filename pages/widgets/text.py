"""Showing users' text as text. Streamlit reads Markdown, maths and colours in most of its own labels."""

import re
from html import escape
from typing import Literal

import streamlit as st

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_EMOJI_ARROW_OR_ADDRESS = re.compile(r"(?<=[:<@-])(?=[^\s])|(?<=www)(?=\.)|(?<=>)(?==)")
_WORD_JOINER = "\u2060"


def as_label(text: str) -> str:
    """Text that is safe in a widget's label, help or options, where Streamlit reads Markdown."""
    # Emoji, arrows and bare addresses are rewritten after escapes are read, so they are broken up unseen.
    unbroken = _EMOJI_ARROW_OR_ADDRESS.sub(_WORD_JOINER, " ".join(text.split()))
    return _PUNCTUATION.sub(r"\\\g<0>", unbroken)


def heading(text: str, level: int = 2) -> None:
    st.html(f'<h{level} class="ts-heading">{escape(text)}</h{level}>')


def paragraph(text: str) -> None:
    st.html(f'<p class="ts-text">{escape(text)}</p>')


def caption(text: str) -> None:
    st.html(f'<p class="ts-text ts-caption">{escape(text)}</p>')


def notice(text: str, kind: Literal["info", "warning", "error", "success"] = "info") -> None:
    role = "alert" if kind == "error" else "status"
    st.html(f'<p class="ts-text ts-notice ts-{kind}" role="{role}">{escape(text)}</p>')
