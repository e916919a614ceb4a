"""Wikipedia through its API, with nothing to download first."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ...net.consent import Consent
from ...progress import Progress, silent
from .api import Api
from .excerpt import Excerpt

_NEIGHBOURHOOD_REQUESTS = 10


class LiveWikipedia:
    """A `Provider` for the texts of one consent."""

    name = "live Wikipedia"

    def __init__(self, consent: Consent) -> None:
        self._api = Api(consent)

    def admit(self, texts: Iterable[str]) -> None:
        self._api.consent.require("wikipedia", texts)

    def facts(self, progress: Progress = silent) -> Excerpt:
        return Excerpt(replace(self._api, progress=progress))

    def neighbourhood(self, titles: Sequence[str], progress: Progress = silent) -> dict[str, list[str]]:
        """Only links in the prose count. The API's own lists are swamped by those of navigation boxes."""
        excerpt = self.facts(progress)
        excerpt.plan("Reading related Wikipedia articles", _NEIGHBOURHOOD_REQUESTS)
        excerpt.look_up(titles, 2)
        excerpt.read(excerpt.articles(titles), 3)
        excerpt.look_up(excerpt.most_linked(), 2)
        excerpt.read(excerpt.articles(excerpt.most_linked()), 2)
        excerpt.look_up(excerpt.most_linked(), 1)
        links = {title: excerpt.targets(title) for title in excerpt.prose}
        return {title: targets for title, targets in links.items() if targets}

    def define(self, titles: Sequence[str], progress: Progress | None = None) -> list[str]:
        api = replace(self._api, progress=progress or silent, may_wait=progress is not None)
        definitions = api.definitions(titles)
        return [definitions[title] for title in titles]
