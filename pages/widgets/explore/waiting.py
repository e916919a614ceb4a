"""The line above a map that awaits Wikipedia: the time left, and the ways to shorten it."""

import math

import streamlit as st

from topicscope.core.errors import TopicScopeError
from topicscope.core.library.collections import find_collection
from topicscope.core.library.completion import (
    Completion,
    complete_in_background,
    resume_waiting,
    stop_waiting,
)
from topicscope.core.papers.provenance import NO_WIKIPEDIA
from topicscope.core.progress import duration
from topicscope.core.settings import from_environment, is_team_server, load_settings, save_settings
from topicscope.core.summary.topic_map import TopicMap
lazy from topicscope.core.wikipedia.wikimedia import RATE_WITH_CONTACT, RATE_WITHOUT_CONTACT, contact_advice

from ..frame import failures_shown
from ..text import as_label, caption, notice, paragraph

_LONG_WAIT_SECONDS = 20


def show_waiting(id: str, topic_map: TopicMap) -> None:
    """Always one container, so that the map below keeps its place. Opening a map resumes its completion."""
    provenance = topic_map.provenance
    with st.container(key="waiting"):
        if provenance.awaits_wikipedia:
            job = complete_in_background(id)
            if job.error:
                _show_failure(job)
            else:
                _show_progress(id)
        elif provenance.wikipedia == NO_WIKIPEDIA and provenance.look_ups_allowed:
            with _row():
                caption("This map is from the papers alone.")
                st.button("Complete it with Wikipedia", type="tertiary", on_click=resume_waiting, args=(id,))


@st.fragment(run_every=1)
def _show_progress(id: str) -> None:
    with failures_shown():
        if not find_collection(id).provenance.awaits_wikipedia:
            st.rerun()
        job = complete_in_background(id)
        if job.error:
            st.rerun()
        seconds = job.seconds_left
        # Whole fives, so that the text does not flicker.
        left = duration(5 * math.ceil(max(seconds, 1) / 5))
        with _row():
            text = f"Waiting for Wikipedia, about {left} left. "
            text += "This map is from the papers alone; your edits will stay."
            st.progress(min(job.done, 1.0), as_label(text))
            # Once offered, it stays: the user may be typing in it.
            if seconds > _LONG_WAIT_SECONDS or st.session_state.get("contact_offered") == id:
                st.session_state.contact_offered = id
                _offer_contact(id, "Make it faster")
            _offer_to_stop(id)


def _show_failure(job: Completion) -> None:
    with _row():
        notice(f"This map is from the papers alone, and is saved. {job.error}", "warning")
        if st.button("Try again"):
            complete_in_background(job.id, again=True)
            st.rerun()
        if "contact" in job.error:
            _offer_contact(job.id, "Give a contact")
        _offer_to_stop(job.id)


def _offer_to_stop(id: str) -> None:
    if st.button("Stop waiting", type="tertiary", help="Keep this map. You can complete it later."):
        stop_waiting(id)
        st.rerun()


def _offer_contact(id: str, label: str) -> None:
    if load_settings().valid_contact:
        return
    with st.popover(label, type="primary"):
        if is_team_server() or "contact" in from_environment():
            paragraph(contact_advice())
            return
        paragraph(
            f"Wikipedia answers {RATE_WITHOUT_CONTACT} requests a minute without a contact address, and "
            f"{RATE_WITH_CONTACT} with one. The map comes out the same."
        )
        with st.form("contact", border=False):
            contact = st.text_input("Your e-mail or web address")
            caption("It is sent only to Wikimedia, with each request. You can remove it in Settings.")
            if st.form_submit_button("Save") and contact.strip():
                try:
                    save_settings(contact=contact)
                except TopicScopeError as error:
                    st.session_state.contact_error = str(
                        error
                    )  # kept, since this line is redrawn every second
                else:
                    st.session_state.contact_error = ""
                    complete_in_background(id, again=True)
                    st.rerun()
            if message := st.session_state.get("contact_error"):
                notice(message, "error")


def _row() -> st.delta_generator.DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="center", gap="small")
