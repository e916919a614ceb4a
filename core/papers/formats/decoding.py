"""Bytes as text."""

import codecs
import re

import chardet

from ..clean import printable
from ..reading import UnreadableFile

# What databases and spreadsheets save in. With more to choose from, short Western files are misjudged.
_ENCODINGS = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    "cp1252", "cp1251", "gb18030", "cp932", "cp949",
)  # fmt: skip
ENCODING_NAMES = {
    "cp1252": "Windows-1252 (Western European)",
    "cp1250": "Windows-1250 (Central European)",
    "mac_roman": "Mac Roman",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1257": "Windows-1257 (Baltic)",
    "cp850": "DOS 850 (Western European)",
    "gb18030": "GB18030 (simplified Chinese)",
    "cp950": "Big5 (traditional Chinese)",
    "cp932": "Shift JIS (Japanese)",
    "cp949": "Windows-949 (Korean)",
}


def decode(data: bytes, legacy_encoding: str = "") -> tuple[str, str]:
    """The text of a file, with "\\n" between lines, and its encoding if that is not Unicode.

    `legacy_encoding` replaces the guess for such a file, since no detector tells them all apart.
    """
    found = chardet.detect(data, include_encodings=_ENCODINGS, prefer_superset=True, max_bytes=len(data) + 1)
    if found["encoding"] is None:
        raise UnreadableFile("it is not in a format that TopicScope reads. Export the papers as RIS or CSV.")
    encoding = codecs.lookup(found["encoding"]).name
    is_legacy = not encoding.startswith("utf") and not data.isascii()
    encoding = legacy_encoding if is_legacy and legacy_encoding else encoding
    # Files joined end to end have a byte order mark at each joint, and pasted ones have no-break spaces.
    text = data.decode(encoding, errors="replace").replace("\ufeff", "").replace("\xa0", " ")
    if "\x1b" in text:  # Output copied from a terminal has colour codes.
        text = re.sub(r"\x1b\[[0-9;]*m", "", text)
    return re.sub("\r+\n|\r", "\n", text) if "\r" in text else text, encoding if is_legacy else ""


def decoded(data: bytes) -> str:
    return decode(data)[0]


def encoding_notes(file: str, text: str, assumed: str) -> list[str]:
    """A sentence on an assumed encoding, with a word by which to check it."""
    if not assumed:
        return []
    at = next((letter.start() for letter in re.finditer(r"[^\x00-\x7f]", text)), 0)
    word = max(
        re.findall(r'[^\s,;"]+', printable(text[max(0, at - 12) : at + 12])),
        key=lambda one: not one.isascii(),
        default="",
    )
    return [
        f"{file} is not UTF-8, and was read as {ENCODING_NAMES.get(assumed, assumed)}, which gives “{word}”. "
        "If accents look wrong, save it as UTF-8, or choose its encoding (--encoding)."
    ]
