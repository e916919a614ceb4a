"""The password in front of a server that a team shares."""

import hmac
import os
import threading
import time

import streamlit as st

from topicscope.core.commands.dashboard import TEAM_PASSWORD

from .text import heading, notice

_SECONDS_PER_GUESS = 1.0
_one_guess_at_a_time = threading.Lock()


def is_team_server() -> bool:
    return bool(os.environ.get(TEAM_PASSWORD))


def require_password() -> None:
    """On a team's server, stop the page until this browser tab has given the password."""
    if not is_team_server() or st.session_state.get("signed_in"):
        return
    with st.container(horizontal_alignment="center"), st.form("sign_in", width=420):
        heading("TopicScope")
        typed = st.text_input("Team password", type="password")
        if st.form_submit_button("Sign in", type="primary"):
            if _is_password(typed):
                st.session_state.signed_in = True
                st.rerun()
            notice("That is not the password. Ask the person who started this server.", "error")
    st.stop()


def _is_password(typed: str) -> bool:
    with _one_guess_at_a_time:
        right = hmac.compare_digest(typed.encode(), os.environ[TEAM_PASSWORD].encode())
        if not right:
            time.sleep(_SECONDS_PER_GUESS)
    return right
