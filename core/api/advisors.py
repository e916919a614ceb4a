"""From papers to the advisor that finds their missing topics."""

from collections.abc import Sequence

from ..errors import TopicScopeError
from ..missing.advisor import COLLECTION, DEFAULT_METHOD, WIKIPEDIA, Advisor, needs_map
from ..missing.concepts import Collection, LinkedPapers
from ..missing.wikipedia_background import wikipedia_around
from ..papers.paper import Paper
from ..pipeline import build_map, link_papers
from ..progress import Progress, silent
from ..summary.topic_map import TopicMap
from ..wikipedia.provider import Provider


def make_advisor(
    papers: TopicMap | Sequence[Paper],
    provider: Provider | None,
    query: str = "",
    background: str | TopicMap | Sequence[Paper] = COLLECTION,
    method: str = DEFAULT_METHOD,
    progress: Progress = silent,
) -> Advisor:
    """Link or map whatever is not a map yet, and hold the papers against the background."""

    def collection(given: TopicMap | Sequence[Paper], query: str = "") -> Collection:
        if isinstance(given, TopicMap):
            return given
        if needs_map(given):
            return build_map(given, provider, query, size=1, progress=progress)
        return LinkedPapers(tuple(given), link_papers(given, provider, query, progress), query)

    if isinstance(background, str) and background not in (COLLECTION, WIKIPEDIA):
        raise TopicScopeError(
            f"{background!r} is no background. Give {COLLECTION!r}, {WIKIPEDIA!r} or papers."
        )
    own = collection(papers, query)
    if isinstance(background, str):
        other = wikipedia_around(own, provider, progress) if background == WIKIPEDIA else own
    else:
        other = collection(background)
    progress("Comparing with the background", 0.97)
    return Advisor(own, other, method, provider)
