"""Counting what each phrase links to, and how often it stands in the text."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ..progress import Progress
from ..text.tokens import Keys
from .array_store import ArrayStore, Partitions, partition_count
from .digest import records
from .encyclopedia import LINK, TITLE
from .key_table import LAST_KEY, KeyTable, distinct, key_table
from .page_ids import PageIds
from .parallel import in_threads
from .phrase_matching import IS_PHRASE, IS_PREFIX, match, match_acronyms

_SENSE_ROW = np.dtype([("phrase", "u8"), ("article", "i4"), ("reason", "u1")])
_TEXT_COLUMNS = ("vocabulary", "words", "word_counts", "joined_bits", "acronym_bits")


class SenseCounter:
    """Gathers anchors in any order, and writes the tables of phrases and senses."""

    def __init__(self, scratch: ArrayStore) -> None:
        self._count = partition_count(scratch.size("anchors"))
        self._rows = Partitions(scratch, "sense-rows", self._count, _SENSE_ROW)
        self._prefixes = Partitions(scratch, "prefixes", self._count, np.dtype(np.uint64))
        for prefixes in scratch.drain("prefixes"):
            self._prefixes.add(prefixes, self._place(prefixes))

    def add(self, anchors: NDArray[np.void], articles: NDArray[np.int32]) -> None:
        """Links to missing articles are kept, since they count towards a phrase's link probability."""
        rows = records(_SENSE_ROW, anchors["phrase"], articles, anchors["reason"])
        rows = rows.compress(rows["phrase"] != 0)
        self._rows.add(rows, self._place(rows["phrase"]))

    def write(self, out: ArrayStore, progress: Progress) -> None:
        out.append("sense_starts", np.zeros(1, np.uint32))
        for number, parts in enumerate(zip(self._rows.drain(), self._prefixes.drain(), strict=True)):
            progress("Counting anchors", number / self._count)
            _write_range(*parts, out)
        out.append("phrase_keys", LAST_KEY)
        out.append("phrase_roles", np.zeros(1, np.uint8))
        out.append("linked", np.zeros(1, np.uint32))

    def _place(self, keys: Keys) -> NDArray[np.int64]:
        return (keys >> 32).astype(np.int64) * self._count >> 32


def count_occurrences(scratch: ArrayStore, out: ArrayStore, page_ids: PageIds, progress: Progress) -> int:
    """Write in how many articles each phrase stands, and return how many articles have text."""
    table, roles = key_table(out.whole("phrase_keys")), out.whole("phrase_roles")
    out.append("phrase_buckets", table.buckets)
    seen, articles = np.zeros(len(roles), np.uint32), 0
    batches: Iterator[tuple] = zip(page_ids.batch_starts, *map(scratch.drain, _TEXT_COLUMNS), strict=True)
    counted = in_threads(
        lambda batch: _phrases_seen(table, roles, page_ids.row_counts[batch[0] :], *batch[1:]), batches
    )
    for number, (phrases, counts, texts) in enumerate(counted):
        progress("Counting phrases in the text", number / len(page_ids.batch_starts))
        seen[phrases] += counts
        articles += texts
    out.append("seen", np.maximum(seen, out.whole("linked"), out=seen))
    return articles


def _write_range(rows: NDArray[np.void], prefixes: Keys, out: ArrayStore) -> None:
    phrases, phrase = np.unique(rows["phrase"], return_inverse=True)
    is_link, leads = rows["reason"] == LINK, rows["article"] >= 0
    linked = np.bincount(phrase[is_link], minlength=len(phrases))
    senses, sense = np.unique(phrase[leads] << 32 | rows["article"][leads], return_inverse=True)
    links = np.bincount(sense[is_link[leads]], minlength=len(senses))
    reasons = np.zeros(len(senses), np.uint8)
    np.bitwise_or.at(reasons, sense, rows["reason"][leads])
    sense_counts = np.bincount(senses >> 32, minlength=len(phrases))
    order = np.argsort((senses >> 32 << 32) - 2 * links - (reasons & TITLE != 0), kind="stable")

    meant, prefixes = sense_counts > 0, distinct(prefixes)
    keys = distinct(np.concatenate([phrases[meant], prefixes]))
    entry = np.searchsorted(keys, phrases[meant])
    roles, entry_linked, entry_senses = (np.zeros(len(keys), dtype) for dtype in ("u1", "u4", "u4"))
    roles[entry], entry_linked[entry], entry_senses[entry] = IS_PHRASE, linked[meant], sense_counts[meant]
    roles[np.searchsorted(keys, prefixes)] |= IS_PREFIX
    out.append("phrase_keys", keys)
    out.append("phrase_roles", roles)
    out.append("linked", entry_linked)
    out.append("sense_starts", (out.size("sense_article") + np.cumsum(entry_senses)).astype(np.uint32))
    out.append("sense_article", senses[order].astype(np.int32))
    out.append("sense_links", links[order].astype(np.uint32))
    out.append("sense_reasons", reasons[order])


def _phrases_seen(
    table: KeyTable,
    roles: NDArray[np.uint8],
    page_counts: NDArray[np.bool_],
    vocabulary: Keys,
    words: NDArray[np.unsignedinteger],
    word_counts: NDArray[np.int32],
    *bits: NDArray[np.uint8],
) -> tuple[NDArray[np.int64], NDArray[np.uint32], int]:
    """The phrases of one batch, in how many of its articles each stands, and how many have text."""
    keys, page = vocabulary.take(words), np.repeat(np.arange(len(word_counts)), word_counts)
    joined, is_acronym = (np.unpackbits(packed, count=len(words)).view(bool) for packed in bits)
    entries = table.find(vocabulary).take(words)
    found = match(table, roles, keys, joined, entries), match_acronyms(table, roles, keys, is_acronym)
    pairs = distinct(np.concatenate([matches.phrase << 32 | page[matches.first] for matches in found]))
    phrases, counts = np.unique(pairs[page_counts[pairs & 0xFFFFFFFF]] >> 32, return_counts=True)
    return phrases, counts.astype(np.uint32), int(page_counts[np.flatnonzero(word_counts)].sum())
