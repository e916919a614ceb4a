"""From the values in a file to a paper."""

import json
import re
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from .clean import plain_abstract, plain_text, printable
from .fields import Record
from .paper import Paper
from .work_types import is_retracted, work_type
from .years import year_of

_CITED_YEAR = re.compile(r" \((19\d\d|20\d\d)\) ")  # Embase's "Source" is a whole citation.
DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"|]+")
_URL = re.compile(r"https?://[^\s|]+")
_COUNT = re.compile(r"(\d{1,3}(?:[,.\s]\d{3})+|\d{1,9})(?:[.,]0+)?")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?[eE]\+?0?\d")
_CITED = re.compile(r"(?i)(?:cited by|times cited)[a-z ()]*:? +(\d{1,9})")
_EMAIL = re.compile(r"\([^()]*@[^()]*\)")
_INITIALS = re.compile(r"(?:[A-Z]\.?[ -]?){1,3}|Jr\.?")
NO_VALUE = frozenset({"", "NA", "N/A", "#N/A", "NaN", "nan", "NULL", "null", "None", "-"})
# Where an object holds a field's text, as in CSL, OpenAlex, Europe PMC or Semantic Scholar.
_INNER_KEYS = (
    "display_name", "name", "fullName", "literal", "title", "text", "value", "#text", "date-parts", "raw",
    "DOI", "doi", "oa_url", "url", "author", "source", "journal", "year",
)  # fmt: skip
_NAME_PARTS = (("family", "given"), ("lastName", "firstName"), ("last_name", "first_name"))


def to_paper(record: Record) -> Paper:
    """The paper that a record describes. Its `ids` are empty if the record has no id."""
    get = record.get
    id_ = " ".join(printable(text_of(get("id"))).split())
    title, abstract, stated_type = _plain(get("title")), _abstract(get("abstract")), _stated_type(get("type"))
    topics = _topics(get("topics"))
    return Paper(
        ids=() if id_ in NO_VALUE else (id_,),
        title=title,
        abstract=abstract,
        year=_year(record),
        authors=_authors(record["authors"]) if "authors" in record else (),
        venue=_plain(record["venue"]) if "venue" in record else "",
        doi=_doi(record) if record.keys() & {"doi", "url", "type"} else "",
        url=_url(record["url"]) if "url" in record else "",
        open_access_url=_url(record["open_access_url"]) if "open_access_url" in record else "",
        citations=_citations(record) if "citations" in record or "note" in record else None,
        retracted=is_retracted(stated_type, title)
        or ("retracted" in record and _is_yes(record["retracted"])),
        topics=None if abstract and not topics else topics,
        work_type=work_type(stated_type, title, abstract),
        columns=get("columns", ()),
    )


def from_inverted_index(positions: dict[str, list[int]]) -> str:
    """An abstract from OpenAlex's form of it, which lists the positions of each word."""
    placed = ((at, word) for word, places in positions.items() for at in places if isinstance(at, int))
    return " ".join(word for _, word in sorted(placed))


def text_of(value: Any) -> str:
    """The text of a cell, or of a JSON value of any shape."""
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return " ".join(dict.fromkeys(map(text_of, value)))
    if isinstance(value, dict):
        for family, given in _NAME_PARTS:
            if value.get(family):
                return ", ".join(filter(None, (text_of(value[family]), text_of(value.get(given)))))
        return next((text_of(value[key]) for key in _INNER_KEYS if value.get(key)), "")
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value)


def _plain(value: Any) -> str:
    text = plain_text(text_of(value))
    return "" if text in NO_VALUE else text


def _abstract(value: Any) -> str:
    if isinstance(value, list):
        return " ".join(dict.fromkeys(filter(None, map(_abstract, value))))
    if isinstance(value, str) and value.startswith('{"') and value.endswith("]}"):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    if isinstance(value, dict) and all(isinstance(places, list) for places in value.values()):
        value = from_inverted_index(value)
    return plain_abstract(text_of(value))


def _year(record: Record) -> int | None:
    if year := year_of(text_of(record.get("year"))):
        return year
    cited = _CITED_YEAR.search(text_of(record.get("venue")))
    return int(cited[1]) if cited else None


def _stated_type(value: Any) -> str:
    if isinstance(value, dict):
        value = value.get("pubType")  # Europe PMC
    return "; ".join(map(text_of, value)) if isinstance(value, list) else text_of(value)


def _authors(value: Any) -> tuple[str, ...]:
    names = value if isinstance(value, list) else _names(plain_text(text_of(value)))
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
    """Some RIS files have it in M3, where others have the type."""
    url = text_of(record.get("url"))
    places = (text_of(record.get("doi")), url if "doi.org/" in url else "", _stated_type(record.get("type")))
    found = DOI.search(printable(unquote(" ".join(places))))
    return found[0].rstrip(".,;").lower() if found else ""


def _url(value: Any) -> str:
    found = _URL.search(printable(text_of(value)))
    return found[0].rstrip(";") if found else ""


def _citations(record: Record) -> int | None:
    count = text_of(record.get("citations")).strip()
    if _SCIENTIFIC.fullmatch(count):
        return round(float(count.replace(",", ".")))
    found = _COUNT.fullmatch(count) or _CITED.search(text_of(record.get("note")))
    return int(re.sub(r"\D", "", found[1])) if found else None


def _is_yes(value: Any) -> bool:
    return text_of(value).strip().lower() in (
        "true",
        "yes",
        "y",
        "x",
        "1",
        "1.0",
        "retracted",
        "retracted article",
    )


def _topics(value: Any) -> tuple[str, ...] | None:
    """A list of titles. Other things that go by the name, such as OpenAlex's objects, are not links."""
    if isinstance(value, list) and all(isinstance(title, str) for title in value):
        return tuple(dict.fromkeys(filter(None, (printable(title).strip() for title in value))))
    return None
