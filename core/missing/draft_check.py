"""What to do about a draft: the topics that it lacks, the papers closest to it, and which it does not cite."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ..papers.latex import without_latex
from ..papers.paper import Paper
from ..text.lemmas import plain
from ..wikipedia.provider import Provider
from .advice import Advice
from .advisor import Advisor
from .identity import Catalogue
from .models.vectors import best

CLOSEST_PAPERS = 10
_SHORTEST_TITLE = 20
"""In letters. A shorter title could stand inside another work's, so its author or year must stand near it."""
_ENTRY_LETTERS = 120
_ARXIV_ID = re.compile(r"(?<![\d.])\d{4}\.\d{4,5}(?!\d)")
_NEW_ENTRY = re.compile(r"\n\s*\n|\\bibitem|^\s*(?:\[\d+\]|\d+\.\s|@\w+\{)", re.MULTILINE)
_WORDS_OF_UNTITLED_ENTRY = 14


@dataclass(frozen=True)
class DraftCheck:
    advice: Advice
    closest: tuple[Paper, ...]
    """The papers most like the draft, the closest first."""
    uncited: frozenset[Paper] | None
    """Those of `reading` that the draft's bibliography lacks, or None if it has no bibliography."""

    @property
    def reading(self) -> list[Paper]:
        """The closest papers, and then those that discuss what the draft lacks."""
        return _reading(self.advice, self.closest)


def check_draft(
    advisor: Advisor, text: str, references: str = "", provider: Provider | None = None, top: int = 10
) -> DraftCheck:
    """Hold a draft's prose against the advisor's background. `references` is a bibliography in any style."""
    advice = advisor.check(text, provider, top)
    source = advisor.background if advisor.has_texts else advisor.collection
    likeness = source.space.likeness(source.space.place([advice.paper.text]))[0]
    leading = [source.papers[at] for at in best(likeness, 2 * CLOSEST_PAPERS).tolist() if likeness[at] > 0]
    itself = Catalogue(leading).copies(advice.paper)
    closest = tuple(paper for at, paper in enumerate(leading) if at not in itself)[:CLOSEST_PAPERS]
    uncited = not_cited(_reading(advice, closest), references) if references.strip() else None
    return DraftCheck(advice, closest, uncited)


def not_cited(papers: Iterable[Paper], references: str) -> frozenset[Paper]:
    """The papers whose title, DOI and arXiv id are all absent from a bibliography.

    Some styles give no titles. In so short an entry, the first author and the year count as a citation.

    >>> bees, ants = Paper(("1",), "The dance language of honey bees"), Paper(("2",), "Ants", doi="10.1/a7")
    >>> not_cited([bees, ants], "[1] K. Frisch. The {D}ance Lan- guage of Honey-Bees. 1967.") == {ants}
    True
    """
    letters, arxiv_ids = _letters(without_latex(references)), set(_ARXIV_ID.findall(references))
    unspaced = re.sub(r"[\s\\]", "", references.lower())
    entries = (re.findall(r"[^\W\d]{2,}|\d{4}", plain(entry)) for entry in _entries(references))
    untitled = [set(words) for words in entries if len(words) <= _WORDS_OF_UNTITLED_ENTRY]

    def is_cited(paper: Paper) -> bool:
        surname = _surname(paper)
        return bool(
            _has_title(letters, paper)
            or (paper.doi and re.search(re.escape(paper.doi.lower()) + r"(?!\d)", unspaced))
            or arxiv_ids.intersection(_ARXIV_ID.findall(" ".join([*paper.ids, paper.url, paper.doi])))
            or any(surname in words and str(paper.year) in words for words in untitled)
        )

    return frozenset(paper for paper in papers if not is_cited(paper))


def _reading(advice: Advice, closest: tuple[Paper, ...]) -> list[Paper]:
    sources = (paper for gap in advice.missing for paper in gap.discussed_in if paper.text.strip())
    return list(dict.fromkeys([*closest, *sources]))


def _has_title(letters: str, paper: Paper) -> bool:
    title = _letters(paper.title)
    if len(title) >= _SHORTEST_TITLE:
        return title in letters
    sign = _surname(paper) or str(paper.year)
    return bool(title) and any(
        sign in letters[max(found.start() - _ENTRY_LETTERS, 0) : found.end() + _ENTRY_LETTERS]
        for found in re.finditer(title, letters)
    )


def _entries(references: str) -> list[str]:
    entries = _NEW_ENTRY.split(references.strip())
    return entries if len(entries) > 1 else references.splitlines()


def _surname(paper: Paper) -> str:
    """The last long word of the first author's family name, from "Ada King", "King, Ada" or "King AA"."""
    words = re.findall(r"[^\W\d]{2,}", paper.authors[0].split(",")[0]) if paper.authors else []
    return plain(([word for word in words if not word.isupper()] or words or [""])[-1])


def _letters(text: str) -> str:
    """Without case, accents, spaces and punctuation, which differ between styles and break at line ends."""
    return re.sub(r"[\W_]", "", plain(text))
