"""What was read from a set of files, and what to tell the user about it."""

from dataclasses import dataclass

from ..errors import TopicScopeError
from ..text.messages import counted
from .paper import Paper


@dataclass(frozen=True, slots=True)
class Skipped:
    place: str
    """Where the record is in its file, such as "line 12" or "row 7"."""
    reason: str


@dataclass(frozen=True, slots=True)
class FileReport:
    name: str
    format: str
    records: int = 0
    abstracts: int = 0
    skipped: tuple[Skipped, ...] = ()
    problem: str = ""
    """Why the whole file was left out, if it was."""

    @property
    def summary(self) -> str:
        if self.problem:
            return f"{self.name} was left out: {self.problem}"
        skipped = f", {len(self.skipped):,} skipped" if self.skipped else ""
        records = counted(self.records, "record")
        return f"{self.name}: {self.format}, {records}, {self.abstracts:,} with an abstract{skipped}."


@dataclass(frozen=True, slots=True)
class Reading:
    records: tuple[Paper, ...]
    """In the order read, before duplicates are merged."""
    papers: tuple[Paper, ...]
    """With duplicates merged."""
    files: tuple[FileReport, ...]
    notes: tuple[str, ...]
    """Whole sentences on what may spoil the map: losses, titles only, other languages."""

    @property
    def found(self) -> int:
        """The number of records read, before duplicates were merged."""
        return len(self.records)

    @property
    def duplicates(self) -> int:
        """The number of records that were merged into others."""
        return self.found - len(self.papers)

    @property
    def summary(self) -> str:
        abstracts = sum(bool(paper.abstract) for paper in self.papers)
        merged = f", after merging {counted(self.duplicates, 'duplicate')}" if self.duplicates else ""
        return f"{counted(len(self.papers), 'paper')}, {abstracts:,} with an abstract{merged}."


class UnreadableFile(TopicScopeError):
    """A fault of one file, which does not stop the others. The message follows the file's name."""


class UnclearTextColumn(TopicScopeError):
    """A table in which the user has to choose the column that holds the text."""

    def __init__(self, file: str, columns: tuple[str, ...], preview: tuple[tuple[str, ...], ...]) -> None:
        self.file = file
        self.columns = columns
        self.preview = preview
        """The first rows, each with a cell per column."""
        samples = (next((row[i] for row in preview if row[i]), "") for i in range(len(columns)))
        listing = "".join(f"\n  {name}: {cell[:70]}" for name, cell in zip(columns, samples, strict=True))
        super().__init__(f"Which column of {file} holds the text? Name one with --text-column:{listing}")
