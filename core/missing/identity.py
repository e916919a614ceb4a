"""Recognising a paper in a background, so that it is never its own evidence."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from hashlib import blake2b

from ..papers.paper import Paper

Copies = Sequence[Sequence[int]]
"""For each of some papers, the documents of a background that are that paper."""

_WORD = re.compile(r"\w+")
_OPENING_WORDS = 16
# Records without an id are numbered by their place in the file, which says nothing of who they are.
_ROW_NUMBER = re.compile(r"\d{1,5}")


class Catalogue:
    """The documents of a background by id, DOI, title and opening words."""

    def __init__(self, documents: Sequence[Paper]) -> None:
        self._documents: dict[str, list[int]] = defaultdict(list)
        for position, document in enumerate(documents):
            for key in _keys(document):
                self._documents[key].append(position)

    def copies(self, paper: Paper) -> list[int]:
        """The documents that are this paper, or whose opening words it holds."""
        return sorted({copy for key in _keys(paper, sought=True) for copy in self._documents.get(key, ())})


def content_hash(paper: Paper) -> int:
    """The same on every machine. Stored ratings know a paper by it."""
    content = "\n".join([paper.text, *sorted(paper.topics or ())])
    return int.from_bytes(blake2b(content.encode(errors="replace"), digest_size=8).digest())


def _keys(paper: Paper, sought: bool = False) -> Iterator[str]:
    names = (paper.title, paper.doi, *(name for name in paper.ids if not _ROW_NUMBER.fullmatch(name)))
    yield from filter(None, (" ".join(_words(name)) for name in names))
    yield from _openings(paper, anywhere=sought and not paper.title)
    if not paper.text.strip():
        yield "\n".join(["", *sorted(paper.topics or ())])
    elif not paper.title:
        yield " ".join(_words(paper.abstract))


def _openings(paper: Paper, anywhere: bool) -> Iterator[str]:
    """The first words of an abstract. In a draft, the abstract may start at any word."""
    words = _words(paper.abstract if anywhere else paper.abstract[: 20 * _OPENING_WORDS])
    starts = range(len(words) - _OPENING_WORDS + 1)
    for start in starts if anywhere else starts[:1]:
        yield " ".join(words[start : start + _OPENING_WORDS])


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())
