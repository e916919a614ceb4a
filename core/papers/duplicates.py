"""Finding and merging the records of one paper."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from .fields import header_meaning
from .paper import Paper
from .sameness import differ_despite_doi, differ_despite_title, family_names, letters, telling_words

_DISTINCTIVE_WORDS = 3
_MOST_COMPARED = 40
_FILLED_FROM_OTHERS = ("title", "abstract", "year", "authors", "venue", "doi", "url", "open_access_url")

_Facts = Iterator[tuple[int, Hashable]]
"""Positions in a list of papers, each with a fact that makes it one with any other that has the fact."""


def merge_duplicates(records: Iterable[Paper]) -> tuple[Paper, ...]:
    """One paper for each group of duplicates, where its first record stood."""
    records = tuple(records)
    return tuple(
        records[group[0]] if len(group) == 1 else _merged([records[position] for position in group])
        for group in duplicate_groups(records)
    )


def duplicate_groups(records: Sequence[Paper]) -> list[list[int]]:
    """The positions of each paper's records: those with one DOI, or one title and year, that do not conflict."""
    identities: list[Hashable] = list(range(len(records)))
    for holders in _positions(record.doi.lower() or position for position, record in enumerate(records)):
        for group in _without_conflicts(records, holders, differ_despite_doi):
            for position in group:
                identities[position] = group[0]
    for namesakes in _alike_by_title(records):
        for group in _without_conflicts(records, namesakes, differ_despite_title):
            identified = {identities[position] for position in group if records[position].doi}
            unidentified = [position for position in group if not records[position].doi]
            for position in unidentified:
                # Between two DOIs, a record without one could be either paper, so it joins neither.
                identities[position] = next(iter(identified)) if len(identified) == 1 else unidentified[0]
    return _positions(identities)


def _alike_by_title(records: Sequence[Paper]) -> Iterator[list[int]]:
    """Groups of records that have one title, and are joined by a chain of shared facts."""
    for candidates in _positions(letters(record.title) for record in records):
        if len(candidates) > 1:
            facts = _facts_under_one_title([records[one] for one in candidates])
            for members in _components(len(candidates), facts):
                yield [candidates[member] for member in members]


def _without_conflicts(
    records: Sequence[Paper], positions: list[int], differ: Callable[[Paper, Paper], bool]
) -> list[list[int]]:
    """Split a group so that no two records in a part differ. One that fits several parts joins none."""
    if len(positions) == 1:
        return [positions]
    contents = ((records[at].title, records[at].abstract, records[at].authors) for at in positions)
    versions = [[positions[member] for member in members] for members in _positions(contents)]
    if len(versions) > _MOST_COMPARED:  # A whole volume under one DOI: only its namesakes are compared.
        titled = _positions(letters(records[at].title) for at in positions)
        if len(titled) == 1:
            return versions
        groups = ([positions[member] for member in members] for members in titled)
        return [part for group in groups for part in _without_conflicts(records, group, differ)]
    parts: list[list[list[int]]] = []
    for version in sorted(versions, key=lambda version: _detail(records[version[0]]), reverse=True):
        record = records[version[0]]
        fitting = [part for part in parts if not any(differ(record, records[other[0]]) for other in part)]
        if len(fitting) == 1:
            fitting[0].append(version)
        else:
            parts.append([version])
    return [sorted(chain.from_iterable(part)) for part in parts]


def _detail(record: Paper) -> tuple[int, int, str, str, tuple[str, ...]]:
    """Orders records by how much they tell, and then by content, so that the input's order does not matter."""
    told = sum(map(bool, (record.title, record.abstract, record.authors)))
    return told, len(record.abstract), record.title, record.abstract, record.authors


def _positions(keys: Iterable[Hashable]) -> list[list[int]]:
    positions = defaultdict(list)
    for position, key in enumerate(keys):
        positions[key].append(position)
    return list(positions.values())


def _components(size: int, facts: _Facts) -> list[list[int]]:
    parents = list(range(size))

    def root(member: int) -> int:
        while parents[member] != member:
            parents[member] = parents[parents[member]]
            member = parents[member]
        return member

    first_with: dict[Hashable, int] = {}
    for member, fact in facts:
        parents[root(member)] = root(first_with.setdefault(fact, member))
    return _positions(map(root, range(size)))


def _facts_under_one_title(namesakes: list[Paper]) -> _Facts:
    """What shows two papers with one title to be the same. The less the title says, the more it takes."""
    words = min(len(telling_words(paper.title)) for paper in namesakes)
    distinctive = words >= _DISTINCTIVE_WORDS
    abstracts = [letters(paper.abstract) for paper in namesakes]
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
            yield from (
                (member, (year, "by", name)) for author in paper.authors[:1] for name in family_names(author)
            )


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
        work_type=min((record.work_type for record in records), key=_vagueness),
        columns=_merged_columns(records),
    )


def _vagueness(work_type: str) -> int:
    """Databases that know no better say "article", and a preprint gives way to its published form."""
    return {"review": 0, "article": 2, "preprint": 3, "": 4}.get(work_type, 1)


def _merged_columns(records: list[Paper]) -> tuple[tuple[str, str], ...]:
    """Every record's columns. Where the user's own cells differ, such as two verdicts, all are kept."""
    cells: dict[str, dict[str, None]] = {}
    for header, cell in chain.from_iterable(record.columns for record in records):
        values = cells.setdefault(header, {})
        is_field = (header_meaning(header) or (0, "note"))[1] not in ("note", "id")
        if cell.strip() and not (values and is_field):
            values[cell] = None
    return tuple((header, "; ".join(values)) for header, values in cells.items())


def _fullness(record: Paper) -> tuple[int, int, str]:
    # Ties go by content and not by id, since ids may be positions in the input.
    filled = sum(bool(getattr(record, name)) for name in _FILLED_FROM_OTHERS)
    return len(record.abstract), filled, repr(replace(record, ids=()))
