"""Objects with a key for each field as records, whether they came from JSON or from a program."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from ..choices import ReadingChoices
from ..clean import printable
from ..fields import Record, fields_among
from ..reading import TableReport
from ..records import text_of
from .columns import Fields, TableSample, assign_columns, joins_abstract, reported, spread
from .parsed import Parsed, PlacedRecord

_MOST_KEYS = 500


def read_objects(
    file: str,
    format: str,
    unit: str,
    placed: Sequence[tuple[int, dict[str, Any] | str]],
    choices: ReadingChoices,
) -> Parsed:
    """`placed` has each object, or the reason why there is none, with its position."""
    entries = [entry for _, entry in placed if isinstance(entry, dict)]
    keys = tuple(islice(filter(str.isprintable, dict.fromkeys(chain.from_iterable(entries))), _MOST_KEYS))
    sampled = entries[spread(entries)]
    sample = TableSample(keys, [[_cell(entry.get(key)) for key in keys] for entry in sampled])
    chosen = choices.fields_for(file, keys)
    # Services have "topics" of their own, which are not Wikipedia articles.
    lists = [topics for entry in entries if isinstance(topics := entry.get("topics"), list)]
    linked = bool(lists) and "authorships" not in keys and set(map(type, chain.from_iterable(lists))) <= {str}
    if not linked and "topics" not in chosen:
        chosen = chosen | {"topics": ()}
    fields = assign_columns(file, sample, chosen, needs_text=bool(entries) and not linked)
    shown = reported(fields, sample)
    # Keys are kept as columns where the objects are flat, as a person's own are, and hold more than was read.
    used = set(chain.from_iterable(shown.values()))
    is_flat = not any(
        isinstance(entry.get(key), dict | list) for entry in sampled for key in keys if key not in used
    )
    kept = keys if is_flat and len(used) < len(keys) else ()
    records = _records(placed, fields, joins_abstract(fields, chosen), kept)
    return Parsed(format, unit, records, (TableReport(file, "", keys, shown, len(entries)),))


def rows_of_columns(table: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The rows of a table given by column, as pandas writes JSON, or none if it is not such a table."""
    columns = list(table.values())
    if not fields_among(table) & {"title", "abstract"} or not all(
        isinstance(one, list | dict) for one in columns
    ):
        return []
    if len({len(one) for one in columns}) > 1 or not all(
        key.isdigit() for one in columns if isinstance(one, dict) for key in one
    ):
        return []
    cells = (column.values() if isinstance(column, dict) else column for column in columns)
    return [dict(zip(table, row, strict=True)) for row in zip(*cells, strict=True)]


def _cell(value: Any) -> str:
    try:
        return text_of(value)
    except RecursionError:  # The record is named when it is read.
        return ""


def _records(
    placed: Sequence[tuple[int, dict[str, Any] | str]], fields: Fields, joined: bool, kept: tuple[str, ...]
) -> Iterator[PlacedRecord]:
    used = [(key, field) for field, keys in fields.items() for key in keys]
    for position, entry in placed:
        if isinstance(entry, str):
            yield position, entry
            continue
        record: Record = {}
        for key, field in used:
            if (value := entry.get(key)) is None or value == "":
                continue
            if field not in record:
                record[field] = value
            elif joined and field == "abstract":
                record[field] = [record[field], value]
        if kept:
            record["columns"] = tuple((key, printable(_cell(entry.get(key)))) for key in kept)
        yield position, record
