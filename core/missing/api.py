"""Missing topics in one call."""

from collections.abc import Sequence

from ..errors import TopicScopeError
from ..papers.paper import Paper
from ..progress import Progress, silent
from ..summary.topic_map import TopicMap
from ..wikipedia.provider import Provider
from .advice import Advice
from .advisor import Advisor
from .field import Field, link_field, saved_field, wikipedia_around
from .methods import DEFAULT_METHOD

COLLECTION, WIKIPEDIA = "collection", "wikipedia"
BackgroundChoice = str | TopicMap | Sequence[Paper]


def find_missing(
    papers: Sequence[Paper],
    provider: Provider | None,
    query: str = "",
    *,
    background: BackgroundChoice = COLLECTION,
    top: int = 10,
    method: str = DEFAULT_METHOD,
    progress: Progress = silent,
) -> list[Advice]:
    """The topics that each paper lacks against "collection", "wikipedia", a map or other papers."""
    field = link_field(papers, provider, query, progress)
    return make_advisor(field, background, method, progress).advise(top)


def make_advisor(
    field: Field, background: BackgroundChoice, method: str = DEFAULT_METHOD, progress: Progress = silent
) -> Advisor:
    if background == COLLECTION:
        other = None
    elif background == WIKIPEDIA:
        other = wikipedia_around(field, field.provider, progress)
    elif isinstance(background, str):
        raise TopicScopeError(
            f"{background!r} is no background. Give {COLLECTION!r}, {WIKIPEDIA!r} or papers."
        )
    elif isinstance(background, TopicMap):
        other = saved_field(background)
    else:
        other = link_field(background, field.provider, progress=progress)
    progress("Comparing with the background", 0.8)
    return Advisor(field, other, method)
