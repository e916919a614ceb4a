"""The ways papers come in: from files or from a search."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from ..net.consent import EXPLICIT, Consent
from ..progress import Progress, silent
from ..text.messages import counted
from .duplicates import merge_duplicates
from .paper import Paper
from .provenance import Provenance, SearchOptions
from .reading import Reading
lazy from .search import search

_FILES_NAMED = 3


@dataclass(frozen=True)
class Intake:
    """Papers without duplicates, and where they came from."""

    papers: tuple[Paper, ...]
    origin: Provenance

    @property
    def consent(self) -> Consent:
        return self.origin.consent(self.papers)

    def answered(self, look_ups_allowed: bool | None) -> Intake:
        """With the user's answer on live Wikipedia, which is then saved with the map."""
        return replace(self, origin=replace(self.origin, look_ups_allowed=look_ups_allowed))


def from_reading(reading: Reading, subject: str = "") -> Intake:
    names = [file.name for file in reading.files if file.records]
    more = f" and {counted(len(names) - _FILES_NAMED, 'other file')}" if len(names) > _FILES_NAMED else ""
    origin = Provenance(
        name=subject or PurePath(names[0]).stem,
        query=subject,
        source=", ".join(names[:_FILES_NAMED]) + more,
        report=reading.report,
        notes=reading.notes,
        records_found=len(reading.records),
        records_skipped=sum(len(file.skipped) for file in reading.files),
        records_merged=reading.duplicates,
    )
    return Intake(reading.papers, origin)


def from_search(
    query: str,
    options: SearchOptions,
    progress: Progress = silent,
    fresh: bool = False,
    consent: Consent = EXPLICIT,
) -> Intake:
    """`fresh` asks the service again, even where its reply is cached.

    A query that the user did not type comes with the consent of the texts that it was taken from.
    """

    consent.require("search")
    years = (options.first_year, options.last_year)
    found = search(
        query,
        options.service,
        options.limit,
        years,
        progress,
        fresh,
        sample=options.sample,
        books=options.books,
    )
    records = sum(len(paper.ids) for paper in found.papers)
    origin = Provenance(
        name=query,
        query=query,
        source=found.source,
        report=(f"{found.hits} for “{query}” in {found.source}.",),
        notes=found.notes,
        search=options,
        hits=found.total,
        records_found=records,
        records_merged=records - len(found.papers),
        sent=found.sent,
        sampling=found.sampling,
        recent_from=found.recent_from,
    )
    return Intake(found.papers, origin)


def new_papers(found: Sequence[Paper], known: Sequence[Paper]) -> list[Paper]:
    """Those of `found` that are not in `known` under any id, even if another service found them."""
    known_ids = {id for paper in known for id in paper.ids}
    for paper in merge_duplicates([*known, *found]):
        if not known_ids.isdisjoint(paper.ids):
            known_ids.update(paper.ids)
    return [paper for paper in found if known_ids.isdisjoint(paper.ids)]
