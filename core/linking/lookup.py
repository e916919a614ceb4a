"""What to ask a provider of Wikipedia about a collection."""

from collections.abc import Sequence

from ..papers.paper import Paper
from ..progress import Progress, silent
from ..text.tokens import Tokens
from ..wikipedia.provider import Encyclopedia, Provider

LOOKING_UP = "Looking up the topics in Wikipedia"


def planned_requests(paper_count: int) -> int:
    return 10 * (1 + (paper_count > 250) + (paper_count > 1000))


def look_up(
    provider: Provider, papers: Sequence[Paper], tokens: Tokens, query: str = "", progress: Progress = silent
) -> Encyclopedia:
    """An encyclopedia that knows what is needed to link these papers and build their graph."""
    provider.admit(paper.text for paper in papers)
    return consult(provider, tokens, query, progress)


def consult(provider: Provider, tokens: Tokens, query: str, progress: Progress) -> Encyclopedia:
    return provider.consult(tokens, query, progress)
