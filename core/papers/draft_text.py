"""The whole text of one manuscript, for checking a draft against a collection."""

import re

lazy from markdown_it import MarkdownIt

from ..errors import TopicScopeError
from .clean import plain_text
from .formats.decoding import decoded
from .formats.documents import is_document, open_document
from .formats.manuscripts import from_latex, is_latex, references_of, without_references
from .reading import UnreadableFile
from .unpack import Source, Unpacker

_MARKDOWN = re.compile(r"(?m)^(?:#{1,6} |```|={3,}$|-{3,}$)|\]\(|\*\w[^*\n]*\*|\[@")
_FRONT_MATTER = re.compile(r"\A---\n(?s:(.*?))\n(?:---|\.\.\.)\n")
_CITATION = re.compile(r" ?\[(?:-?@[^\]]+|\d+(?:[,–-] ?\d+)*)\](?!\()")


def read_draft(source: Source) -> str:
    """The prose of a text, Markdown, LaTeX, PDF or Word file, without markup or the reference list.

    >>> read_draft(("draft.md", b"# Bees\\n\\nThey *dance*.\\n\\n## References\\n\\n1. Frisch"))
    'Bees\\n\\nThey dance.'
    """
    name, text, is_markup = _opened(source)
    if is_markup and is_latex(text):
        text = from_latex(text)
    elif is_markup and _MARKDOWN.search(text):
        text = _from_markdown(text)
    text = _CITATION.sub("", without_references(text))
    if draft := "\n\n".join(filter(None, map(plain_text, re.split(r"\n\s*\n", text)))):
        return draft
    raise TopicScopeError(f"There is no text in {name}. Choose another file, or paste the text.")


def draft_references(source: Source) -> str:
    """The reference list that `read_draft` leaves out, as it was written, or "" if there is none.

    >>> draft_references(("draft.md", b"# Bees\\n\\nThey *dance*.\\n\\n## References\\n\\n1. Frisch"))
    '1. Frisch'
    """
    return references_of(_opened(source)[1])


def _opened(source: Source) -> tuple[str, str, bool]:
    """A draft's name, its text, and whether that text may hold markup."""
    files = list(Unpacker().files(source))
    if len(files) != 1:
        raise TopicScopeError(
            f"A draft is one file, and there are {len(files)} here. Choose the manuscript itself."
        )
    name, data = files[0]
    try:
        if isinstance(data, UnreadableFile):
            raise data
        if is_document(data):
            return name, open_document(data).text, False
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise UnreadableFile("it is not a manuscript. Choose a text, Markdown, LaTeX, PDF or Word file.")
        return name, decoded(data), True
    except UnreadableFile as problem:
        raise TopicScopeError(f"Cannot read {name}: {problem}") from problem


def _from_markdown(text: str) -> str:
    text = _FRONT_MATTER.sub(_title_and_abstract, text)
    return "\n\n".join(
        "".join(
            " " if part.type.endswith("break") else part.content
            for part in block.children or ()
            if part.type in ("text", "code_inline", "softbreak", "hardbreak")
        )
        for block in MarkdownIt().enable("table").parse(text)
    )


def _title_and_abstract(front_matter: re.Match[str]) -> str:
    values = re.findall(r"(?m)^(?:title|abstract):[ |>]*(.*(?:\n .*)*)", front_matter[1])
    return "".join(" ".join(value.split()).strip("\"'") + "\n\n" for value in values)
