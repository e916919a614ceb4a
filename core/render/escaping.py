"""Users' text, made safe for formats that would otherwise run or interpret it."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from urllib.parse import quote

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~$&{}!@^]|^[-+=:]|:(?=\S)")
_LIST_MARKER = re.compile(r"^(\(?(?:\d+|[A-Za-z]|[ivxlcdm]+|[IVXLCDM]+))([.)])(?= |$)")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202d\u202e\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Text without the control characters that terminals obey and XML forbids. Tabs and line ends stay."""
    return text if text.isprintable() else _CONTROL.sub("", text)


def one_line(text: str) -> str:
    """Printable text without line breaks or runs of spaces."""
    if text.isprintable() and "  " not in text:
        return text.strip()
    return " ".join(filter(None, map(printable, text.split())))


def spaced(text: str, clean: Callable[[str], str]) -> str:
    """Clean a part of a sentence, and keep the space or tab at either end of it."""
    before, after = (end if end in (" ", "\t") else "" for end in (text[:1], text[1:][-1:]))
    return before + clean(text) + after


def escape_markdown(text: str) -> str:
    r"""One line that Markdown, Streamlit's included, shows as it is.

    >>> print(escape_markdown("*Fast* $k$-means"))
    \*Fast\* \$k\$-means
    """
    return _LIST_MARKER.sub(r"\1\\\2", escape_inline(text))


def escape_inline(text: str) -> str:
    """The same, for text that does not start a line, and so cannot start a list."""
    return _MARKUP.sub(r"\\\g<0>", one_line(text))


def spreadsheet_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """CSV in which no cell is a formula. The byte order mark tells Excel that it is UTF-8."""
    out = io.StringIO()
    # Quoted throughout, or a spreadsheet that splits at semicolons would start a cell inside a text.
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    return out.getvalue().encode("utf-8-sig", "replace")


def web_address(url: str) -> str:
    """An address that is safe to link to, or "" if it is not http(s)."""
    is_web = url.lower().startswith(("http://", "https://"))
    return quote(url, safe="%/:?#@!$&*+,;=~", errors="replace") if is_web else ""


def _inert(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    return f"'{text}" if _FORMULA.match(text) else text
