"""The user's settings, and the addresses of the services. Environment variables win over the file."""

import json
import os
import re
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from .errors import TopicScopeError
from .files import home, write_whole

FORMAT_VERSION = 1
VARIABLES = {"contact": "TOPICSCOPE_CONTACT", "openalex_key": "OPENALEX_API_KEY"}
TEAM_PASSWORD = "TOPICSCOPE_TEAM_PASSWORD"
_HOST = r"(?:[\w-]+\.)+[^\W\d_][\w-]+"
_CONTACT = re.compile(rf"[\w.%+'-]+@{_HOST}|https?://{_HOST}(?::\d+)?(?:[/?#]\S*)?", re.IGNORECASE)
_LONGEST_CONTACT = 200
_ADDRESSES = {
    "TOPICSCOPE_WIKIPEDIA_API": "https://en.wikipedia.org/w/api.php",
    "TOPICSCOPE_OPENALEX_URL": "https://api.openalex.org/works",
    "TOPICSCOPE_ARXIV_URL": "https://export.arxiv.org/api/query",
    "TOPICSCOPE_EUROPEPMC_URL": "https://www.ebi.ac.uk/europepmc/webservices/rest/search",
    "TOPICSCOPE_DUMPS_URL": "https://dumps.wikimedia.org",
}


@dataclass(frozen=True)
class Settings:
    contact: str = ""
    """As it was typed. Only `valid_contact` is sent."""
    openalex_key: str = field(default="", repr=False)
    wikipedia: str = "auto"
    """One of "auto" (the index if there is one, otherwise live), "index", "live" and "none"."""
    index_folder: str = ""

    @property
    def valid_contact(self) -> str:
        """The e-mail or web address that Wikimedia is sent, or "". It grants nothing for other text."""
        contact = re.sub(r"^www\.", "https://www.", self.contact.strip().strip("<>").removeprefix("mailto:"))
        return contact if len(contact) <= _LONGEST_CONTACT and _CONTACT.fullmatch(contact) else ""

    @property
    def index_path(self) -> Path:
        return typed_path(self.index_folder) if self.index_folder else home() / "index"


def load_settings() -> Settings:
    return replace(_stored(), **from_environment())


def save_settings(**changes: Any) -> None:
    """Change some settings and keep the others. What the environment sets is not written down."""
    typed: dict[str, Any] = {name: value.strip() for name, value in changes.items() if isinstance(value, str)}
    if typed.get("contact") and not Settings(contact=typed["contact"]).valid_contact:
        raise TopicScopeError(
            f"“{typed['contact'][:80]}” is not an e-mail or web address. "
            "Write it as name@example.org or https://example.org/name, or leave it empty."
        )
    stored = {"version": FORMAT_VERSION, **asdict(replace(_stored(), **(changes | typed)))}
    write_whole(_path(), json.dumps(stored, indent=2).encode())


def from_environment() -> dict[str, Any]:
    """The settings that environment variables fix."""
    values = {name: os.environ.get(variable, "").strip() for name, variable in VARIABLES.items()}
    return {name: value for name, value in values.items() if value}


def is_team_server() -> bool:
    return bool(os.environ.get(TEAM_PASSWORD))


def how_to_set(name: str) -> str:
    """A sentence on where a setting is made. A team's server has no Settings page."""
    if is_team_server():
        return f"Whoever runs this server can set it as {VARIABLES[name]}."
    return f"Set it {'' if name in from_environment() else 'in Settings or '}as {VARIABLES[name]}."


def address(variable: str) -> str:
    """The endpoint of a service, known by the environment variable that moves it."""
    return os.environ.get(variable, "").strip() or _ADDRESSES[variable]


def typed_path(typed: str | Path) -> Path:
    """A path as a shell reads it: `~name` stays as it is where there is no such user."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111, since Path.expanduser raises for that


def _path() -> Path:
    return home() / "settings.json"


def _stored() -> Settings:
    try:
        stored = json.loads(_path().read_bytes())
        if stored["version"] > FORMAT_VERSION:
            raise TopicScopeError(f"{_path()} was written by a newer TopicScope. Upgrade to use it.")
        values = {known.name: stored.get(known.name, known.default) for known in fields(Settings)}
        mistyped = any(type(values[known.name]) is not known.type for known in fields(Settings))
        if mistyped or values["wikipedia"] not in ("auto", "index", "live", "none"):
            raise ValueError
    except FileNotFoundError, NotADirectoryError:
        return Settings()
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise TopicScopeError(
            f"The settings in {_path()} cannot be read. Repair or delete that file."
        ) from error
    return Settings(**values)
