"""PDF, Word and OpenDocument files, each of which is one paper."""

import io
import logging
import re
import zipfile
from typing import Any, NamedTuple

lazy import pypdf
lazy from lxml import etree

from ..reading import UnreadableFile
from .manuscripts import paper_record
from .parsed import Parsed

_OPENING_PAGES = 3
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_OPEN_DOCUMENT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_OLD_WORD = "WordDocument".encode("utf-16-le")


class Document(NamedTuple):
    format: str
    text: str
    title: str = ""


def is_document(data: bytes) -> bool:
    if data.startswith(b"PK"):
        return b"word/document" in data or b"opendocument.text" in data[:200]
    return b"%PDF-" in data[:200] or data.startswith(b"{\\rtf") or (data[:1] == b"\xd0" and _OLD_WORD in data)


def read_document(data: bytes) -> Parsed:
    document = open_document(data, _OPENING_PAGES)
    return Parsed(document.format, "record", [(1, paper_record(document.text, document.title))])


def open_document(data: bytes, pages: int | None = None) -> Document:
    """A document's text, with a line for each paragraph. `pages` limits how much of a PDF is read."""
    if data.startswith(b"PK"):
        return _office_document(data)
    if b"%PDF-" in data[:200]:
        return _pdf(data, pages)
    raise UnreadableFile("it is in an old Word format (.doc or .rtf). Save it as .docx or PDF.")


def _office_document(data: bytes) -> Document:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        part = next(
            name for name in archive.namelist() if re.fullmatch(r"word/document\d*.xml|content.xml", name)
        )
        root: Any = etree.fromstring(
            archive.read(part), etree.XMLParser(resolve_entities=False, no_network=True)
        )
    except Exception as error:  # Zip, zlib and XML each have faults of their own.
        raise UnreadableFile("it is damaged. Save it again as .docx or PDF.") from error
    if part == "content.xml":
        for space in root.iter(*(_OPEN_DOCUMENT + name for name in ("s", "tab", "line-break"))):
            space.text = " "
        paragraphs = root.iter(f"{_OPEN_DOCUMENT}p", f"{_OPEN_DOCUMENT}h")
        return Document("OpenDocument text", "\n\n".join("".join(one.itertext()) for one in paragraphs))
    # Deleted text and the codes of citation fields are in other elements, so they stay out.
    marks = {f"{_WORD}p": "\n\n", f"{_WORD}br": "\n", f"{_WORD}tab": " ", f"{_WORD}noBreakHyphen": "-"}
    return Document(
        "Word", "".join(marks.get(one.tag) or one.text or "" for one in root.iter(f"{_WORD}t", *marks))
    )


def _pdf(data: bytes, pages: int | None) -> Document:
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # It reports every flaw that it works around.
    sized: list[tuple[int, str]] = []

    def note_size(text: str, page: list[float], line: list[float], _font: object, size: float) -> None:
        # Sideways text, such as arXiv's stamp, comes to size 0.
        sized.append((round(abs(size * line[3] * page[3])), text))

    try:
        reader = pypdf.PdfReader(io.BytesIO(data))
        texts = [
            page.extract_text(visitor_text=None if number else note_size)
            for number, page in enumerate(reader.pages[:pages])
        ]
        stated_title = str(reader.metadata.title or "") if reader.metadata else ""
    except Exception as error:  # A damaged PDF fails in any number of ways.
        raise UnreadableFile("it is a PDF that is damaged or has a password. Save an open copy.") from error
    text = re.sub(r"(?<=[a-z]{2})-\n(?=[a-z]{2})", "", "\n".join(texts))
    if not text.strip():
        raise UnreadableFile(
            "it is a PDF without text, probably a scan. Run text recognition (OCR) on it first."
        )
    is_title = len(stated_title.split()) > 2 and not re.search(
        r"(?i)\.(docx?|pdf|dvi|tex|indd)\b|^doi", stated_title
    )
    return Document("PDF", text, stated_title if is_title else _largest_text(sized))


def _largest_text(sized: list[tuple[int, str]]) -> str:
    """The text in the largest type that is long enough for a title and short enough not to be the body."""
    sizes = sorted({size for size, text in sized if size and text.strip()}, reverse=True)
    for size in sizes[:-1][:3]:
        words = " ".join(text for its_size, text in sized if its_size == size).split()
        if 2 <= len(words) <= 40:
            return " ".join(words)
    return ""
