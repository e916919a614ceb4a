"""A reader's place in a collection: stars, read marks and notes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ..graph.topic_graph import Topic
from ..papers.paper import Paper

MAX_NOTE_LENGTH = 20_000


@dataclass(frozen=True)
class Marks:
    """Papers go by id and topics by title. Unlike edits, marks never change the map."""

    starred: frozenset[str] = frozenset()
    read: frozenset[str] = frozenset()
    paper_notes: Mapping[str, str] = field(default_factory=dict)
    topic_notes: Mapping[str, str] = field(default_factory=dict)

    def is_starred(self, paper: Paper) -> bool:
        return not self.starred.isdisjoint(paper.ids)

    def is_read(self, paper: Paper) -> bool:
        return not self.read.isdisjoint(paper.ids)

    def note_on_paper(self, paper: Paper) -> str:
        return joined_notes(self.paper_notes.get(id, "") for id in paper.ids)

    def note_on_topic(self, topic: Topic) -> str:
        """Its own note, and then those of the topics that were merged into it."""
        return joined_notes(self.topic_notes.get(title, "") for title in topic.titles)

    @property
    def has_notes(self) -> bool:
        return bool(self.paper_notes or self.topic_notes)

    def without_notes(self) -> Marks:
        """What an export meant for others holds, unless the user asks for the notes."""
        return replace(self, paper_notes={}, topic_notes={})

    def to_dict(self) -> dict[str, Any]:
        return {
            "starred": sorted(self.starred),
            "read": sorted(self.read),
            "paper_notes": dict(self.paper_notes),
            "topic_notes": dict(self.topic_notes),
        }

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> Marks:
        starred, read = (frozenset(map(str, stored[key])) for key in ("starred", "read"))
        paper_notes, topic_notes = (
            {str(subject): str(note) for subject, note in dict(stored[key]).items()}
            for key in ("paper_notes", "topic_notes")
        )
        return cls(starred, read, paper_notes, topic_notes)


NO_MARKS = Marks()


def joined_notes(notes: Iterable[str]) -> str:
    """Several notes as one, a paragraph each."""
    return "\n\n".join(dict.fromkeys(filter(None, notes)))
