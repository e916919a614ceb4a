"""One annotator's work on one graph, and the actions that change it."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from ..errors import TopicScopeError
from ..summary.summary import DEFAULT_SIZE, MAX_SIZE

Status = Literal["open", "skipped", "finished"]
SHORTEST = 2
_UNDO_DEPTH = 200


@dataclass(frozen=True)
class Label:
    annotator: str
    sequence: tuple[str, ...] = ()
    """Titles of topics."""
    status: Status = "open"
    length: int = DEFAULT_SIZE
    note: str = ""
    absent: str = ""
    """Topics that the annotator needed and the graph lacks."""
    suggestions: bool = False
    """Whether the model's suggestions were ever shown."""
    earlier: tuple[tuple[str, ...], ...] = ()
    """The sequence before each change, for undoing."""

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Label":
        label = cls(**stored)
        return replace(label, sequence=tuple(label.sequence), earlier=tuple(map(tuple, label.earlier)))

    def by(self, annotator: str) -> bool:
        return name_key(self.annotator) == name_key(annotator)

    def added(self, title: str) -> "Label":
        if title in self.sequence or len(self.sequence) >= self.length:
            return self
        return self._with((*self.sequence, title))

    def removed(self, title: str) -> "Label":
        return self._with(tuple(other for other in self.sequence if other != title))

    def moved(self, title: str, steps: int) -> "Label":
        if title not in self.sequence:
            return self
        others = [other for other in self.sequence if other != title]
        others.insert(max(self.sequence.index(title) + steps, 0), title)
        return self._with(tuple(others))

    def undone(self) -> "Label":
        if not self.earlier or self.status == "finished":
            return self
        return replace(self, sequence=self.earlier[-1], earlier=self.earlier[:-1])

    def resized(self, length: int) -> "Label":
        return replace(self, length=min(max(length, SHORTEST, len(self.sequence)), MAX_SIZE))

    def skipped(self) -> "Label":
        return self if self.status == "finished" else replace(self, status="skipped")

    def finished(self) -> "Label":
        if len(self.sequence) < self.length:
            raise TopicScopeError(
                f"The sequence has {len(self.sequence)} of its {self.length} topics. Add more, or make it shorter."
            )
        return replace(self, status="finished")

    def _with(self, sequence: tuple[str, ...]) -> "Label":
        if sequence == self.sequence or self.status == "finished":
            return self
        earlier = (*self.earlier, self.sequence)[-_UNDO_DEPTH:]
        return replace(self, sequence=sequence, earlier=earlier, status="open")


def name_key(annotator: str) -> str:
    """One person stays one, however they space or capitalise their name."""
    return " ".join(annotator.casefold().split())
