"""Wikipedia through its API, with nothing to download first."""

from collections.abc import Sequence
from itertools import count

from ...progress import Progress, silent
from ...text.tokens import Tokens
from ..tables import Tables
from .api import Api
from .neighbourhood import REQUESTS as NEIGHBOURHOOD_REQUESTS
from .neighbourhood import neighbourhood
from .survey import REQUESTS, effort, survey


class LiveWikipedia:
    """A `Provider`. It keeps nothing itself: what it has fetched is in the disk cache."""

    name = "live Wikipedia"

    def consult(self, tokens: Tokens, query: str = "", progress: Progress = silent) -> Tables:
        expected = REQUESTS * effort(len(tokens.texts))
        return survey(_reporting_api("Looking up the topics in Wikipedia", expected, progress), tokens, query)

    def neighbourhood(self, titles: Sequence[str], progress: Progress = silent) -> dict[str, list[str]]:
        return neighbourhood(
            _reporting_api("Reading related Wikipedia articles", NEIGHBOURHOOD_REQUESTS, progress), titles
        )

    def define(self, titles: Sequence[str]) -> list[str]:
        definitions = Api().definitions(titles)
        return [definitions.get(title, "") for title in titles]


def _reporting_api(stage: str, expected_requests: int, progress: Progress) -> Api:
    done = count(1)
    progress(stage, 0)
    return Api(progress, lambda: progress(stage, min(next(done) / expected_requests, 1)))
