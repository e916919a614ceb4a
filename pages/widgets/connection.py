"""Keeping the browser and the server in agreement across network cuts and restarts.

Streamlit drops what a component sends while the connection is down, keeps only the last of several quick
messages, and does not draw a page again after a restart. So a component that changes stored data calls
`topicScopeOutbox.send(channel, action)` in the browser, which repeats the action until `receive_actions`
has handled it. Meanwhile the page says that it is not saved. connection.js is the browser's side.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from topicscope.core.errors import TopicScopeError

from .address import read_address
from .text import notice

Action = dict[str, Any]

_script = Path(__file__).with_suffix(".js").read_text("utf-8")
_element = st.components.v2.component("topicscope_connection", js=_script)

_handled: set[str] = set()
"""The ids of all actions so far. They outlive a session, which ends two minutes into a network cut."""


@dataclass
class _Inbox:
    lock: Lock = field(default_factory=Lock)
    """A run that Streamlit has stopped may still be saving when the next one starts."""
    letters: list[dict[str, Any]] = field(default_factory=list)
    """The last batch, kept for the next run in case a handler ends this one."""
    failure: str = ""


def watch_connection() -> None:
    """Say when the server is out of reach, and draw the page again when it is back."""
    with _hidden("watch"):
        _element(key="connection_watch", data={"role": "watch"}, on_redraw_change=lambda: None)


def confirm_address() -> None:
    """End a page by naming the address that it shows. If the browser is at another, it asks for a new run."""
    parameters = [[name, value] for name, values in read_address().items() for value in values]
    with _hidden("address"):
        _element(key="connection_address", data={"role": "address", "parameters": parameters})


def receive_actions(channel: str, handle: Callable[[Action], None]) -> list[str]:
    """Handle the browser's actions, each once and in order, and give the ids of those now handled.

    Call it before reading what the actions change. An action may arrive after the user has moved on, so it
    must name all that it is about. `handle` should save before it calls Streamlit, which may end the run.
    A TopicScopeError from it is shown until the next action. Each action comes with a unique "id", for a
    handler that must not repeat one even if the server is killed between saving and answering.
    """
    inbox: _Inbox = st.session_state.setdefault(f"inbox_{channel}", _Inbox())
    with _hidden(f"{channel}_sender"):
        data = {"role": "sender", "channel": channel}
        letters = _element(key=f"outbox_{channel}", data=data, on_letters_change=lambda: None).letters or []
    with inbox.lock:
        if any(letter["id"] not in _handled for letter in letters):
            inbox.failure = ""
        inbox.letters = letters or inbox.letters
        for letter in inbox.letters:
            if letter["id"] not in _handled:
                _handled.add(letter["id"])
                try:
                    handle(letter["action"] | {"id": letter["id"]})
                except TopicScopeError as error:
                    inbox.failure = f"Not saved. {error}"
                except Exception:
                    inbox.failure = (
                        "Not saved, because of a fault in TopicScope. The server's log has the details."
                    )
                    raise
        ids = [letter["id"] for letter in inbox.letters]
    with _hidden(f"{channel}_receipt"):
        _element(key=f"receipt_{channel}", data={"role": "receipt", "ids": ids})
    with st.container(key=f"optional_failure_{channel}", horizontal=True, vertical_alignment="center"):
        if inbox.failure:
            with st.container():
                notice(inbox.failure, "error")
            st.button("Dismiss", f"dismiss_{channel}", on_click=setattr, args=(inbox, "failure", ""))
    return ids


def _hidden(name: str) -> DeltaGenerator:
    """frame.css hides these containers, so that they leave no gaps on the page."""
    return st.container(key=f"hidden_{name}")
