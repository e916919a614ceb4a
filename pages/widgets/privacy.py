"""Asking before anything of the user's goes to an outside service. core/net/consent.py enforces the answers."""

import streamlit as st

from topicscope.core.net.consent import Consent
from topicscope.core.wikipedia.choice import needs_asking

from .text import paragraph


def ask_look_ups(consent: Consent, what: str) -> Consent | None:
    """The consent to give to `provider_for`, or None until the user has chosen. `what` names the texts."""
    if not needs_asking(consent):
        return consent
    answer = st.radio(
        f"May phrases from {what} be looked up on Wikipedia?",
        (True, False),
        index=None,
        key=f"look_ups_{what}_{consent.key}",
        format_func=lambda yes: (
            "Send short phrases to Wikipedia" if yes else "Keep everything on this computer"
        ),
        captions=[
            "Better topics, with definitions. Phrases of a few words leave this computer; sentences never do.",
            "No Wikipedia: topics come from the papers' own phrases. A local index gives both, see Settings.",
        ],
    )
    return None if answer is None else consent.answered("wikipedia", answer)


def ask_to_search(phrase: str) -> bool:
    """Whether the user has just agreed to send this one phrase to the search services."""
    paragraph(
        f"“{phrase}” comes from your own texts. Searching sends it to OpenAlex, or to Europe PMC and arXiv if "
        "OpenAlex is busy, and looks it up in Wikipedia. Nothing else from your texts is sent."
    )
    return st.button("Send it and search", type="primary")


def search_for(phrase: str, consent: Consent) -> None:
    """Leave for a search on the Explore page. For a phrase from private texts, a dialog asks first."""

    @st.dialog("Search for it")
    def ask() -> None:
        if ask_to_search(phrase):
            search_for(phrase, consent.answered("search", True))

    if consent.answer("search"):
        st.switch_page("dashboard.py", query_params={"q": phrase})
    ask()
