"""Formats with a tag at the start of each field: RIS, MEDLINE, Web of Science, EndNote and their kin.

One reader serves them all. The RIS libraries drop a record that lacks its end tag, and all but the
first of a repeated abstract tag, without a word.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..fields import Record, fields_among, known_names, meaning
from .parsed import Parsed, PlacedRecord

_END = "ER"
_FEW_WORDS = 60
# A line between records, which ends one as the end tag does.
_DIVIDER = r"<\d+\.? ?>[ \t]*$|_{20,}|Record #?\d+ of \d+|Record: \d+"
# Labels that we do not use but that end an abstract, as "Methods:" within one does not.
_OTHER_LABEL = re.compile(
    r"(?i)[A-Z]{2}\Z|(?:author |index )?key ?words?|subjects?|links?|full text|tags|notes?|language|volume"
    r"|issue|pages|publi[sc]|is[bs]n|database|copyright|document|accession|identifier|mesh|location"
    r"|classification|company|people|business indexing|affiliation|institution|funding|references"
)


class _Dialect(NamedTuple):
    format: str
    vocabulary: str
    sign: str
    """A pattern that marks the format at the start of a line."""
    tag: str
    starts: tuple[str, ...] = ()
    """Tags that occur once, so that a second one starts a record. By default, the first tag in the file."""


_RIS_TAG = r"[ \t]*([A-Z][A-Z\d]|DOI|PMID)(?:  +[-–]|[ \t][-–](?= |$))"
_MEDLINE_TAG = r"(?=[A-Z\d ]{3,4}[-–])([A-Z][A-Z\d]{1,3}) *[-–](?= |$)"
_TWO_LETTERS = r"([A-Z][A-Z\d])(?:[ \t]|$)"
_DIALECTS = (
    _Dialect("RIS", "RIS", r"[ \t]*TY[ \t]+[-–]", _RIS_TAG, ("TY",)),
    _Dialect("PubMed MEDLINE", "MEDLINE", r"PMID ?- ?\d", _MEDLINE_TAG, ("PMID",)),
    _Dialect("RIS", "RIS", r"ER  -", _RIS_TAG),
    _Dialect("Ovid tagged", "MEDLINE", r"TI  - ", _MEDLINE_TAG),
    _Dialect(
        "Web of Science tagged", "Web of Science", r"FN .*\nVR |PT \w+ *\n[A-Z]{2} ", _TWO_LETTERS, ("PT",)
    ),
    _Dialect("EndNote tagged", "EndNote", r"%0 \w", r"%(\S)(?: |$)", ("0",)),
    _Dialect("RefWorks tagged", "RefWorks", r"RT [\w ,/]+\n[A-Z][A-Z\d] ", _TWO_LETTERS, ("RT",)),
    _Dialect("Ovid text", "words", r"Title *\n  +\S", r"([A-Z][^\n]{1,60}?) *\n(?=  )"),
    _Dialect("labelled text", "words", r"(?:Title|TITLE|TI):\s", r"([A-Z][\w /()-]{1,30}):(?=\s)"),
)


def read_tagged(text: str) -> Parsed | None:
    """The records of a tagged file, or None if it is not one."""
    head = text[:100_000]
    for dialect in _DIALECTS:
        if not re.search(f"(?m)^(?:{dialect.sign})", head):
            continue
        tags = {tag for _, tag, _ in _fields(head, dialect)}
        if len(fields_among(tags, dialect.vocabulary) - {"type"}) >= (1 if dialect.starts else 2):
            return Parsed(dialect.format, "line", _entries(text, dialect))
    return None


def _fields(text: str, dialect: _Dialect) -> Iterator[tuple[int, str, str]]:
    """Each field's offset, tag and value. A value runs on to the next tag."""
    labelled = dialect.format == "labelled text"
    start, tag, value_start = 0, _END, 0
    for found in re.finditer(f"(?m)\n(?:{_DIVIDER}|{dialect.tag})", "\n" + text):
        if labelled and found[1] and not (meaning(found[1]) or _OTHER_LABEL.match(found[1])):
            continue
        yield start, tag, text[value_start : found.start()]
        start, tag, value_start = found.start(), found[1] or _END, found.end() - 1
    yield start, tag, text[value_start:]


def _entries(text: str, dialect: _Dialect) -> Iterator[PlacedRecord]:
    line, counted_to = 1, 0
    for offset, tags in _tag_groups(text, dialect):
        line += text.count("\n", counted_to, offset)
        counted_to = offset
        record = _record(tags, dialect)
        # Anything else is a file's own header or end mark.
        if record or any(start in tags for start in dialect.starts):
            yield line, record


def _tag_groups(text: str, dialect: _Dialect) -> Iterator[tuple[int, dict[str, list[str]]]]:
    starts, previous = dialect.starts, _END
    begun = 0
    tags: dict[str, list[str]] = {}
    for offset, tag, value in _fields(text, dialect):
        if tags and (tag == _END or (tag in starts and tag in tags and not _continues(tag, previous))):
            yield begun, tags
            tags = {}
        if tag != _END:
            starts = starts or (tag, "Title", "TITLE", "TI")
            begun = begun if tags else offset
            tags.setdefault(tag, []).append(value)
        previous = tag
    if tags:
        yield begun, tags


def _continues(tag: str, previous: str) -> bool:
    return tag == previous and tag in ("AU", "A1", "Author")


def _record(tags: dict[str, list[str]], dialect: _Dialect) -> Record:
    record: Record = {}
    for tag, field in known_names(tuple(tags), dialect.vocabulary):
        values = [value for value in map(str.strip, tags[tag]) if value]
        # A few words in AB may only say that there is no abstract, when N2 has it.
        fuller = field == "abstract" and len("".join(record.get(field, ""))) < _FEW_WORDS < len(
            "".join(values)
        )
        if field == "type":  # "JOUR" in one tag may be "Review" in another.
            record[field] = record.get(field, []) + values
            continue
        if not values or (field in record and not fuller):
            continue
        if field == "authors" and dialect.vocabulary != "MEDLINE":
            values = [name for value in values for name in value.split("\n")]
        if field == "id":
            values = values[0].split("\n")[:1]
        record[field] = values[0] if len(values) == 1 and dialect.vocabulary == "words" else values
    return record
