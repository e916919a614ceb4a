"""Keeping a document out of the model that scores it, wherever the background came from."""

import re
from collections import defaultdict
from collections.abc import Iterator
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from ..papers.paper import Paper
from .corpus import Corpus

_WORD = re.compile(r"\w+")
_OPENING_WORDS = 16
# Records without an id are numbered by their place in the file, which says nothing of who they are.
_ROW_NUMBER = re.compile(r"\d{1,5}")


class Folds:
    """A background cut into folds by a hash of each document's content, so input order plays no part."""

    def __init__(self, background: Corpus, most_documents: int) -> None:
        self.hashes = np.array([content_hash(paper) for paper in background.papers], np.uint64)
        usable = np.flatnonzero(np.diff(background.matrix.indptr))
        self.documents = usable[np.argsort(self.hashes[usable])[:most_documents]]
        """Those that models are fitted to."""
        self._fold = self.hashes % _fold_count(len(self.documents))
        self._holders: dict[str, list[int]] = defaultdict(list)
        for document in usable.tolist():
            for mark in _marks(background.papers[document]):
                self._holders[mark].append(document)
        self._fitted = set(self.documents.tolist())

    def twins(self, paper: Paper) -> list[int]:
        """The documents of the background that are this paper, or that it holds the opening of."""
        return [twin for mark in _marks(paper, sought=True) for twin in self._holders.get(mark, ())]

    def barred(self, paper: Paper) -> frozenset[int]:
        """The folds that may not score a paper."""
        return frozenset(int(self._fold[twin]) for twin in self.twins(paper) if twin in self._fitted)

    def outside(self, folds: frozenset[int]) -> NDArray[np.intp]:
        return self.documents[~np.isin(self._fold[self.documents], list(folds))]


def _fold_count(documents: int) -> int:
    """A small background can spare few documents, and is quick to fit many times."""
    return 20 if documents <= 500 else 10 if documents <= 2_000 else 5


def content_hash(paper: Paper) -> int:
    content = "\n".join([paper.text, *sorted(paper.topics or ())])
    return int.from_bytes(blake2b(content.encode(errors="replace"), digest_size=8).digest())


def _marks(paper: Paper, sought: bool = False) -> Iterator[str]:
    """What a document is recognised by."""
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
