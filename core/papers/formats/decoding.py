"""Bytes as text."""

import re

import chardet

from ..reading import UnreadableFile

# What databases and spreadsheets save in. With more to choose from, short Western files are misjudged.
_ENCODINGS = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    "cp1252", "cp1251", "gb18030", "cp932", "cp949",
)  # fmt: skip


def decoded(data: bytes) -> str:
    """The text of a file, with "\\n" between lines."""
    found = chardet.detect(data, include_encodings=_ENCODINGS, prefer_superset=True, max_bytes=len(data) + 1)
    if found["encoding"] is None:
        raise UnreadableFile("it is not in a format that TopicScope reads. Export the papers as RIS or CSV.")
    # Files joined end to end have a byte order mark at each joint, and pasted ones have no-break spaces.
    text = data.decode(found["encoding"], errors="replace").replace("\ufeff", "").replace("\xa0", " ")
    return re.sub("\r+\n|\r", "\n", text) if "\r" in text else text
