"""JSON Lines, CSL-JSON, and the saved replies of search services."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from ..fields import TEXT_NAMES, fields_among, translated
from ..reading import UnreadableFile
from .columns import described, text_fields
from .parsed import Entry, Parsed

_SAMPLE = 60
_BROKEN = object()
_DEEPEST = 4
_DECODER = json.JSONDecoder(strict=False)
_FAULTS = (ValueError, RecursionError)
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
_FIRST_KEY = re.compile(r'\{\s*("[^"\n]*")')

_Item = tuple[int, Any]


def read_json(file: str, text: str, text_columns: Sequence[str]) -> Parsed:
    format, unit, items = _items(text)
    first = list(islice(items, _SAMPLE))
    entries = [entry for _, item in first if isinstance(entry := _unwrapped(item), dict)]
    if first and not entries:
        raise UnreadableFile("it is not valid JSON with an object for each paper. Export it again.")
    columns = tuple(dict.fromkeys(key for entry in entries for key in entry))
    # One object without any field of a paper is a service's error message, or some other JSON.
    if len(first) == 1 and not (text_columns or _has_text(entries[0]) or fields_among(columns)):
        raise UnreadableFile("it is JSON without titles or abstracts. Export the papers again.")
    topics = [
        topic for entry in entries if isinstance(entry.get("topics"), list) for topic in entry["topics"]
    ]
    # Services have "topics" of their own, which are not Wikipedia articles.
    linked = all(isinstance(topic, str) for topic in topics) and "authorships" not in columns
    chosen = {}
    if entries and (
        text_columns or not ("abstract" in fields_among(columns) or (linked and "topics" in columns))
    ):
        rows = [
            [cell if isinstance(cell := entry.get(key), str) else "" for key in columns] for entry in entries
        ]
        chosen = text_fields(file, columns, rows, text_columns)
    if "container-title" in columns or "issued" in columns:
        format = f"CSL-{format}"
    return Parsed(described(format, chosen), unit, _entries(chain(first, items), chosen, linked), columns)


def _items(text: str) -> tuple[str, str, Iterator[_Item]]:
    document = _loaded(text)
    if document is not _BROKEN:
        return "JSON", "record", enumerate(_papers_in(document), 1)
    if re.search(r"^\{.*\}[ \t]*$", text[:1_000_000], re.MULTILINE) and not text[:100].lstrip().startswith(
        "["
    ):
        lines = enumerate(text.split("\n"), 1)
        return "JSON Lines", "line", ((number, _loaded_line(line)) for number, line in lines if line.strip())
    return "JSON", "record", enumerate(_salvaged(text), 1)


def _loaded(text: str) -> Any:
    try:
        return _DECODER.decode(text)
    except _FAULTS:
        return _BROKEN


def _loaded_line(line: str) -> Any:
    item = _loaded(line)
    return _loaded(re.sub(r",\s*(\}?)\s*\Z", r"\1", line)) if item is _BROKEN else item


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
        except _FAULTS:
            item, end = _BROKEN, start + 1
        if not lost or _has_text(item) or item is _BROKEN:
            yield item
            lost = item is _BROKEN
        if not lost and (gap := following.match(text, end)):
            start = gap.end()
        elif resumed := opening.search(text, end):
            start = resumed.start()
        else:
            return


def _papers_in(document: Any) -> list[Any]:
    if isinstance(document, list):
        return [{"abstract": item} if isinstance(item, str) else item for item in document]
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
    entries = [entry for item in items[:_SAMPLE] if isinstance(entry := _unwrapped(item), dict)]
    fields = fields_among(key for entry in entries for key in entry)
    return "abstract" in fields, "title" in fields, len(items)


def _has_text(item: Any) -> bool:
    return isinstance(item, dict) and bool(
        fields_among(item) & {"title", "abstract"} or item.keys() & TEXT_NAMES
    )


def _unwrapped(item: Any) -> Any:
    if isinstance(item, dict) and "title" not in item:
        for wrapper in _WRAPPERS:
            if _has_text(item.get(wrapper)):
                return item[wrapper] | item
    return item


def _entries(items: Iterable[_Item], chosen: dict[str, str], linked: bool) -> Iterator[Entry]:
    for position, item in items:
        if not isinstance(item, dict):
            yield position, "it is not valid JSON" if item is _BROKEN else "it is not a JSON object"
            continue
        entry = _unwrapped(item)
        record = translated(entry)
        for field, key in chosen.items():
            record[field] = entry.get(key)
        if not linked:
            record.pop("topics", None)
        yield position, record
