"""Check my draft: what a text from outside omits against the field. It is never saved."""

import streamlit as st

from topicscope.core.missing.api import WIKIPEDIA
from topicscope.core.papers.draft import read_draft
from topicscope.core.papers.provenance import NO_WIKIPEDIA
from topicscope.core.wikipedia.choice import NONE

from ..frame import failures_shown
from ..privacy import ask_wikipedia
from ..text import caption, notice
from .cards import show_advice
from .study import Study, provider_for


def show_draft(study: Study) -> None:
    editor, result = st.columns([2, 3], gap="medium")
    with editor:
        upload_id = _take_upload()
        text = st.text_area(
            "Your draft",
            key="draft",
            placeholder="Paste an abstract or a manuscript",
            label_visibility="collapsed",
            height=290,
            persist_state="session",
        )
        wikipedia = _wikipedia(study, f"draft_{study.key}_{upload_id}")
        wanted = st.button("Check", type="primary", disabled=wikipedia is None)
    with result, st.container(key="draft_advice", gap="xsmall"):
        if wanted and wikipedia and text.strip():
            with st.spinner("Checking"):
                advice = study.advisor.check(text, provider_for(wikipedia))
            # By hash, so that a tab that was left open does not keep a collection in memory.
            st.session_state.checked_draft = (hash(study), advice)
        checked, advice = st.session_state.get("checked_draft", (None, None))
        if checked != hash(study) or not text.strip():
            caption("See what your text leaves out that this field discusses. Edit it, and check again.")
            caption("The draft is not saved, and does not join the collection.")
            return
        if advice.paper.abstract != text:
            notice("The text has changed. Check again.")
        show_advice(study, advice)


def _take_upload() -> str:
    """Put a newly uploaded file's prose in the editor, and tell which upload that was."""
    upload = st.file_uploader("Upload text, Markdown, LaTeX, PDF or Word, or paste below")
    if upload and upload.file_id != st.session_state.get("draft_upload"):
        with failures_shown():
            st.session_state.draft = read_draft((upload.name, upload.getvalue()))
            st.session_state.draft_upload = upload.file_id
    return str(st.session_state.get("draft_upload", ""))


def _wikipedia(study: Study, key: str) -> str | None:
    """A draft has its own answer, whatever was allowed for the collection."""
    if study.topic_map.provenance.wikipedia == NO_WIKIPEDIA and study.background != WIKIPEDIA:
        return NONE
    on_this_computer = Study.offline(study.topic_map).wikipedia
    return on_this_computer if on_this_computer != NONE else ask_wikipedia(key, "your draft")
