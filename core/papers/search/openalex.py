"""OpenAlex: every field of research."""

import json
from typing import Any

from ...net.errors import Refused, ServiceError, TryAgain
from ...net.service import Service
from ...settings import address, how_to_set, load_settings
from ..clean import plain_abstract, plain_text
from ..paper import Paper
from ..provenance import SearchOptions
from ..records import from_inverted_index
from ..work_types import is_retracted, work_type
from .query import Query, is_linked
from .source import Params, ResultPage, Source

_FIELDS = (
    "id,doi,display_name,publication_year,authorships,primary_location,open_access,cited_by_count,"
    "type,is_retracted,abstract_inverted_index"
)
_NOT_PAPERS = ("book", "book-chapter", "dataset", "paratext", "reference-entry")


def _service() -> Service:
    key = load_settings().openalex_key
    advice = (
        "A free key from openalex.org/settings/api gives ten times the allowance, and priority when "
        f"OpenAlex is busy. {how_to_set('openalex_key')}"
    )
    url = address("TOPICSCOPE_OPENALEX_URL")
    return Service("OpenAlex", url, 0.2, key=key, throttle_advice="" if key else advice, explain=_explain)


def _explain(status: int, body: bytes) -> str:
    if status == 401:
        raise ServiceError(f"OpenAlex does not accept the key. {how_to_set('openalex_key')}")
    if status == 503:  # how it sheds searches without a key
        raise TryAgain("is busy (HTTP 503)", throttled=True)
    error = json.loads(body)
    message = f"{error['message']}"
    if message.startswith("Insufficient budget"):
        advice = _service().throttle_advice
        raise ServiceError(
            f"Today's OpenAlex allowance is spent; it returns at midnight UTC. {advice}".strip()
        )
    if "Plan upgrade required" in (error.get("error"), message[:21]):
        raise Refused("OpenAlex keeps this kind of search for paid plans. Choose another source.")
    return message


def _phrasings(query: Query, options: SearchOptions) -> list[Params]:
    """Plain `search` also matches full texts, which lets in famous papers on other subjects.

    It is the fallback because the filter on titles and abstracts is deprecated.
    """
    if query.is_boolean:
        words = query.render(lambda term: f"({term})" if is_linked(term) else term)
    else:
        words = query.render(and_="")
    if query.is_boolean or '"' in words:
        words = f"({words})"  # or the server cuts "and" or "not" off the last word, as off "grassland"
    filters = ["has_abstract:true", *(f"type:!{kind}" for kind in _NOT_PAPERS if not options.books)]
    if options.first_year:
        filters.append(f"from_publication_date:{options.first_year}-01-01")
    if options.last_year:
        filters.append(f"to_publication_date:{options.last_year}-12-31")
    return [
        {"filter": ",".join([f"title_and_abstract.search:{words}", *filters])},
        {"search": words, "filter": ",".join(filters)},
    ]


def _paging(cursor: str | None, size: int) -> Params:
    return {"select": _FIELDS, "per_page": size, "cursor": cursor or "*"}


def _read_page(body: bytes) -> ResultPage:
    reply = json.loads(body)
    meta = reply["meta"]
    return ResultPage(tuple(map(_paper, reply["results"])), int(meta["count"]), meta.get("next_cursor"))


def _paper(work: dict[str, Any]) -> Paper:
    location = work.get("primary_location") or {}
    names = (
        (authorship.get("author") or {}).get("display_name") or authorship.get("raw_author_name")
        for authorship in work.get("authorships") or ()
    )
    title = plain_text(work.get("display_name") or "")
    abstract = plain_abstract(from_inverted_index(work.get("abstract_inverted_index") or {}))
    source = location.get("source") or {}
    # A conference paper has the type "article", and only its venue tells.
    is_in_proceedings = (
        source.get("type") == "conference" or location.get("raw_type") == "proceedings-article"
    )
    return Paper(
        ids=(work["id"].rpartition("/")[2],),
        title=title,
        abstract=abstract,
        year=work.get("publication_year"),
        authors=tuple(filter(None, names)),
        venue=plain_text(source.get("display_name") or location.get("raw_source_name") or ""),
        doi=(work.get("doi") or "").removeprefix("https://doi.org/"),
        url=location.get("landing_page_url") or work["id"],
        open_access_url=(work.get("open_access") or {}).get("oa_url") or "",
        citations=work.get("cited_by_count"),
        retracted=bool(work.get("is_retracted")) or is_retracted("", title),
        work_type=work_type("conference" if is_in_proceedings else work.get("type") or "", title, abstract),
    )


OPENALEX = Source("OpenAlex", "Papers from OpenAlex (CC0).", _service, _phrasings, _paging, _read_page, 100)
