"""Users' text, made safe for formats that would otherwise run or interpret it."""

import csv
import io
import re
from collections.abc import Iterable
from urllib.parse import quote

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~$&{}!]|^[-+=]|(?<=\d)[.)](?= |$)|:(?=\S)")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def one_line(text: str) -> str:
    """Text without line breaks, and without the control characters that terminals obey and XML forbids."""
    return " ".join(_CONTROL.sub("", text).split())


def escape_markdown(text: str) -> str:
    r"""One line that Markdown, Streamlit's included, shows as it is.

    >>> print(escape_markdown("*Fast* $k$-means"))
    \*Fast\* \$k\$-means
    """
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
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
