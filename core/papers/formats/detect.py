"""Which format a file is in, judged by its content. Each parser is imported when a file needs it."""

import re

from ..choices import ReadingChoices
from ..reading import UnreadableFile
from .decoding import decode, encoding_notes
from .parsed import Parsed
lazy from .bibtex import read_bibtex
lazy from .delimited import read_delimited
lazy from .documents import is_document, read_document
lazy from .json_files import read_json
lazy from .printouts import read_printout
lazy from .prose import read_prose
lazy from .tagged import read_tagged
lazy from .workbooks import read_workbook
lazy from .xml_files import read_xml

_HEAD = 100_000
# The fence around text copied from a chat, or comments above JSON.
_WRAPPING = re.compile(r"\s*```\w*\n|(?:(?://|#).*\n+)+(?=[\[{])")


def parse(name: str, data: bytes, choices: ReadingChoices) -> Parsed:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")) or b"%PDF-" in data[:200]:
        return read_document(data) if is_document(data) else read_workbook(name, data, choices)
    text, encoding = decode(data, choices.encoding)
    if not text or text.isspace():
        raise UnreadableFile("it is empty. Export or paste the papers again.")
    parsed = _parse_text(name, text, choices)
    notes = encoding_notes(name, text, "" if choices.encoding else encoding)
    return parsed._replace(notes=(*parsed.notes, *notes), encoding=encoding)


def _parse_text(name: str, text: str, choices: ReadingChoices) -> Parsed:
    if wrapping := _WRAPPING.match(text):
        text = "\n" * wrapping[0].count("\n") + text[wrapping.end() :].rstrip().removesuffix("```")
    head = text[:_HEAD].lstrip()
    if re.match(r'(?:\[\s*)?\{\s*["}]|\[\s*(?:["\]]|\[\s*["\[{])|.*\n\{".*\}\s*(?:\n\{|\Z)', head):
        return read_json(name, text, choices)
    if re.match(r"<(?:\?xml|!|[\w:-]+(?:\s[^<>]*)?>\s*<)", head):
        return read_xml(name, text, choices)

    # A header is asked for first, because a table's cells may hold whole RIS or BibTeX records.
    return (
        read_delimited(name, text, choices, known_header=True)
        or _read_bibtex(name, text)
        or read_tagged(text)
        or read_printout(text)
        or read_delimited(name, text, choices, known_header=False)
        or read_prose(text)
    )


def _read_bibtex(name: str, text: str) -> Parsed | None:
    if not re.search(r"^[ \t]*@\w+\s*[{(][^\n=]{0,300}\s*[\w-]+\s*=", text[:_HEAD], re.MULTILINE):
        return None

    return read_bibtex(name, text)
