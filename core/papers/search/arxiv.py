"""arXiv: preprints in physics, mathematics and computing."""

import re
from functools import partial
from xml.etree import ElementTree

from ...net.errors import Refused
from ...net.service import Service
from ...settings import address
from ..clean import plain_abstract, plain_text
from ..paper import Paper
from ..provenance import SearchOptions
from ..work_types import work_type
from .query import Query, in_field
from .source import Params, ResultPage, Source

_WITHDRAWN = re.compile(
    r"\b(paper|article|manuscript|submission) (has been|is|was) (withdrawn|retracted)|^withdrawn", re.I
)


def _service() -> Service:
    url = address("TOPICSCOPE_ARXIV_URL")
    return Service(
        "arXiv", url, 3, accept="application/atom+xml", throttle_pauses=(3, 4, 6), explain=_explain
    )


def _explain(status: int, body: bytes) -> str:
    return _text(ElementTree.fromstring(body), "entry/{*}summary")


def _phrasings(query: Query, options: SearchOptions) -> list[Params]:
    words = query.render(partial(in_field, "all"), not_="ANDNOT")
    if options.first_year or options.last_year:
        first, last = options.first_year or 1900, options.last_year or 2999
        words = f"({words}) AND submittedDate:[{first}01010000 TO {last}12312359]"
    return [{"search_query": words}]


def _paging(cursor: str | None, size: int) -> Params:
    return {"start": cursor or 0, "max_results": size, "sortBy": "relevance", "sortOrder": "descending"}


def _read_page(body: bytes) -> ResultPage:
    feed = ElementTree.fromstring(body)
    if "arxiv.org/api/errors" in _text(feed, "entry/{*}id"):
        raise Refused(f"arXiv refused the request: {_explain(200, body)}.")
    papers = tuple(map(_paper, feed.iterfind("{*}entry")))
    total = int(_text(feed, "totalResults"))
    following = int(_text(feed, "startIndex")) + len(papers)  # pages can be short
    return ResultPage(papers, total, str(following) if following < total else None)


def _paper(entry: ElementTree.Element) -> Paper:
    number = re.sub(r"^.*/abs/|v\d+$", "", _text(entry, "id"))
    published = _text(entry, "published")
    title, abstract = plain_text(_text(entry, "title")), plain_abstract(_text(entry, "summary"))
    return Paper(
        ids=(f"arXiv:{number}",),
        title=title,
        abstract=abstract,
        year=int(published[:4]) if published else None,
        authors=tuple(_text(author, "name") for author in entry.iterfind("{*}author")),
        venue=_text(entry, "journal_ref") or "arXiv",
        doi=_text(entry, "doi").partition(" ")[0],
        url=f"https://arxiv.org/abs/{number}",
        open_access_url=f"https://arxiv.org/pdf/{number}",
        retracted=any(_WITHDRAWN.search(_text(entry, name)) for name in ("comment", "summary")),
        work_type=work_type("preprint", title, abstract),
    )


def _text(element: ElementTree.Element, name: str) -> str:
    return " ".join(element.findtext("{*}" + name, "").split())


ARXIV = Source("arXiv", "Papers from arXiv (metadata CC0).", _service, _phrasings, _paging, _read_page, 500)
