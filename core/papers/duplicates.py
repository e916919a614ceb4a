"""Finding and merging the records of one paper."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace

from .paper import Paper

# Words that say what kind of piece it is, and nothing of which piece.
_GENERIC_WORDS = frozenset(
    """a about abstract abstracts acknowledgment acknowledgments acknowledgement an and annual announcement
    article author authors available back board book books brief call chair chairs chapter chief co comment
    commentary comments committee committees conclusion conclusions conference contents correction
    correspondence corrigendum cover discussion editor editorial editors erratum for foreword from front
    general guest highlights in index information introduction invited issue keynote letter letters list
    matter meeting message news no not note notes notice of on organizing our page paper papers poster
    preface president proceedings program re readers reply report research response retraction review
    reviewers reviews s section session special summary table talk the this title to untitled view welcome
    workshop""".split()  # noqa: SIM905
)
_DISTINCTIVE_WORDS = 3
_ASCII_PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum() and chr(code) not in "+#")
_NOT_LETTERS = re.compile(r"[^\w+#]+|_")
_WORD = re.compile(r"[\u3040-\u9fff]{1,3}|[^\W_]+")
_FILLED_FROM_OTHERS = ("title", "abstract", "year", "authors", "venue", "doi", "url", "open_access_url")

_Evidence = Iterator[tuple[int, Hashable]]
"""Positions in a list of papers, each with a fact that makes it one with any other that has the fact."""


def merge_duplicates(records: Iterable[Paper]) -> tuple[Paper, ...]:
    """One paper for each group of duplicates, where its first record stood."""
    records = tuple(records)
    return tuple(
        records[group[0]] if len(group) == 1 else _merged([records[position] for position in group])
        for group in duplicate_groups(records)
    )


def duplicate_groups(records: Sequence[Paper]) -> list[list[int]]:
    """The positions of each paper's records: those with one DOI, or with one title and year."""
    identities: list[Hashable] = list(range(len(records)))
    with_doi = [record.doi.lower() or position for position, record in enumerate(records)]
    for group in _confirmed(records, with_doi, _evidence_under_one_doi):
        for position in group:
            identities[position] = group[0]
    for group in _confirmed(
        records, [_letters(record.title) for record in records], _evidence_under_one_title
    ):
        identified = {identities[position] for position in group if records[position].doi}
        unidentified = [position for position in group if not records[position].doi]
        for position in unidentified:
            # Between two DOIs, a record without one could be either paper, so it joins neither.
            identities[position] = next(iter(identified)) if len(identified) == 1 else unidentified[0]
    return _positions(identities)


def _confirmed(
    records: Sequence[Paper], keys: Iterable[Hashable], evidence: Callable[[list[Paper]], _Evidence]
) -> Iterator[list[int]]:
    """Groups of records that have one key, and are joined by a chain of shared evidence."""
    for candidates in _positions(keys):
        if len(candidates) > 1:
            for members in _components(len(candidates), evidence([records[one] for one in candidates])):
                yield [candidates[member] for member in members]


def _positions(keys: Iterable[Hashable]) -> list[list[int]]:
    positions = defaultdict(list)
    for position, key in enumerate(keys):
        positions[key].append(position)
    return list(positions.values())


def _components(size: int, evidence: _Evidence) -> list[list[int]]:
    parents = list(range(size))

    def root(member: int) -> int:
        while parents[member] != member:
            parents[member] = parents[parents[member]]
            member = parents[member]
        return member

    first_with: dict[Hashable, int] = {}
    for member, fact in evidence:
        parents[root(member)] = root(first_with.setdefault(fact, member))
    return _positions(map(root, range(size)))


def _evidence_under_one_doi(papers: list[Paper]) -> _Evidence:
    """A DOI is proof, unless first authors differ: all the abstracts of a meeting may share one."""
    names = [_first_author(paper) for paper in papers if paper.authors]
    one_author = not names or bool(frozenset.intersection(*names))
    for member, paper in enumerate(papers):
        yield member, one_author or _letters(paper.title)
        if paper.abstract:
            yield member, _letters(paper.abstract)


def _evidence_under_one_title(namesakes: list[Paper]) -> _Evidence:
    """What shows two papers with one title to be the same. The less the title says, the more it takes."""
    words = min(len(set(_WORD.findall(paper.title.lower())) - _GENERIC_WORDS) for paper in namesakes)
    distinctive = words >= _DISTINCTIVE_WORDS
    abstracts = [_letters(paper.abstract) for paper in namesakes]
    years = {paper.year for paper in namesakes} - {None}
    only_year = years.pop() if len(years) == 1 else None
    one_abstract = len(set(abstracts) - {b""}) <= 1
    for member, (paper, abstract) in enumerate(zip(namesakes, abstracts, strict=True)):
        year = paper.year or (only_year if one_abstract else None)
        yield member, (paper.ids, paper.year, abstract, paper.topics)
        if distinctive and (year or one_abstract):
            yield member, year
        if abstract:
            yield member, (year, abstract)
        if words and year and one_abstract:
            yield from ((member, (year, "by", name)) for name in _first_author(paper))


def _first_author(paper: Paper) -> frozenset[bytes]:
    """The words that may be the first author's family name, however the name is written."""
    words = _WORD.findall(paper.authors[0].partition(",")[0]) if paper.authors else []
    return frozenset(map(_letters, [word for word in words if not word.isupper()] or words))


def _letters(text: str) -> bytes:
    """The text without case, accents, spaces or punctuation."""
    if not text.isascii():
        text = _NOT_LETTERS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return text.encode(errors="ignore").lower().translate(None, _ASCII_PUNCTUATION)


def _merged(records: list[Paper]) -> Paper:
    """The fullest record, with its gaps filled from the others."""
    records = sorted(records, key=_fullness, reverse=True)
    filled = {
        name: next(filter(None, (getattr(record, name) for record in records)), getattr(records[0], name))
        for name in _FILLED_FROM_OTHERS
    }
    linked = [record.topics for record in records if record.topics is not None]
    return replace(
        records[0],
        **filled,
        ids=tuple(sorted({id_ for record in records for id_ in record.ids}, key=lambda id_: (len(id_), id_))),
        citations=max((record.citations for record in records if record.citations is not None), default=None),
        retracted=any(record.retracted for record in records),
        topics=tuple(dict.fromkeys(topic for topics in linked for topic in topics)) if linked else None,
    )


def _fullness(record: Paper) -> tuple[int, int, str]:
    # Ties go by content and not by id, since ids may be positions in the input.
    filled = sum(bool(getattr(record, name)) for name in _FILLED_FROM_OTHERS)
    return len(record.abstract), filled, repr(replace(record, ids=()))
