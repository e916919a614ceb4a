"""One correction to a map."""

from dataclasses import dataclass
from typing import Any, Literal, get_args

Action = Literal["pin", "hide", "rename", "merge", "reject", "add", "exclude"]


@dataclass(frozen=True)
class Edit:
    """Topics go by title and papers by id, so that any edit can be undone without disturbing the rest."""

    action: Action
    topic: str = ""
    to: str = ""
    """The new name, or the title of the topic to merge into."""
    papers: tuple[str, ...] = ()

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Edit":
        if stored["action"] not in get_args(Action):
            raise ValueError(f"unknown edit {stored['action']!r}")
        return cls(
            stored["action"], str(stored["topic"]), str(stored["to"]), tuple(map(str, stored["papers"]))
        )

    def describe(self, titles: dict[str, str]) -> str:
        """The edit in words, given papers' titles by id."""
        papers = f"{len(self.papers):,} papers"
        if len(self.papers) == 1:
            papers = f"“{titles.get(self.papers[0]) or self.papers[0]}”"
        return {
            "pin": f"Pinned {self.topic}",
            "hide": f"Hid {self.topic}",
            "rename": f"Renamed {self.topic} to {self.to}",
            "merge": f"Merged {self.topic} into {self.to}",
            "reject": f"Unlinked {papers} from {self.topic}",
            "add": f"Linked {papers} to {self.topic}",
            "exclude": f"Excluded {papers}" + (f" under {self.topic}" if self.topic else ""),
        }[self.action]
