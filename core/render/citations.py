"""How a paper is named: its citation key, its byline, and its entry in a reference list."""

import re
import unicodedata
from base64 import b32encode
from collections.abc import Sequence
from hashlib import sha256

from ..papers.paper import Paper
from ..papers.provenance import Provenance

_KEY = re.compile(r"[A-Za-z]\w*(?:[:.-]\w+)*", re.ASCII)
"""What both BibTeX and Pandoc read as one key."""
_BIBTEX_FILE = re.compile(r"\.bib(?:tex)?\b", re.IGNORECASE)
_SMALL_WORDS = frozenset(
    ("with", "from", "into", "over", "what", "when", "does", "towards", "toward", "using")
)
_AUTHORS_LISTED = 6


def citation_keys(papers: Sequence[Paper], provenance: Provenance | None = None) -> list[str]:
    """A distinct key for each paper. Papers from a BibTeX file keep their own."""
    are_given = provenance is not None and _BIBTEX_FILE.search(provenance.source)
    keys = [paper.id if are_given and _KEY.fullmatch(paper.id) else citation_key(paper) for paper in papers]
    holders: dict[str, list[int]] = {}
    for position, key in enumerate(keys):
        holders.setdefault(key.lower(), []).append(position)
    for alike in holders.values():
        if len(alike) > 1:
            alike.sort(key=lambda position: (papers[position].text, papers[position].id))
            for number, position in enumerate(alike[1:], 2):
                keys[position] += f"-{number}"
    return keys


def citation_key(paper: Paper) -> str:
    """Surname, year, a word of the title, and a checksum, so that no other paper has a say in it.

    >>> citation_key(Paper(("1",), "The dance of bees", year=1967, authors=("Frisch, K.",)))
    'frisch1967dance-xxye'
    """
    title = _words(paper.title)
    long_words = (word for word in title if len(word) > 3 and word.isalpha() and word not in _SMALL_WORDS)
    names = (
        [word for word in _words(paper.authors[0].split(",")[0]) if len(word) > 2] if paper.authors else []
    )
    stem = (names[-1] if names else next(long_words, "paper")) + str(paper.year or "") + next(long_words, "")
    identity = f"{' '.join(title)}\n{paper.doi.lower() or paper.abstract[:200] or paper.title}"
    checksum = b32encode(sha256(identity.encode(errors="replace")).digest()[:5])[:4].decode().lower()
    return f"{stem[:40]}-{checksum}"


def byline(paper: Paper) -> str:
    return " · ".join(filter(None, (_authors(paper, 3), paper.venue, str(paper.year or ""))))


def reference(paper: Paper) -> tuple[str, str]:
    """A reference up to the end of its title, and the venue, which is set in italics."""
    title, year = paper.title.rstrip(". ") or f"Paper {paper.id}", f"({paper.year or 'no date'})"
    if paper.authors:
        return f"{_authors(paper, _AUTHORS_LISTED)} {year}. {with_full_stop(title)}", paper.venue
    return f"{title} {year}.", paper.venue


def with_full_stop(text: str) -> str:
    return text if text.rstrip('"”').endswith((".", "?", "!")) else f"{text}."


def _authors(paper: Paper, count: int) -> str:
    return "; ".join(paper.authors[:count]) + (" et al." if len(paper.authors) > count else "")


def _words(text: str) -> list[str]:
    plain = text if text.isascii() else unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.findall("[a-z0-9]+", plain.lower())
