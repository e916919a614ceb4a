"""BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator

import bibtexparser
from bibtexparser import model

from ..fields import Record, translated
from ..latex import without_latex
from .parsed import Entry, Parsed

logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)  # Its faults are reported as skipped records.

_NO_KEY = re.compile(r"(@(?!string|comment|preamble)\w+\s*\{)(?=\s*[\w-]+\s*=)", re.IGNORECASE)
# Long fields that we do not use would take most of the parser's time.
_BULKY = re.compile(
    r"(?i)\n[ \t]*(?:(?:cited-)?references|affiliations?|funding[\w -]*|keywords[\w-]*)\s*=\s*"
    r"\{[^{}@]*(?:\{[^{}@]*\}[^{}@]*)*\},"
)
_NO_COMMA = re.compile(r"\}(?=[ \t]*\n\s*[\w-]+\s*=\s*\{)")
_PIECE = re.compile(r'"([^"]*)"|\{([^{}]*)\}|([^\s#"{}]+)')
_AND = re.compile(r"\s+and\s+(?![^{}]*\})")


def read_bibtex(text: str) -> Parsed:
    text = _BULKY.sub(lambda field: "\n" * field[0].count("\n"), text)
    return Parsed("BibTeX", "line", _entries(_NO_COMMA.sub("},", _NO_KEY.sub(r"\1,", text))))


def _entries(text: str) -> Iterator[Entry]:
    strings: dict[str, str] = {}
    for block in bibtexparser.parse_string(text, parse_stack=[]).blocks:
        line = (block.start_line or 0) + 1
        if isinstance(block, model.ParsingFailedBlock):
            # Vendors repeat keys and fields, which spoils nothing that we read.
            if block.ignore_error_block is None:
                yield line, "its braces or quotes do not match"
                continue
            block = block.ignore_error_block
        if isinstance(block, model.String):
            strings[block.key.lower()] = _value(block.value, strings)
        elif isinstance(block, model.Entry):
            yield line, _record(block, strings)


def _record(entry: model.Entry, strings: dict[str, str]) -> Record:
    fields = {field.key: field.value for field in reversed(entry.fields) if field.value not in ("{}", '""')}
    record: Record = {name: _value(value, strings) for name, value in translated(fields).items()}
    for name, value in record.items():
        if name == "authors":
            record[name] = [without_latex(author) for author in _AND.split(value) if author != "others"]
        else:
            record[name] = re.sub(r"[\\{}]", "", value) if name in ("doi", "url") else without_latex(value)
    return record | {"id": entry.key}


def _value(written: str, strings: dict[str, str]) -> str:
    """A value without its delimiters, with abbreviations expanded and pieces joined."""
    if written[:1] + written[-1:] in ("{}", '""') and not re.search(r'["}]\s*#\s', written):
        return written[1:-1]
    pieces = _PIECE.findall(written)
    return "".join(quoted or braced or strings.get(bare.lower(), bare) for quoted, braced, bare in pieces)
