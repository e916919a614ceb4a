"""Europe PMC: the life sciences, preprints included."""

import json
from functools import partial
from typing import Any

from ...net.errors import Refused, TryAgain
from ...net.service import Service
from ...settings import address
from ..clean import plain_abstract, plain_text
from ..paper import Paper
from ..provenance import SearchOptions
from ..work_types import is_retracted, work_type
from .query import Query, in_field
from .source import Params, ResultPage, Source


def _service() -> Service:
    return Service("Europe PMC", address("TOPICSCOPE_EUROPEPMC_URL"), 0.2)


def _phrasings(query: Query, options: SearchOptions) -> list[Params]:
    words = f"({query.render(partial(in_field, 'TITLE_ABS'))}) AND HAS_ABSTRACT:y"
    if options.first_year or options.last_year:
        words += f" AND PUB_YEAR:[{options.first_year or 1000} TO {options.last_year or 2999}]"
    return [{"query": words}]


def _paging(cursor: str | None, size: int) -> Params:
    return {"format": "json", "resultType": "core", "pageSize": size, "cursorMark": cursor or "*"}


def _read_page(body: bytes) -> ResultPage:
    reply = json.loads(body)
    if "errCode" in reply:
        if int(reply["errCode"]) >= 500:
            raise TryAgain("is not working at the moment")
        raise Refused(f"Europe PMC refused the request: {reply['errMsg'].rstrip('.')}.")
    papers = tuple(map(_paper, reply["resultList"]["result"]))
    return ResultPage(papers, int(reply["hitCount"]), reply.get("nextCursorMark"))


def _paper(result: dict[str, Any]) -> Paper:
    names = (author.get("fullName") or author.get("collectiveName") for author in _listed(result, "author"))
    free = (
        link["url"] for link in _listed(result, "fullTextUrl") if link.get("availabilityCode") in ("OA", "F")
    )
    journal = result.get("journalInfo", {}).get("journal", {}).get("title")
    corrections = (correction.get("type", "").lower() for correction in _listed(result, "commentCorrection"))
    kinds = "; ".join(_listed(result, "pubType"))
    title, abstract = plain_text(result.get("title") or ""), plain_abstract(result.get("abstractText") or "")
    year = result.get("pubYear") or result.get("firstPublicationDate", "")[:4]
    return Paper(
        ids=(f"{result['source']}:{result['id']}",),
        title=title,
        abstract=abstract,
        year=int(year) if year else None,
        authors=tuple(filter(None, names)),
        venue=plain_text(journal or result.get("bookOrReportDetails", {}).get("publisher", "")),
        doi=result.get("doi") or "",
        url=f"https://europepmc.org/article/{result['source']}/{result['id']}",
        open_access_url=next(free, ""),
        citations=result.get("citedByCount"),
        retracted=is_retracted(kinds, title) or "retraction in" in corrections,
        work_type=work_type(kinds, title, abstract),
    )


def _listed(result: dict[str, Any], name: str) -> list[Any]:
    return (result.get(f"{name}List") or {}).get(name) or []


EUROPEPMC = Source(
    "Europe PMC",
    "Papers from Europe PMC; publishers may hold rights in the abstracts.",
    _service, _phrasings, _paging, _read_page, 100,
)  # fmt: skip
