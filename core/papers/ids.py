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
    holders = defaultdict(list)
    for position, record in enumerate(records):
        if record.ids:
            holders[record.id].append(position)
    taken = set(holders)
    renamed = {}
    for id_, positions in holders.items():
        if len(positions) == 1:
            continue
        groups = duplicate_groups([records[position] for position in positions])
        if len(groups) == 1:
            continue
        papers = [[positions[member] for member in group] for group in groups]
        papers.sort(key=lambda paper: min(repr(records[position]) for position in paper))
        one_file = len({files[position] for position in positions}) == 1
        if one_file:
            taken.remove(id_)
        copies: Counter[str] = Counter()
        for paper in papers:
            wanted = free = id_ if one_file else f"{min(files[position] for position in paper)}:{id_}"
            while free in taken:
                copies[wanted] += 1
                free = f"{wanted}#{copies[wanted] + 1}"
            taken.add(free)
            renamed.update(dict.fromkeys(paper, free))
    numbers = (number for number in map(str, count()) if number not in taken)
    return tuple(
        record
        if record.ids and position not in renamed
        else replace(record, ids=(renamed.get(position) or next(numbers),))
        for position, record in enumerate(records)
    )
