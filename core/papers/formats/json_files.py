"""JSON Lines, CSL-JSON, and the saved replies of search services."""

import json
import re
from collections.abc import Iterator
from enum import Enum
from itertools import islice
from typing import Any

from ..choices import ReadingChoices
from ..fields import TEXT_NAMES, fields_among, hinted_fields
from ..reading import UnreadableFile
from ..unpack import MAX_RECORDS
from .columns import SAMPLE_ROWS
from .objects import read_objects, rows_of_columns
from .parsed import TOO_DEEP, Parsed

_DEEPEST = 4
_DECODER = json.JSONDecoder(strict=False)
_WRAPPERS = (
    "bibjson",
    "metadata",
    "data",
    "attributes",
    "_source",
    "info",
    "paper",
    "citingPaper",
    "citedPaper",
)
_DEEP_NESTING = re.compile(r'(?:\[\s*|\{\s*"[^"]{0,100}"\s*:\s*){50}')
_FIRST_KEY = re.compile(r'\{\s*("[^"\n]*")')

_Item = tuple[int, Any]


class _Fault(Enum):
    INVALID = "it is not valid JSON"
    NESTING = TOO_DEEP


def read_json(file: str, text: str, choices: ReadingChoices) -> Parsed:
    format, unit, items = _items(text)
    placed = [(position, _entry(item)) for position, item in islice(items, MAX_RECORDS + 1)]
    entries = [entry for _, entry in placed if isinstance(entry, dict)]
    if placed and not entries:
        raise _refusal(text, "it is not valid JSON with an object for each paper")
    # One object without any field of a paper is a service's error message, or some other JSON.
    lone = entries[0] if len(placed) == 1 else None
    if lone is not None and not (
        _has_text(lone) or fields_among(lone) - {"type"} or choices.fields_for(file, list(lone))
    ):
        raise _refusal(text, "it is JSON without titles or abstracts")
    is_csl = any("container-title" in entry or "issued" in entry for entry in entries[:SAMPLE_ROWS])
    return read_objects(file, f"CSL-{format}" if is_csl else format, unit, placed, choices)


def _refusal(text: str, cause: str) -> UnreadableFile:
    return UnreadableFile(
        f"{TOO_DEEP if _DEEP_NESTING.search(text, 0, 100_000) else cause}. Export the papers again."
    )


def _entry(item: Any) -> dict[str, Any] | str:
    """An item's object, or the reason why it has none."""
    if isinstance(item, _Fault):
        return item.value
    return _unwrapped(item) if isinstance(item, dict) else "it is not a JSON object"


def _items(text: str) -> tuple[str, str, Iterator[_Item]]:
    document = _loaded(text)
    if not isinstance(document, _Fault):
        return "JSON", "record", enumerate(_papers_in(document), 1)
    if re.search(r"^\{.*\}[ \t]*$", text[:1_000_000], re.MULTILINE) and not text[:100].lstrip().startswith(
        "["
    ):
        lines = enumerate(text.split("\n"), 1)
        return "JSON Lines", "line", ((number, _loaded_line(line)) for number, line in lines if line.strip())
    return "JSON", "record", enumerate(list(_salvaged(text)) or [document], 1)


def _loaded(text: str) -> Any:
    try:
        return _DECODER.decode(text)
    except ValueError:
        return _Fault.INVALID
    except RecursionError:
        return _Fault.NESTING


def _loaded_line(line: str) -> Any:
    item = _loaded(line)
    return _loaded(re.sub(r",\s*(\}?)\s*\Z", r"\1", line)) if item is _Fault.INVALID else item


def _salvaged(text: str) -> Iterator[Any]:
    """The objects of a broken array. After a fault, reading resumes at an object that opens as the first did."""
    first = _FIRST_KEY.search(text, text.find("[") + 1 if re.match(r"\s*\{[^\[]{0,500}\[\s*\{", text) else 0)
    if first is None:
        return
    opening = re.compile(r"\{\s*" + re.escape(first[1]))
    following = re.compile(r"[\s,\[\]]*(?=\{)")
    start, lost = first.start(), False
    while True:
        try:
            item, end = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            item, end = _Fault.INVALID if isinstance(error, ValueError) else _Fault.NESTING, start + 1
        if not lost or _has_text(item) or isinstance(item, _Fault):
            yield item
            lost = isinstance(item, _Fault)
        if not lost and (gap := following.match(text, end)):
            start = gap.end()
        elif resumed := opening.search(text, end):
            start = resumed.start()
        else:
            return


def _papers_in(document: Any) -> list[Any]:
    if isinstance(document, list):
        return [{"abstract": item} if isinstance(item, str) else item for item in document]
    if isinstance(document, dict) and (rows := rows_of_columns(document)):
        return rows
    if isinstance(document, dict) and "abstract" in fields_among(document):
        return [document]
    lists = list(_lists_in(document, _DEEPEST))
    best = max(lists, key=_promise, default=[])
    linked = isinstance(document, dict) and "topics" in document and "documents" not in document
    return [document] if not best or ((linked or _has_text(document)) and not _promise(best)[0]) else best


def _lists_in(value: Any, depth: int) -> Iterator[list[Any]]:
    """The lists of objects within a value. An object of objects is a list whose keys are ids."""
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        yield value
    elif isinstance(value, dict) and depth:
        if value and all(map(_has_text, value.values())):
            yield [{"id": key} | item for key, item in value.items()]
        for inner in value.values():
            yield from _lists_in(inner, depth - 1)


def _promise(items: list[Any]) -> tuple[bool, bool, int]:
    entries = [entry for item in items[:SAMPLE_ROWS] if isinstance(entry := _unwrapped(item), dict)]
    fields = fields_among(key for entry in entries for key in entry)
    return "abstract" in fields, "title" in fields, len(items)


def _has_text(item: Any) -> bool:
    return isinstance(item, dict) and bool(
        fields_among(item) & {"title", "abstract"}
        or item.keys() & TEXT_NAMES
        or any(isinstance(item[key], str) and "abstract" in hinted_fields(key) for key in islice(item, 20))
    )


def _unwrapped(item: Any) -> Any:
    if isinstance(item, dict) and "title" not in item:
        for wrapper in _WRAPPERS:
            if _has_text(item.get(wrapper)):
                return item[wrapper] | item
    return item
