"""BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator

import bibtexparser
from bibtexparser import model

from ...text.messages import counted
from ..fields import Record, translated
from ..latex import without_latex
from .parsed import Parsed, PlacedRecord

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
_ENTRY_START = re.compile(r"(?m)^(?=[ \t]*@\w+\s*[{(])")
_FIELD_START = re.compile(r"""(?:,|(?<=[}"])(?=[ \t]*\n))(?=[ \t]*\n\s*[\w-]+\s*=|\s*[\w-]+\s*=\s*[{"])""")
_ENTRY_END = re.compile(r"\n[ \t]*\}[ \t,]*(?=\n|\Z)")


def read_bibtex(file: str, text: str) -> Parsed:
    text = _BULKY.sub(lambda field: "\n" * field[0].count("\n"), text)
    blocks = _ENTRY_START.split(_NO_COMMA.sub("},", _NO_KEY.sub(r"\1,", text)))
    line, repaired = 1, []
    for position, block in enumerate(blocks):
        if not _is_balanced(block) and re.match(r"(?i)\s*@(?!string|comment|preamble)\w+\s*\{", block):
            blocks[position] = _balanced(block)
            repaired += [line] if blocks[position] != block else []
        line += block.count("\n")
    notes = [
        f"Braces or quotes did not match in {counted(len(repaired), 'record')} of {file}, first at line {line}. "
        "They were read field by field."
        for line in repaired[:1]
    ]
    return Parsed("BibTeX", "line", _entries("".join(blocks)), notes=tuple(notes))


def _is_balanced(text: str) -> bool:
    opened, closed, quotes = (text.count(mark) - text.count(f"\\{mark}") for mark in '{}"')
    return opened == closed and not (quotes % 2 and re.search(r'(?m)(?:^|,)\s*[\w-]+\s*=\s*"', text))


def _balanced(entry: str) -> str:
    """An entry whose faulty values have lost their inner braces, on as many lines as before."""
    end = _ENTRY_END.search(entry)
    if end and _is_balanced(entry[: end.end()]):  # The fault is in a comment after it.
        return entry
    head, *fields = _FIELD_START.split(entry[: end.start()] if end else entry.rstrip().removesuffix("}"))
    if not fields:
        return entry
    for position, field in enumerate(fields):
        if not _is_balanced(field):
            name, _, value = field.partition("=")
            inner = re.sub(r"\\?[{}]", "", value.rstrip(", \t")).strip(' "\\')
            fields[position] = f"{name}= {{{inner}}}"
    mended = ",".join((head, *fields)) + "}"
    return mended + "\n" * (entry.count("\n") - mended.count("\n"))


def _entries(text: str) -> Iterator[PlacedRecord]:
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
    return record | {"id": entry.key, "type": [entry.entry_type, record.get("type", "")]}


def _value(written: str, strings: dict[str, str]) -> str:
    """A value without its delimiters, with abbreviations expanded and pieces joined."""
    if written[:1] + written[-1:] in ("{}", '""') and not re.search(r'["}]\s*#\s', written):
        return written[1:-1]
    pieces = _PIECE.findall(written)
    return "".join(quoted or braced or strings.get(bare.lower(), bare) for quoted, braced, bare in pieces)
