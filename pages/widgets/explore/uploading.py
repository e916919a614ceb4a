"""The user's own papers: read them, say what was read, and map them."""

from collections.abc import Sequence

import streamlit as st

from topicscope.core.errors import TopicScopeError
from topicscope.core.papers.intake import from_reading
from topicscope.core.papers.reading import Reading
from topicscope.core.text.messages import counted
from topicscope.core.wikipedia.choice import provider_for

from ..frame import failures_shown, progress_bar
from ..privacy import ask_look_ups
from ..text import caption, notice
from .mapping import open_saved
from .reading_choices import Upload, offer_changes, read_or_ask
from .upload_job import UploadJob

_LINES_SHOWN = 6


def upload_box() -> None:
    uploads = st.file_uploader(
        "Exports from Scopus, Web of Science, PubMed, Zotero and others: CSV, Excel, RIS, BibTeX, XML, JSON, "
        "text, PDF, Word or a zip of them",
        accept_multiple_files=True,
    )
    files = [(upload.name, upload.getvalue()) for upload in uploads]
    _offer_map("upload", "these files", files, str([upload.file_id for upload in uploads]))


def paste_box() -> None:
    with st.form("paste", border=False):
        text = st.text_area("Abstracts with a blank line between them, or the text of an export", height=160)
        st.form_submit_button("Read")
    files = [("Pasted text", text.encode(errors="replace"))] if text.strip() else []
    _offer_map("paste", "this text", files, text)


def _offer_map(box: str, what: str, files: Sequence[tuple[str, bytes]], identity: str) -> None:
    if not files:
        st.session_state.pop(f"{box}_state", None)
        return
    # A choice made for one upload never carries over to the next.
    key = f"{box}_{hash(identity)}"
    upload: Upload | None = st.session_state.get(f"{box}_state")
    if upload is None or upload.key != key:
        upload = st.session_state[f"{box}_state"] = Upload(key, files)
    with failures_shown():
        with st.container():  # What follows keeps its place, and so stays open, however many notes there are.
            reading = read_or_ask(upload)
            if reading is None:
                return
            _show_reading(reading)
        controls = st.empty()
        if upload.job is None:
            with controls.container():
                _offer_button(box, what, upload, reading)
        else:  # Only Stop is offered, so that no choice on the page differs from what is being mapped.
            controls.button("Stop", key=f"{upload.key}_stop", on_click=upload.stop_mapping)
            _follow(upload, upload.job)


def _offer_button(box: str, what: str, upload: Upload, reading: Reading) -> None:
    offer_changes(upload, reading)
    subject = st.text_input(
        "What are they about? Optional; it helps to find the main topic.", key=f"about_{box}"
    )
    intake = from_reading(reading, subject.strip())
    consent = ask_look_ups(intake.consent, what)
    label = f"Map {counted(len(reading.papers))}"
    if st.button(label, type="primary", disabled=consent is None, key=f"map_{box}") and consent is not None:
        upload.failure = ""
        upload.job = UploadJob(intake.answered(consent.answer("wikipedia")), provider_for(consent))
        st.rerun()
    if upload.failure:
        notice(upload.failure, "error")


def _follow(upload: Upload, job: UploadJob) -> None:
    try:
        with progress_bar() as progress:
            id = job.follow(progress)
    except TopicScopeError as error:
        upload.job, upload.failure = None, str(error)
        st.rerun()
    open_saved(id)


def _show_reading(reading: Reading) -> None:
    notice(f"Read {reading.summary}", "success")
    lines = [line for file in reading.files for line in (file.summary, *file.details)]
    with st.container(height=160 if len(lines) > _LINES_SHOWN else "content", border=False):
        caption("\n".join(lines))
    for note in reading.notes:
        notice(note, "warning")
    skipped = [
        {"File": file.name, "Record": record.place, "Reason": record.reason}
        for file in reading.files
        for record in file.skipped
    ]
    if skipped:
        st.expander(f"{counted(len(skipped), 'record')} skipped").dataframe(skipped, hide_index=True)
