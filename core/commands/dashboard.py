"""`topicscope` with no command: open the dashboard."""

import os
import socket
from pathlib import Path
from typing import Annotated

import typer

from ..errors import TopicScopeError

TEAM_PASSWORD = "TOPICSCOPE_TEAM_PASSWORD"
_SHORTEST_PASSWORD = 8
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
) -> None:
    """Map the topics of a set of papers. With no command, open the dashboard."""
    if context.invoked_subcommand:
        return
    options = _team_options() if team else []
    if port:
        options.append(f"--server.port={port}")
    if not browser:
        options.append("--server.headless=true")

    from streamlit.web import cli

    cli.main(["run", str(_ENTRY_SCRIPT), *options], prog_name="topicscope")


def _team_options() -> list[str]:
    if len(os.environ.get(TEAM_PASSWORD, "")) < _SHORTEST_PASSWORD:
        raise TopicScopeError(
            f"--team needs a password: set {TEAM_PASSWORD} to at least {_SHORTEST_PASSWORD} characters."
        )
    # Without a name to print, Streamlit asks an outside service for this machine's address.
    name = socket.gethostname()
    return ["--server.address=0.0.0.0", "--server.allowedHosts=*", f"--browser.serverAddress={name}"]
