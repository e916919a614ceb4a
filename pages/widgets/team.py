"""A second check on a team's server. `PasswordGate` asks for the password, before any page runs."""

import os

import streamlit as st

from topicscope.core.commands.password_gate import is_signed_in
from topicscope.core.settings import TEAM_PASSWORD, is_team_server

from .text import notice


def require_password() -> None:
    """Stop the page if a password is set but was not given, as when `streamlit run` starts it with no gate."""
    if is_team_server() and not is_signed_in(st.context.cookies, os.environ[TEAM_PASSWORD]):
        notice("Reload to sign in. If no password is asked for, start the server with `topicscope --team`.")
        st.stop()
