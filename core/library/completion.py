"""A map at once from the papers alone, completed when live Wikipedia has answered.

The library holds all that is needed to go on: a map that awaits Wikipedia says so in its provenance, and
Wikipedia's replies are cached. Work that was refused, or ended with its process, can start again at any time.
"""

import logging
import math
import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..analysis.carry import carry
from ..analysis.edit import Edit
from ..analysis.marks import NO_MARKS
from ..errors import TopicScopeError
from ..files import home
from ..graph.find_topic import find_topic
from ..linking.lookup import LOOKING_UP, planned_requests
from ..papers.intake import Intake
from ..papers.provenance import LIVE_WIKIPEDIA
from ..pipeline import build_map
from ..progress import Progress, silent
from ..summary.topic_map import TopicMap
from ..wikipedia.choice import provider_for
from ..wikipedia.provider import Provider
from .collections import (
    find_collection,
    replace_map,
    save_collection,
    save_successor,
    set_provenance,
    stored_map,
)
lazy from ..wikipedia.wikimedia import seconds_for

_BUILDING_SECONDS_PER_PAPER = 0.001


def save_first_map(
    intake: Intake, provider: Provider | None, progress: Progress = silent, predecessor: str = ""
) -> str:
    """Save the best map that needs no waiting, and return its id. It may await live Wikipedia.

    It inherits the edits and marks of the collection `predecessor`, which stays.
    """
    topic_map = None
    if provider and provider.name == LIVE_WIKIPEDIA:
        provider.admit(paper.text for paper in intake.papers)
        origin = replace(intake.origin, awaits_wikipedia=True, look_ups_allowed=True)
        with suppress(TopicScopeError):  # a few short texts may have no topics of their own
            topic_map = _build(replace(intake, origin=origin), None, progress)
    topic_map = topic_map or _build(intake, provider, progress)
    progress("Saving to the library", 0.98)
    return save_successor(predecessor, topic_map) if predecessor else save_collection(topic_map)


def complete(id: str, progress: Progress = silent, provider: Provider | None = None) -> None:
    """Replace a map that awaits Wikipedia, keeping its edits. After a failure it is as it was."""
    origin = find_collection(id).provenance
    if not origin.awaits_wikipedia:
        return
    first = stored_map(id)
    intake = Intake(first.papers, replace(origin, awaits_wikipedia=False))
    provider = provider or provider_for(intake.consent)
    if provider is None:
        raise TopicScopeError("Wikipedia is switched off in Settings.")
    built = _with_former_titles(_build(intake, provider, progress), first)
    progress("Saving to the library", 0.98)
    if find_collection(id).provenance.awaits_wikipedia:
        # The date is that of the search.
        replace_map(id, replace(built, provenance=replace(built.provenance, date=origin.date)))


def _with_former_titles(new: TopicMap, old: TopicMap) -> TopicMap:
    """Let the topics answer to their titles in the first map, which an open tab has in its address."""
    pins = [Edit("pin", old.graph.topics[topic].title) for topic in old.summary.sequence]
    topics = list(new.graph.topics)
    for before, after in zip(pins, carry(pins, NO_MARKS, old, new)[0], strict=True):
        if (
            find_topic(new.graph, before.topic) is None
            and (at := find_topic(new.graph, after.topic)) is not None
        ):
            topics[at] = replace(topics[at], merged=(*topics[at].merged, before.topic))
    return replace(new, graph=replace(new.graph, topics=tuple(topics)))


class _Cancelled(Exception):
    """Ends a background job at its next report of progress."""


class Completion:
    """`complete` running in a thread, which every tab can watch."""

    def __init__(self, id: str) -> None:
        self.id = id
        self.paper_count = find_collection(id).paper_count
        self.done = 0.0  # the share of Wikipedia's replies that have come
        self.error = ""
        self.is_cancelled = False
        self.thread = threading.Thread(target=self._run, daemon=True)

    @property
    def seconds_left(self) -> float:
        requests = math.ceil((1 - self.done) * planned_requests(self.paper_count))
        return seconds_for(requests) + self.paper_count * _BUILDING_SECONDS_PER_PAPER

    def _run(self) -> None:
        try:
            complete(self.id, self._report)
        except _Cancelled:
            pass
        except TopicScopeError as error:
            self.error = str(error)
        except Exception as error:
            logging.getLogger(__name__).exception("Completing a map failed")
            self.error = f"TopicScope met a fault of its own ({error!r})."

    def _report(self, stage: str, done: float | None) -> None:
        if self.is_cancelled:
            raise _Cancelled
        if stage == LOOKING_UP and done is not None:
            self.done = done


_completions: dict[tuple[Path, str], Completion] = {}
_lock = threading.Lock()


def complete_in_background(id: str, again: bool = False) -> Completion:
    """The job that completes a collection, started unless this process has one already.

    A failed job stays, with its error, until `again` replaces it. That also puts a new contact to use.
    """
    with _lock:
        job = _completions.get((home(), id))
        if job and not again and (job.thread.is_alive() or job.error):
            return job
        if job:
            job.is_cancelled = True
        job = _completions[home(), id] = Completion(id)
        job.thread.start()
        return job


def stop_waiting(id: str) -> None:
    """Keep the map from the papers alone, and send nothing more. `resume_waiting` undoes this."""
    with _lock:
        set_provenance(id, awaits_wikipedia=False)
        if job := _completions.pop((home(), id), None):
            job.is_cancelled = True


def resume_waiting(id: str) -> None:
    set_provenance(id, awaits_wikipedia=True)


def _build(intake: Intake, provider: Provider | None, progress: Progress) -> TopicMap:
    return build_map(intake.papers, provider, intake.origin.query, origin=intake.origin, progress=progress)
