"""The Settings page: the Wikipedia in use, the contact, the key and the cache."""

import streamlit as st

from topicscope.core.commands.checkup import check_services
from topicscope.core.errors import TopicScopeError
from topicscope.core.files import home
from topicscope.core.net.cache import MAX_BYTES, cache_size, clear_cache
from topicscope.core.settings import (
    VARIABLES,
    Settings,
    from_environment,
    load_settings,
    save_settings,
    typed_path,
)
from topicscope.core.wikipedia.choice import LIVE, NONE, choose_provider, default_choice
from topicscope.core.wikipedia.wikimedia import RATE_WITH_CONTACT, RATE_WITHOUT_CONTACT
from topicscope.pages.widgets.frame import failures_shown, page
from topicscope.pages.widgets.text import caption, heading, notice, paragraph

PROVIDERS = {
    "auto": ("Automatic", "The local index if there is one, otherwise live Wikipedia."),
    "index": ("Local index", "Fast, and nothing leaves this machine."),
    LIVE: ("Live Wikipedia", "Nothing to download. Short phrases from the papers go to Wikipedia."),
    NONE: ("No Wikipedia", "Topics are the papers' own phrases, without definitions."),
}


def wikipedia_section(settings: Settings) -> None:
    heading("Wikipedia", 3)
    with failures_shown():
        provider = choose_provider(default_choice())
        notice(f"In use: {provider.name if provider else 'no Wikipedia'}.")
    st.radio(
        "Where topics come from",
        PROVIDERS,
        key="settings_wikipedia",
        index=list(PROVIDERS).index(settings.wikipedia),
        format_func=lambda name: PROVIDERS[name][0],
        captions=[explanation for _, explanation in PROVIDERS.values()],
    )
    st.text_input(
        "Index folder", settings.index_folder, key="settings_folder", placeholder=str(home() / "index")
    )
    caption("To make an index, run “topicscope index download” and then the command that it prints.")


def identity_section(settings: Settings) -> None:
    heading("Contact and key", 3)
    fixed = from_environment()
    label = "Your e-mail or web address (optional)"
    st.text_input(label, settings.contact, key="settings_contact", disabled="contact" in fixed)
    caption(
        f"Live Wikipedia answers {RATE_WITH_CONTACT} requests a minute with it, and {RATE_WITHOUT_CONTACT} "
        "without. Maps come out the same. It is sent only to Wikimedia, so that they can reach you."
    )
    # The stored key is never sent back to the browser.
    st.text_input(
        "OpenAlex key (optional)",
        key="settings_key",
        type="password",
        placeholder="A key is set" if settings.openalex_key else "",
        disabled="openalex_key" in fixed,
        autocomplete="off",
    )
    caption(
        "A free key from openalex.org/settings/api raises the daily 100 pages of results to 1,000, "
        "and has priority when OpenAlex is busy."
    )
    if settings.openalex_key and "openalex_key" not in fixed:
        st.checkbox("Remove the key", key="settings_remove_key")
    for name in fixed:
        caption(f"{VARIABLES[name]} is set in the environment, and overrides this page.")


def save() -> None:
    """Save the whole form, or nothing."""
    state = st.session_state
    try:
        kept_key = "" if state.pop("settings_remove_key", False) else load_settings().openalex_key
        typed = {"contact": state.settings_contact, "openalex_key": state.settings_key.strip() or kept_key}
        save_settings(
            wikipedia=state.settings_wikipedia,
            index_folder=checked_folder(state.settings_wikipedia, state.settings_folder),
            **{name: typed[name] for name in typed.keys() - from_environment()},
        )
    except TopicScopeError as error:
        state.settings_outcome = (f"Nothing was saved. {error}", "error")
    else:
        state.settings_key, state.settings_outcome = "", ("Saved.", "success")


def checked_folder(choice: str, typed: str) -> str:
    typed = typed.strip().strip('"')  # Windows puts quotes around a copied path
    folder = str(typed_path(typed).absolute()) if typed else ""
    if choice == "index" or (choice == "auto" and folder):
        choose_provider(str(Settings(index_folder=folder).index_path))  # refuses what is not an index
    return folder


def cache_section() -> None:
    heading("Cache", 3)
    paragraph(
        f"{cache_size() / 1e6:.1f} MB of at most {MAX_BYTES / 1e6:.0f} MB. Searches are kept for a day and "
        "Wikipedia pages for 30 days. Clearing it leaves saved collections and labels alone."
    )
    caption(f"Stored data is in {home()}")
    st.button("Clear the cache", on_click=clear_cache)


def services_section() -> None:
    heading("Services", 3)
    paragraph("Send one small question to each service, to see whether it answers.")
    if st.button("Check the services"):
        with st.spinner("Checking"):
            for finding in check_services():
                notice(finding.detail, "success" if finding.works else "error")


with page("Settings"):
    current = load_settings()
    with st.form("settings", border=False):
        left, right = st.columns(2, gap="large")
        with left:
            wikipedia_section(current)
        with right:
            identity_section(current)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.form_submit_button("Save", type="primary", on_click=save)
            if outcome := st.session_state.pop("settings_outcome", None):
                notice(*outcome)
    st.divider()
    left, right = st.columns(2, gap="large")
    with left:
        cache_section()
    with right:
        services_section()
