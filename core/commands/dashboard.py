"""`topicscope` with no command: open the dashboard."""

import os
import socket
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import Annotated, Any

import typer
lazy import streamlit as st
lazy from starlette.middleware import Middleware

from ..errors import TopicScopeError
from ..settings import TEAM_PASSWORD
lazy from .password_gate import PasswordGate

_SHORTEST_PASSWORD = 8
_EVERY_INTERFACE = "0.0.0.0"
_ENTRY_SCRIPT = Path(__file__).parents[2] / "dashboard.py"


def dashboard(
    context: typer.Context,
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="Default: 8501, or the next free.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open a browser window.")] = True,
    team: Annotated[
        bool,
        typer.Option("--team", help=f"Serve other machines too, behind the password in {TEAM_PASSWORD}."),
    ] = False,
    address: Annotated[
        str, typer.Option(help="With --team: listen here only, such as 127.0.0.1 behind a proxy.")
    ] = "",
) -> None:
    """Map the topics of a set of papers. With no command, open the dashboard."""
    if context.invoked_subcommand:
        return
    if address and not team:
        raise TopicScopeError("--address goes with --team, which puts a password in front of the server.")
    options = _team_options(address) if team else {}
    if port:
        options["server.port"] = port
    _serve(options, browser and _has_display())


def _team_options(address: str) -> dict[str, Any]:
    if len(os.environ.get(TEAM_PASSWORD, "")) < _SHORTEST_PASSWORD:
        raise TopicScopeError(
            f"--team needs a password: set {TEAM_PASSWORD} to at least {_SHORTEST_PASSWORD} characters."
        )
    address = address or _EVERY_INTERFACE
    return {
        "server.address": address,
        "server.allowedHosts": ["*"],
        # Without a name to print, Streamlit asks an outside service for this machine's address.
        "browser.serverAddress": socket.gethostname() if address == _EVERY_INTERFACE else address,
    }


def _has_display() -> bool:
    return sys.platform in ("darwin", "win32") or bool(os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"})


def _serve(options: dict[str, Any], opens_browser: bool) -> None:
    """Streamlit always runs headless. Otherwise it lays an offer of its developer tools over the page."""

    @asynccontextmanager
    async def open_browser(_: st.App) -> AsyncIterator[None]:
        if opens_browser:
            host = options.get("browser.serverAddress") or st.get_option("server.address")
            url = f"http://{host}:{st.get_option('server.port')}"
            Thread(target=webbrowser.open, args=(url,), daemon=True).start()  # some browsers do not return
        yield

    password = os.environ.get(TEAM_PASSWORD)
    gate = [Middleware(PasswordGate, password)] if password else []
    sys.argv = [str(_ENTRY_SCRIPT)]  # Streamlit looks for .streamlit/config.toml beside argv[0]
    with suppress(KeyboardInterrupt):
        st.App(_ENTRY_SCRIPT, middleware=gate, lifespan=open_browser).run(
            config=options | {"server.headless": True}
        )
