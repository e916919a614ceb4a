"""What was read from a set of files, and what to tell the user about it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..errors import TopicScopeError
from ..text.messages import counted
from .fields import FIELD_LABELS
from .paper import Paper

_COLUMNS_NAMED = 12


@dataclass(frozen=True, slots=True)
class Skipped:
    place: str
    """Where the record is in its file, such as "line 12" or "row 7"."""
    reason: str
    position: int | str = ""
    """The place without its words."""


@dataclass(frozen=True, slots=True)
class TableReport:
    """Which column of a table, or of a workbook's sheet, gave which field."""

    file: str
    sheet: str
    columns: tuple[str, ...]
    fields: Mapping[str, tuple[str, ...]]
    """The columns of each field that was read."""
    records: int = 0
    left_out: str = ""
    """Why the sheet was not read, if it was not."""

    @property
    def name(self) -> str:
        return table_name(self.file, self.sheet)

    @property
    def summary(self) -> str:
        if self.left_out:
            return f"Sheet “{self.sheet}” was left out: {self.left_out}."
        sources = ", ".join(
            f"{label} from {' and '.join(f'“{column}”' for column in self.fields[field])}"
            for field, label in FIELD_LABELS.items()
            if field in self.fields
        )
        used = {column for columns in self.fields.values() for column in columns}
        others = [column for column in self.columns if column not in used]
        opening = f"Sheet “{self.sheet}”, {counted(self.records, 'record')}" if self.sheet else "Columns"
        return f"{opening}: {sources or 'a field on each row'}." + (
            f" Not used for the map: {listed(others)}." if others else ""
        )


@dataclass(frozen=True, slots=True)
class FileReport:
    name: str
    format: str
    records: int = 0
    abstracts: int = 0
    skipped: tuple[Skipped, ...] = ()
    problem: str = ""
    """Why the whole file was left out, if it was."""
    tables: tuple[TableReport, ...] = ()
    notes: tuple[str, ...] = ()
    """Whole sentences on what had to be assumed or repaired."""
    encoding: str = ""
    """The encoding that was assumed or chosen, for text that is not Unicode."""

    @property
    def summary(self) -> str:
        if self.problem:
            return f"{self.name} was left out: {self.problem}"
        skipped = f", {len(self.skipped):,} skipped" if self.skipped else ""
        records = counted(self.records, "record")
        return f"{self.name}: {self.format}, {records}, {self.abstracts:,} with an abstract{skipped}."

    @property
    def details(self) -> tuple[str, ...]:
        """A line for each table or sheet, unless its columns are simply the fields' own names."""
        return tuple(
            table.summary
            for table in self.tables
            if table.sheet or any(table.fields.get(column) != (column,) for column in table.columns)
        )


@dataclass(frozen=True, slots=True, repr=False)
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

    @property
    def report(self) -> tuple[str, ...]:
        """The summary, and then each file with its sheets, columns and skipped records."""
        lines = [self.summary]
        for file in self.files:
            lines += [file.summary, *file.details]
            lines += [
                f"Skipped {skipped.place} of {file.name}: {skipped.reason}." for skipped in file.skipped
            ]
        return tuple(lines)

    def __repr__(self) -> str:
        return f"<Reading of {counted(len(self.files), 'file')}: {self.summary}>"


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


def table_name(file: str, sheet: str) -> str:
    return f"{file}, sheet {sheet}" if sheet else file


def listed(names: Sequence[str]) -> str:
    """The first few names in quotes, and the number of the rest."""
    more = len(names) - _COLUMNS_NAMED
    return ", ".join(f"“{name}”" for name in names[:_COLUMNS_NAMED]) + (
        f" and {more} more" if more > 0 else ""
    )
