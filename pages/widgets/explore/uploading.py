"""The user's own papers: read them, say what was read, and map them."""

from collections.abc import Sequence

import streamlit as st

from topicscope.core.papers.intake import from_reading
from topicscope.core.papers.read import read_files
from topicscope.core.papers.reading import Reading, UnclearTextColumn
from topicscope.core.text.messages import counted
from topicscope.core.wikipedia.choice import choose_provider

from ..frame import failures_shown, progress_bar
from ..privacy import ask_wikipedia
from ..text import caption, notice, paragraph
from .mapping import map_and_open


def upload_box() -> None:
    uploads = st.file_uploader(
        "Exports from Scopus, Web of Science, PubMed, Zotero and others: CSV, Excel, RIS, BibTeX, XML, JSON, "
        "text, PDF, Word or a zip of them",
        accept_multiple_files=True,
    )
    if uploads:
        files = [(upload.name, upload.getvalue()) for upload in uploads]
        _offer_map("upload", "these files", files, str([upload.file_id for upload in uploads]))


def paste_box() -> None:
    with st.form("paste", border=False):
        text = st.text_area("Abstracts with a blank line between them, or the text of an export", height=160)
        st.form_submit_button("Read")
    if text.strip():
        _offer_map("paste", "this text", [("Pasted text", text.encode(errors="replace"))], text)


def _offer_map(key: str, what: str, files: Sequence[tuple[str, bytes]], identity: str) -> None:
    # Widgets are keyed by the input, so that a choice made for one upload never carries over to the next.
    own = f"{key}_{hash(identity)}"
    with failures_shown():
        reading = _read(key, own, files)
        if reading is None:
            return
        _show_reading(reading)
        subject = st.text_input(
            "What are they about? Optional; it helps to find the main topic.", key=f"about_{key}"
        )
        wikipedia = ask_wikipedia(own, what)
        label = f"Map {counted(len(reading.papers))}"
        if st.button(label, type="primary", disabled=wikipedia is None, key=f"map_{key}"):
            with progress_bar() as progress:
                map_and_open(from_reading(reading, subject.strip()), choose_provider(wikipedia), progress)


def _read(key: str, own: str, files: Sequence[tuple[str, bytes]]) -> Reading | None:
    """The files' papers, or None while a question about a text column is open."""
    columns: list[str] = []
    last, readings = st.session_state.get(f"readings_{key}", (None, {}))
    if last != own:
        readings = {}
        st.session_state[f"readings_{key}"] = (own, readings)
    while True:
        if (answers := tuple(columns)) not in readings:
            try:
                with st.spinner("Reading"):
                    readings[answers] = read_files(files, answers)
            except UnclearTextColumn as question:
                readings[answers] = question
        outcome: Reading | UnclearTextColumn = readings[answers]
        if isinstance(outcome, Reading):
            return outcome
        if (column := _ask_column(outcome, f"column_{own}_{len(columns)}")) is None:
            return None
        columns.append(column)


def _ask_column(question: UnclearTextColumn, key: str) -> str | None:
    paragraph(f"Which column of {question.file} holds the text?")
    preview = {
        name: [row[column] for row in question.preview] for column, name in enumerate(question.columns)
    }
    st.dataframe(preview, hide_index=True)
    return st.selectbox("Text column", question.columns, index=None, key=key, label_visibility="collapsed")


def _show_reading(reading: Reading) -> None:
    notice(f"Read {reading.summary}", "success")
    with st.container(height=160 if len(reading.files) > 6 else "content", border=False):
        caption("\n".join(file.summary for file in reading.files))
    for note in reading.notes:
        notice(note, "warning")
    skipped = [
        {"File": file.name, "Record": record.place, "Reason": record.reason}
        for file in reading.files
        for record in file.skipped
    ]
    if skipped:
        st.expander(f"{counted(len(skipped), 'record')} skipped").dataframe(skipped, hide_index=True)
