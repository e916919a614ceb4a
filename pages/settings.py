"""The Settings page: the Wikipedia in use, the contact, the key and the cache."""

from pathlib import Path

import streamlit as st

from topicscope.core.commands.checkup import check_services
from topicscope.core.errors import TopicScopeError
from topicscope.core.files import home
from topicscope.core.net.cache import MAX_BYTES, cache_size, clear_cache
from topicscope.core.settings import VARIABLES, Settings, from_environment, load_settings, save_settings
from topicscope.core.wikipedia.choice import LIVE, NONE, choose_provider, default_choice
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
    in_use = st.container()
    with st.form("wikipedia", border=False):
        choice = st.radio(
            "Where topics come from",
            PROVIDERS,
            key="settings_wikipedia",
            index=list(PROVIDERS).index(settings.wikipedia),
            format_func=lambda name: PROVIDERS[name][0],
            captions=[explanation for _, explanation in PROVIDERS.values()],
        )
        folder = st.text_input(
            "Index folder", settings.index_folder, key="settings_folder", placeholder=str(home() / "index")
        )
        caption("To make an index, run “topicscope index download” and then the command that it prints.")
        if st.form_submit_button("Save", key="save_wikipedia"):
            with failures_shown():
                save_wikipedia(choice, folder)
    with in_use, failures_shown():
        provider = choose_provider(default_choice())
        notice(f"In use: {provider.name if provider else 'no Wikipedia'}.")


def save_wikipedia(choice: str, typed_folder: str) -> None:
    typed_folder = typed_folder.strip().strip('"')  # Windows puts quotes around a copied path
    folder = str(Path(typed_folder).expanduser().resolve()) if typed_folder else ""
    if choice == "index" or (choice == "auto" and folder):
        choose_provider(str(Settings(index_folder=folder).index_path))  # refuses what is not an index
    save_settings(wikipedia=choice, index_folder=folder)
    notice("Saved.", "success")


def identity_section(settings: Settings) -> None:
    heading("Contact and key", 3)
    fixed = from_environment()
    with st.form("identity", border=False):
        label = "Your e-mail or web address (optional)"
        st.text_input(label, settings.contact, key="settings_contact", disabled="contact" in fixed)
        caption(
            "Sent with each request, so that a service can reach you. "
            "Wikipedia allows 200 requests a minute with it, and may allow only 10 without."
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
        caption("A free key from openalex.org/settings/api raises the daily 100 pages of results to 1,000.")
        for name in fixed:
            caption(f"{VARIABLES[name]} is set in the environment, and overrides this page.")
        with st.container(horizontal=True):
            st.form_submit_button("Save", key="save_identity", on_click=save_identity)
            if settings.openalex_key and "openalex_key" not in fixed:
                st.form_submit_button("Remove the key", on_click=save_identity, args=(False,))
    if outcome := st.session_state.pop("settings_outcome", None):
        notice(*outcome)


def save_identity(keep_key: bool = True) -> None:
    state = st.session_state
    try:
        key = (state.settings_key.strip() or load_settings().openalex_key) if keep_key else ""
        typed = {"contact": state.settings_contact, "openalex_key": key}
        save_settings(contact_asked=True, **{name: typed[name] for name in typed.keys() - from_environment()})
    except TopicScopeError as error:
        state.settings_outcome = (str(error), "error")
    else:
        state.settings_key, state.settings_outcome = "", ("Saved.", "success")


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
    left, right = st.columns(2, gap="large")
    with left:
        wikipedia_section(current)
        cache_section()
    with right:
        identity_section(current)
        services_section()
