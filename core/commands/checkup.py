"""One small, uncached question to each service, to see whether it answers as TopicScope expects."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from ..errors import TopicScopeError
from ..net.consent import EXPLICIT
from ..net.errors import ServiceError
from ..papers.search import SOURCES, search
from ..wikipedia.download import list_dump
from ..wikipedia.live.api import Api

_SUBJECT = "Machine learning"


@dataclass(frozen=True)
class Finding:
    service: str
    works: bool
    detail: str


def check_services() -> Iterator[Finding]:
    checks: dict[str, Callable[[], str]] = {
        **{source.label: partial(_check_search, name) for name, source in SOURCES.items()},
        "Wikipedia": _check_wikipedia,
        "Wikipedia dumps": lambda: f"The newest dump is {list_dump('enwiki')[0].name}.",
    }
    for service, check in checks.items():
        try:
            yield Finding(service, True, check())
        except TopicScopeError as error:
            yield Finding(service, False, str(error))


def _check_search(source: str) -> str:
    result = search(_SUBJECT, source, limit=5, fresh=True, sample="best")
    if not any(paper.title and paper.abstract for paper in result.papers):
        raise ServiceError(
            f"{result.source} sent papers without titles or abstracts, so its format may have changed."
        )
    return f"{result.source} sent {result.hits} for “{_SUBJECT}”."


def _check_wikipedia() -> str:
    api = Api(EXPLICIT, fresh=True)
    page = api.pages([_SUBJECT])[_SUBJECT]
    if not (page and page.categories and api.texts([page.title])[page.title]):
        raise ServiceError(
            f"Wikipedia answers, but without the text and categories of “{_SUBJECT}”. Check its address."
        )
    return f"Wikipedia sent the text and categories of “{page.title}”."
