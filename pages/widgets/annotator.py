"""The annotator's name. A cookie keeps it, so that it outlives the tab and stays out of copied addresses."""

from urllib.parse import quote, unquote

import streamlit as st

_COOKIE = "topicscope_annotator"
_LONGEST_NAME = 60
_SET_COOKIE = f"""export default ({{ data }}) => {{
  document.cookie = `{_COOKIE}=${{data.name}}; path=/; max-age=31536000; samesite=lax`;
}};"""


def annotator_name() -> str:
    """The name given in this browser, or "". Cookies reach the server only when a tab connects."""
    if "annotator" not in st.session_state:
        st.session_state.annotator = unquote(st.context.cookies.get(_COOKIE, "")).strip()[:_LONGEST_NAME]
    return str(st.session_state.annotator)


def ask_name() -> None:
    with st.form("annotator_name", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        name = " ".join(st.text_input("Your name", max_chars=_LONGEST_NAME).split())
        if st.form_submit_button("Start", type="primary") and name:
            st.session_state.update(annotator=name, annotator_changed=True)
            st.rerun()
    _keep_in_cookie()


def change_name_button() -> None:
    """Show this wherever the name is used: it is also what writes the cookie."""
    with st.container(width="content", gap=None):
        changed = {"annotator": "", "annotator_changed": True}
        st.button("Change name", type="tertiary", on_click=st.session_state.update, args=(changed,))
        _keep_in_cookie()


def _keep_in_cookie() -> None:
    # A tab that only read the name must not put it back after another tab has changed it.
    if st.session_state.get("annotator_changed"):
        writer = st.components.v2.component("annotator_cookie", js=_SET_COOKIE)
        writer(data={"name": quote(annotator_name(), safe="")})
