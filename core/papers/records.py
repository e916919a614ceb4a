"""From the values in a file to a paper."""

import json
import re
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from .clean import plain_abstract, plain_text
from .fields import Record
from .paper import Paper

_YEAR = re.compile(r"(?<!\d)(1[5-9]\d\d|20\d\d)(?:[01]\d(?:[0-3]\d)?)?(?!\d)")
_CITED_YEAR = re.compile(r" \((19\d\d|20\d\d)\) ")  # Embase's "Source" is a whole citation.
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"|]+")
_URL = re.compile(r"https?://[^\s|]+")
_COUNT = re.compile(r"(\d{1,3}(?:[,.\s]\d{3})+|\d{1,9})(?:[.,]0+)?")
_CITED = re.compile(r"(?i)(?:cited by|times cited)[a-z ()]*:? +(\d{1,9})")
_EMAIL = re.compile(r"\([^()]*@[^()]*\)")
_INITIALS = re.compile(r"(?:[A-Z]\.?[ -]?){1,3}|Jr\.?")
_NO_VALUE = frozenset({"", "NA", "N/A", "#N/A", "NaN", "nan", "NULL", "null", "None", "-"})
# Where an object holds a field's text, as in CSL, OpenAlex, Europe PMC or Semantic Scholar.
_INNER_KEYS = (
    "display_name", "name", "fullName", "literal", "title", "text", "value", "#text", "date-parts", "raw",
    "DOI", "doi", "oa_url", "url", "author", "source", "journal", "year",
)  # fmt: skip
_NAME_PARTS = (("family", "given"), ("lastName", "firstName"), ("last_name", "first_name"))


def to_paper(record: Record) -> Paper:
    """The paper that a record describes. Its `ids` are empty if the record has no id."""
    get = record.get
    id_ = _text(get("id")).strip()
    return Paper(
        ids=() if id_ in _NO_VALUE else (id_,),
        title=_plain(get("title")),
        abstract=_abstract(get("abstract")),
        year=_year(record),
        authors=_authors(record["authors"]) if "authors" in record else (),
        venue=_plain(record["venue"]) if "venue" in record else "",
        doi=_doi(record) if "doi" in record or "url" in record else "",
        url=_url(record["url"]) if "url" in record else "",
        open_access_url=_url(record["open_access_url"]) if "open_access_url" in record else "",
        citations=_citations(record) if "citations" in record or "note" in record else None,
        retracted="retracted" in record and _is_retracted(record["retracted"]),
        topics=_topics(get("topics")),
    )


def from_inverted_index(positions: dict[str, list[int]]) -> str:
    """An abstract from OpenAlex's form of it, which lists the positions of each word."""
    placed = ((at, word) for word, places in positions.items() for at in places if isinstance(at, int))
    return " ".join(word for _, word in sorted(placed))


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return " ".join(dict.fromkeys(map(_text, value)))
    if isinstance(value, dict):
        for family, given in _NAME_PARTS:
            if value.get(family):
                return ", ".join(filter(None, (_text(value[family]), _text(value.get(given)))))
        return next((_text(value[key]) for key in _INNER_KEYS if value.get(key)), "")
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value)


def _plain(value: Any) -> str:
    text = plain_text(_text(value))
    return "" if text in _NO_VALUE else text


def _abstract(value: Any) -> str:
    if isinstance(value, list):
        return " ".join(dict.fromkeys(filter(None, map(_abstract, value))))
    if isinstance(value, str) and value.startswith('{"') and value.endswith("]}"):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    if isinstance(value, dict) and all(isinstance(places, list) for places in value.values()):
        value = from_inverted_index(value)
    return plain_abstract(_text(value))


def _year(record: Record) -> int | None:
    date = _text(record.get("year"))
    if len(date) == 5 and not date[1].isdigit():  # A spreadsheet may show a year as 2,019.
        date = date[0] + date[2:]
    found = _YEAR.search(date) or _CITED_YEAR.search(_text(record.get("venue")))
    return int(found[1]) if found else None


def _authors(value: Any) -> tuple[str, ...]:
    names = value if isinstance(value, list) else _names(plain_text(_text(value)))
    plain = (_EMAIL.sub("", name) if "@" in name else name for name in map(_plain, names))
    return tuple(filter(None, (name.strip(",; ") for name in plain)))


def _names(line: str) -> list[str]:
    """Split "Li, A.; Roy, B.", "Li, A. and Roy, B.", "Li A, Roy B" or "Li, A., Roy, B."."""
    if ";" in line or "|" in line:
        return re.split(r"[;|]", line)
    names: list[str] = []
    for stretch in re.split(r",? (?:and|&) ", line):
        parts = [part.strip() for part in stretch.split(",")]
        if len(parts) == 2 and " " not in parts[0]:
            parts = [stretch]
        for part in parts:
            if names and _INITIALS.fullmatch(part):
                names[-1] += f", {part}"
            else:
                names.append(part)
    return names


def _doi(record: Record) -> str:
    url = _text(record.get("url"))
    found = _DOI.search(unquote(f"{_text(record.get('doi'))} {url if 'doi.org/' in url else ''}"))
    return found[0].rstrip(".,;").lower() if found else ""


def _url(value: Any) -> str:
    found = _URL.search(_text(value))
    return found[0].rstrip(";") if found else ""


def _citations(record: Record) -> int | None:
    found = _COUNT.fullmatch(_text(record.get("citations")).strip()) or _CITED.search(
        _text(record.get("note"))
    )
    return int(re.sub(r"\D", "", found[1])) if found else None


def _is_retracted(value: Any) -> bool:
    text = _text(value).strip().lower()
    return text in ("true", "yes", "1") or "retracted publication" in text


def _topics(value: Any) -> tuple[str, ...] | None:
    """A list of titles. Other things that go by the name, such as OpenAlex's objects, are not links."""
    if isinstance(value, list) and all(isinstance(title, str) for title in value):
        return tuple(dict.fromkeys(filter(None, map(str.strip, value))))
    return None
