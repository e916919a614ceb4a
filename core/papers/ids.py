"""Ids that each name one paper, whichever files the records came from."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from .duplicates import duplicate_groups
from .paper import Paper


def with_distinct_ids(records: Sequence[Paper], files: Sequence[str]) -> tuple[Paper, ...]:
    """Number the records without an id from 0, and tell apart different papers that share an id.

    `files` has the name of each record's file. A shared id "7" becomes "a.jsonl:7" and "b.jsonl:7",
    or within one file "7" and "7#2".
    """
    taken = {record.id for record in records if record.ids}
    numbers = (number for number in map(str, count()) if number not in taken)
    named = [record if record.ids else replace(record, ids=(next(numbers),)) for record in records]
    taken = {record.id for record in named}
    if len(taken) == len(named):
        return tuple(named)
    copies: Counter[str] = Counter()
    for id_, papers in sorted(_shared_ids(named).items()):
        one_file = len({files[position] for paper in papers for position in paper}) == 1
        for paper in papers[1:] if one_file else papers:
            wanted = free = id_ if one_file else f"{min(files[position] for position in paper)}:{id_}"
            while free in taken:
                copies[wanted] += 1
                free = f"{wanted}#{copies[wanted] + 1}"
            taken.add(free)
            for position in paper:
                named[position] = replace(named[position], ids=(free,))
    return tuple(named)


def _shared_ids(records: Sequence[Paper]) -> dict[str, list[list[int]]]:
    """For each id that several papers have, the positions of each paper's records, in order of content."""
    holders: dict[str, dict[int, list[int]]] = defaultdict(dict)
    for paper, positions in enumerate(duplicate_groups(records)):
        for position in positions:
            holders[records[position].id].setdefault(paper, []).append(position)
    return {
        id_: sorted(papers.values(), key=lambda paper: min(repr(records[position]) for position in paper))
        for id_, papers in holders.items()
        if len(papers) > 1
    }
