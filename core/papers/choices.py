"""What the user has said about how to read files, in place of what would be inferred."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..errors import TopicScopeError
from .fields import FIELD_LABELS, meaning, normal_name
from .reading import TableReport, listed

Names = str | Sequence[str] | None
Columns = Mapping[str, Names | Mapping[str, Names]]
"""The column or columns of each field, or None for none. Under a table's name, the same for that table."""

_Fields = dict[str, tuple[str, ...]]


@dataclass(frozen=True)
class ReadingChoices:
    text_columns: tuple[str, ...] = ()
    """Each table takes the first of these that it has."""
    columns: dict[str, _Fields] = field(default_factory=dict)
    """By the table's name, and under "" for all tables."""
    sheets: tuple[str, ...] = ()
    encoding: str = ""

    @classmethod
    def of(
        cls, text_column: Names, columns: Columns | None, sheets: Names, encoding: str | None
    ) -> ReadingChoices:
        if not isinstance(columns, Mapping | None):
            raise TopicScopeError("Give columns as a dict of fields and headers, such as {'title': 'Study'}.")
        tables: dict[str, Mapping[str, Any]] = {
            name: value for name, value in (columns or {}).items() if isinstance(value, Mapping)
        }
        tables[""] = {name: value for name, value in (columns or {}).items() if name not in tables}
        fields = {
            table: {_field(name): _names(value) for name, value in chosen.items()}
            for table, chosen in tables.items()
        }
        return cls(_names(text_column), fields, _names(sheets), _text_encoding(encoding or ""))

    def fields_for(self, table: str, columns: Sequence[str]) -> _Fields:
        """The fields that the user has settled for a table, each with those of its columns that it has."""
        chosen: _Fields = {}
        if text := _among(self.text_columns, columns)[:1]:
            is_title = (meaning(text[0]) or (0, ""))[1] == "title"
            chosen["title" if is_title else "abstract"] = text
        for name, wanted in (self.columns.get("", {}) | self.columns.get(table, {})).items():
            if (found := _among(wanted, columns)) or not wanted:
                chosen[name] = found
        return chosen

    def names_sheet(self, sheet: str, table: str) -> bool:
        return any(name.strip().casefold() in (sheet.casefold(), table.casefold()) for name in self.sheets)

    def check(self, tables: Sequence[TableReport]) -> None:
        """Refuse a column, sheet or table that no file has."""
        columns = list(dict.fromkeys(column for table in tables for column in table.columns))
        named = [name for fields in self.columns.values() for names in fields.values() for name in names]
        for name in (*(self.text_columns if columns else ()), *named):
            if not _among([name], columns):
                others = f"Choose one of: {', '.join(columns)}." if columns else "Only tables have columns."
                raise TopicScopeError(f"There is no column “{name}”. {others}")
        sheets = [table for table in tables if table.sheet]
        for name in self.sheets:
            if not any(ReadingChoices(sheets=(name,)).names_sheet(one.sheet, one.name) for one in sheets):
                others = f"Choose among {listed([table.sheet for table in sheets])}."
                raise TopicScopeError(
                    f"There is no sheet “{name}”. {others if sheets else 'No file has sheets.'}"
                )
        for name in sorted(self.columns.keys() - {"", *(table.name for table in tables)}):
            raise TopicScopeError(f"There is no table “{name}”, only {listed([one.name for one in tables])}.")


def parse_columns(options: Iterable[str] | None) -> _Fields:
    """The command line's FIELD=NAME options.

    >>> parse_columns(["abstract=Aims", "abstract=Results", "year="])
    {'abstract': ('Aims', 'Results'), 'year': ()}
    """
    fields: _Fields = {}
    for option in options or ():
        name, equals, column = option.partition("=")
        if not equals:
            raise TopicScopeError(f"--column {option} names no field. Write it as --column title='{option}'.")
        fields[name] = fields.get(name, ()) + _names(column)
    return fields


def _field(name: str) -> str:
    found = name if name in FIELD_LABELS else (meaning(str(name)) or (0, ""))[1]
    if found not in FIELD_LABELS:
        raise TopicScopeError(f"There is no field “{name}”. Choose among: {', '.join(FIELD_LABELS)}.")
    return found


def _names(given: Any) -> tuple[str, ...]:
    names = given if isinstance(given, list | tuple) else [given]
    return tuple(str(name) for name in names if name not in (None, ""))


def _among(wanted: Sequence[str], columns: Sequence[str]) -> tuple[str, ...]:
    """The columns with these names, whose case and punctuation need not match."""
    by_name = {normal_name(column): column for column in reversed(columns) if normal_name(column)}
    found = (name if name in columns else by_name.get(normal_name(name)) for name in wanted)
    return tuple(filter(None, found))


def _text_encoding(name: str) -> str:
    try:
        b"\0\0\0\0".decode(name or "utf-8", errors="replace")
    except LookupError, ValueError:
        raise TopicScopeError(
            f"There is no encoding “{name}”. Name one such as cp1250 or mac_roman."
        ) from None
    return name
