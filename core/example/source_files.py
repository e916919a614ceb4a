"""The example's source files: each entry is a line of fields between bars, and then indented text."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class SourceEntry:
    fields: list[str]
    paragraphs: list[str]

    @property
    def text(self) -> str:
        return "\n\n".join(self.paragraphs)

    def listed(self, position: int) -> list[str]:
        """The items between semicolons in a field, which may be left off."""
        return self.fields[position].split("; ") if position < len(self.fields) else []


def read_entries(name: str) -> list[SourceEntry]:
    entries: list[SourceEntry] = []
    for line in Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines():
        if line.startswith(" "):
            entries[-1].paragraphs.append(line.strip())
        elif line and not line.startswith("#"):
            entries.append(SourceEntry(line.split(" | "), []))
    return entries
