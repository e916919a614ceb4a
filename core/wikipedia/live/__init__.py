"""Wikipedia through its API, with nothing to download first."""

from collections.abc import Sequence
from itertools import count

from ...progress import Progress, silent
from ...text.tokens import Tokens
from ..definitions import first_sentence
from ..tables import Tables
from ..wikitext import parse
from .api import Api
from .neighbourhood import REQUESTS, neighbourhood
from .survey import effort, survey

_USUAL_REQUESTS = 45


class LiveWikipedia:
    """A `Provider`. It keeps nothing itself: what it has fetched is in the disk cache."""

    name = "live Wikipedia"

    def consult(self, tokens: Tokens, query: str = "", progress: Progress = silent) -> Tables:
        expected = _USUAL_REQUESTS * effort(len(tokens.texts))
        return survey(_reporting_api("Looking up the topics in Wikipedia", expected, progress), tokens, query)

    def neighbourhood(self, titles: Sequence[str], progress: Progress = silent) -> dict[str, list[str]]:
        return neighbourhood(_reporting_api("Reading related Wikipedia articles", REQUESTS, progress), titles)

    def define(self, titles: Sequence[str]) -> list[str]:
        leads = Api().leads(titles)
        return [first_sentence(parse(leads[title]).text) for title in titles]


def _reporting_api(stage: str, expected_requests: int, progress: Progress) -> Api:
    done = count(1)
    progress(stage, 0)
    return Api(progress, lambda: progress(stage, min(next(done) / expected_requests, 1)))
