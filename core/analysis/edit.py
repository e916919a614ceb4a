"""One correction to a map."""

from dataclasses import dataclass
from typing import Any, Literal, get_args

Action = Literal[
    "pin", "hide", "rename", "merge", "move", "wrong_meaning", "reject", "add", "exclude", "own"
]  # fmt: skip
MAX_NAME_LENGTH = 200
BREADTHS = range(-2, 3)


@dataclass(frozen=True)
class OwnTopic:
    """A topic that the user defines. With a search it holds the matches; without, papers like its name."""

    name: str
    parent: str = ""
    """The topic that it stands under, or "" for the main topic."""
    query: str = ""
    """A Boolean search of titles and abstracts."""
    papers: tuple[str, ...] = ()
    """The ids of chosen papers, which always belong to it."""
    breadth: int = 0
    """From -2 to 2: how readily similar papers are taken in."""

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> OwnTopic:
        name, parent, query = (str(stored[key]) for key in ("name", "parent", "query"))
        breadth = BREADTHS[BREADTHS.index(stored.get("breadth", 0))]
        return cls(name, parent, query, tuple(map(str, stored["papers"])), breadth)


@dataclass(frozen=True)
class Edit:
    """Topics go by title and papers by id, so that any edit can be undone without disturbing the rest."""

    action: Action
    topic: str = ""
    to: str = ""
    """The new name or phrase, the topic to merge into or move under, a codebook's file name, or the
    part of a topic that was excluded."""
    papers: tuple[str, ...] = ()
    scheme: tuple[OwnTopic, ...] = ()
    """What an "own" edit adds: one topic, or all those of a codebook."""

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> Edit:
        if stored["action"] not in get_args(Action):
            raise ValueError(f"unknown edit {stored['action']!r}")
        scheme = tuple(map(OwnTopic.from_dict, stored.get("scheme", ())))
        papers = tuple(map(str, stored["papers"]))
        return cls(stored["action"], str(stored["topic"]), str(stored["to"]), papers, scheme)
