"""One annotator's work on one graph, and the actions that change it."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from ..errors import TopicScopeError
from ..summary.summary import DEFAULT_SIZE, MAX_SIZE

Status = Literal["open", "skipped", "finished"]
NoteField = Literal["note", "absent"]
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
    independent: tuple[str, ...] = ()
    """If the label was reopened with others' sequences on view: the sequence from before that."""

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> Label:
        label = cls(**stored)
        sequence, independent, *earlier = map(tuple, (label.sequence, label.independent, *label.earlier))
        return replace(label, sequence=sequence, earlier=tuple(earlier), independent=independent)

    @property
    def is_blank(self) -> bool:
        return not (self.sequence or self.note or self.absent)

    def by(self, annotator: str) -> bool:
        return name_key(self.annotator) == name_key(annotator)

    def added(self, title: str) -> Label:
        if title in self.sequence or len(self.sequence) >= self.length:
            return self
        return self._with((*self.sequence, title))

    def removed(self, title: str) -> Label:
        return self._with(tuple(other for other in self.sequence if other != title))

    def moved(self, title: str, steps: int) -> Label:
        if title not in self.sequence:
            return self
        others = [other for other in self.sequence if other != title]
        others.insert(max(self.sequence.index(title) + steps, 0), title)
        return self._with(tuple(others))

    def undone(self) -> Label:
        if not self.earlier or self.status == "finished":
            return self
        return replace(self, sequence=self.earlier[-1], earlier=self.earlier[:-1])

    def resized(self, length: int) -> Label:
        if self.status == "finished":
            return self
        return replace(self, length=min(max(length, SHORTEST, len(self.sequence)), MAX_SIZE))

    def skipped(self) -> Label:
        return self if self.status == "finished" else replace(self, status="skipped")

    def finished(self) -> Label:
        if len(self.sequence) < self.length:
            raise TopicScopeError(
                f"The sequence has {len(self.sequence)} of its {self.length} topics. Add more, or make it shorter."
            )
        return replace(self, status="finished")

    def reopened(self, has_seen_others: bool) -> Label:
        if self.status != "finished":
            return self
        independent = self.independent or (self.sequence if has_seen_others else ())
        return replace(self, status="open", independent=independent)

    def noted(self, field: NoteField, old: str, new: str) -> Label:
        """Replace the text that the writer saw. What was saved meanwhile, as from another tab, stays.

        >>> Label("A", note="Hard").noted("note", "Hard", "Easy").note
        'Easy'
        >>> Label("A", note="Hard").noted("note", "", "Ask Bo").note
        'Hard / Ask Bo'
        """
        stored: str = getattr(self, field)
        if old and old in stored:
            text = new.join(stored.rsplit(old, 1))
        else:
            text = " / ".join(filter(None, dict.fromkeys([stored, new])))
        return replace(self, note=text) if field == "note" else replace(self, absent=text)

    def _with(self, sequence: tuple[str, ...]) -> Label:
        if sequence == self.sequence or self.status == "finished":
            return self
        earlier = (*self.earlier, self.sequence)[-_UNDO_DEPTH:]
        return replace(self, sequence=sequence, earlier=earlier, status="open")


def name_key(annotator: str) -> str:
    """One person stays one, however they space or capitalise their name."""
    return " ".join(annotator.casefold().split())
