"""Asking before anything of the user's goes to an outside service."""

import streamlit as st

from topicscope.core.settings import load_settings, save_settings
from topicscope.core.wikipedia.choice import LIVE, NONE, default_choice

from .team import is_team_server
from .text import caption

_CHOICES = {LIVE: "Send short phrases to Wikipedia", NONE: "Keep everything on this computer"}


def ask_wikipedia(key: str, what: str) -> str | None:
    """The Wikipedia to use for text that may be unpublished, or None until the user has chosen."""
    choice = default_choice()
    if choice != LIVE:
        return choice
    return st.radio(
        f"May phrases from {what} be looked up on Wikipedia?",
        _CHOICES,
        index=None,
        key=f"wikipedia_for_{key}",
        format_func=_CHOICES.__getitem__,
        captions=[
            "Better topics, with definitions. Phrases of a few words leave this computer; sentences never do.",
            "No Wikipedia: topics come from the papers' own phrases. A local index gives both, see Settings.",
        ],
    )


def ask_contact() -> None:
    """Ask once for the address that Wikipedia likes to have from its clients. It never holds anything up."""
    if is_team_server() or default_choice() != LIVE or not load_settings().should_ask_contact:
        return
    with st.form("contact"):
        caption(
            "Optional: Wikipedia may answer up to 20 times faster if it has an address to reach you at. "
            "The address goes only to Wikipedia and the search services, and you can change it in Settings."
        )
        with st.container(horizontal=True):
            contact = st.text_input(
                "E-mail address", placeholder="E-mail address", label_visibility="collapsed"
            )
            saved, declined = st.form_submit_button("Save"), st.form_submit_button("No, thanks")
    if saved or declined:
        save_settings(contact=contact if saved else "", contact_asked=True)
        st.rerun()
