"""Wikipedia through its API, with nothing to download first."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count

from ...net.consent import Consent
from ...progress import Progress, silent
from ...text.tokens import Tokens
from ..tables import Tables
from .api import Api
from .neighbourhood import REQUESTS as NEIGHBOURHOOD_REQUESTS
from .neighbourhood import neighbourhood
from .survey import REQUESTS, effort, survey


class LiveWikipedia:
    """A `Provider` for the texts of one consent."""

    name = "live Wikipedia"

    def __init__(self, consent: Consent) -> None:
        self._api = Api(consent)

    def admit(self, texts: Iterable[str]) -> None:
        self._api.consent.require("wikipedia", texts)

    def consult(self, tokens: Tokens, query: str = "", progress: Progress = silent) -> Tables:
        expected = REQUESTS * effort(len(tokens.texts))
        return survey(
            self._reporting_api("Looking up the topics in Wikipedia", expected, progress), tokens, query
        )

    def neighbourhood(self, titles: Sequence[str], progress: Progress = silent) -> dict[str, list[str]]:
        return neighbourhood(
            self._reporting_api("Reading related Wikipedia articles", NEIGHBOURHOOD_REQUESTS, progress),
            titles,
        )

    def define(self, titles: Sequence[str]) -> list[str]:
        definitions = self._api.definitions(titles)
        return [definitions.get(title, "") for title in titles]

    def _reporting_api(self, stage: str, expected_requests: int, progress: Progress) -> Api:
        done = count(1)
        progress(stage, 0)
        return replace(
            self._api,
            progress=progress,
            on_batch=lambda: progress(stage, min(next(done) / expected_requests, 1)),
        )
