"""Mapping an upload in a thread, since touching any widget ends the page's own run and starts another."""

import threading

from topicscope.core.errors import TopicScopeError
from topicscope.core.library.completion import save_first_map
from topicscope.core.papers.intake import Intake
from topicscope.core.progress import Progress
from topicscope.core.wikipedia.provider import Provider

_SECONDS_BETWEEN_REPORTS = 0.1


class UploadJob:
    def __init__(self, intake: Intake, provider: Provider | None) -> None:
        self._stage: tuple[str, float | None] = ("Starting", 0)
        self._outcome: str | Exception = ""
        self._is_stopped = False
        self._thread = threading.Thread(target=self._run, args=(intake, provider), daemon=True)
        self._thread.start()

    def follow(self, progress: Progress) -> str:
        """Report progress until the map is saved, and return its id or raise what went wrong."""
        while self._thread.is_alive():
            progress(*self._stage)
            self._thread.join(_SECONDS_BETWEEN_REPORTS)
        if isinstance(self._outcome, Exception):
            raise self._outcome
        return self._outcome

    def stop(self) -> None:
        """End the work when its next stage starts."""
        self._is_stopped = True

    def _run(self, intake: Intake, provider: Provider | None) -> None:
        try:
            self._outcome = save_first_map(intake, provider, self._report)
        except Exception as error:  # It is raised again in the page's thread.
            self._outcome = error

    def _report(self, stage: str, done: float | None) -> None:
        if self._is_stopped:
            raise TopicScopeError("The mapping was stopped.")
        self._stage = stage, done
