"""The "plain text" exports of databases, which set each record out as a citation with its abstract."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .parsed import Parsed, PlacedRecord


class _Layout(NamedTuple):
    format: str
    sign: str
    divider: str
    fields: tuple[str, ...]
    """Patterns whose named groups are our fields. The first to find a field wins."""


_PARAGRAPH = r"(?:.+\n)+"
_PUBMED_ASIDES = (
    r"Author information|Collaborators|Comment (?:in|on)|Erratum (?:in|for)|Update (?:in|of)|Retraction (?:in|of)"
    r"|Expression of concern|Republished|\[Article in|Contributors:"
)
_PUBMED_TAIL = r"DOI: |PMCID: |PMID: |©|Copyright|Conflict of interest"
_DOI = r"(?i)\bdoi(?:: ?|\.org/)\s*(?P<doi>10\.\S+)"
_LAYOUTS = (
    _Layout(
        "PubMed summary text",
        r"\A\s*1: (?s:.{1,2000}?)PMID:\s\d+",
        r"\n\n(?=\d+: )",
        (
            r"(?s)\d+: (?P<authors>.+?)\.\s(?P<title>.+?[.?!])\s(?P<venue>[^.]+)\.\s(?P<year>\d{4})",
            r"PMID:\s(?P<id>\d+)",
            _DOI,
        ),
    ),
    _Layout(
        "PubMed abstract text",
        r"\A\s*(?:\d+\. )?.+ (?:19|20)\d\d\b(?s:.+?)\nPMID: \d+",
        r"\n\n+(?=\d+\. .*\n?.*\b(?:19|20)\d\d\b)",
        (
            rf"\A{_PARAGRAPH}\n+(?:RETRACTED ARTICLE\n+)?(?P<title>{_PARAGRAPH})\n(?:\[Article in.*\n\n)?"
            rf"(?:(?!{_PUBMED_TAIL})(?:\[No authors listed\]\n|(?P<authors>{_PARAGRAPH}))\n)?"
            rf"(?:(?:{_PUBMED_ASIDES}).*\n(?:.+\n)*\n)*(?P<abstract>(?:(?!{_PUBMED_TAIL}){_PARAGRAPH}\n)*)",
            r"\A(?:\d+\. )?(?P<venue>[^.]+)\.\s(?P<year>\d{4})",
            r"\nPMID: (?P<id>\d+)",
            r"\nDOI: (?P<doi>\S+)",
            r"(?m)^(?P<retracted>RETRACTED ARTICLE)$",
        ),
    ),
    _Layout(
        "Scopus text",
        r"\A\s*Scopus\nEXPORT DATE",
        r"(?m)\A\s*Scopus\nEXPORT DATE.*|^SOURCE: Scopus.*(?:\nEID: .*)?",
        (
            r"(?m)^(?P<title>.+)\n\((?P<year>\d{4})\) (?P<venue>[^,\n]*)",
            r"\A(?P<authors>.+)",
            r"(?m)^ABSTRACT: (?P<abstract>.+)",
            r"Cited (?P<citations>\d+) times?",
            r"(?m)^(?P<url>https://www\.scopus\S+)",
            r"(?m)^DOI: (?P<doi>\S+)",
            r"(?m)^DOCUMENT TYPE: (?P<type>.+)",
        ),
    ),
    _Layout(
        "ScienceDirect text",
        r"\n\(https?://www\.sciencedirect\.com/\S+\)\n",
        r"\n\n+(?=(?:.+,\n){3})",
        (
            r"\A(?P<authors>.*),\n(?P<title>.+),\n(?P<venue>.+),\n(?:.*\n){0,4}?(?P<year>\d{4}),",
            r"(?s)\nAbstract: (?P<abstract>.+?)(?:\nKeywords: |\Z)",
            r"\n\((?P<url>http\S+)\)",
            _DOI,
        ),
    ),
    _Layout(
        "IEEE Xplore text",
        r"URL: https?://ieeexplore\.ieee\.org",
        r"(?m)^URL: .*",
        (
            r'\A(?:(?P<authors>[^"]*), )?"(?P<title>.+)," (?:in )?(?P<venue>[^,]+)',
            r"\A.*\b(?P<year>(?:19|20)\d\d)[,.](?: |$)",
            r"(?m)^\s*Abstract: (?P<abstract>.+)",
            _DOI,
        ),
    ),
)


def read_printout(text: str) -> Parsed | None:
    """The records of a database's text export, or None if it is not one."""
    for layout in _LAYOUTS:
        if re.search(layout.sign, text[:20_000]):
            return Parsed(layout.format, "record", _entries(text, layout))
    return None


def _entries(text: str, layout: _Layout) -> Iterator[PlacedRecord]:
    text = "\n".join(map(str.rstrip, text.split("\n")))
    for position, part in enumerate(filter(None, map(str.strip, re.split(layout.divider, text))), 1):
        record = {}
        for pattern in reversed(layout.fields):
            if found := re.search(pattern, part + "\n\n"):
                record.update(found.groupdict(""))
        # PubMed marks affiliations: "Li A(1), Roy B(2)."
        record["authors"] = re.sub(r"\([\d#]+\)|(?<=[A-Z)])\.\n\Z", "", record.get("authors", ""))
        yield position, record
