"""OpenAlex: every field of research."""

import json
from typing import Any

from ...net.errors import Refused, ServiceError
from ...net.service import Service
from ...settings import address, load_settings
from ..clean import plain_abstract, plain_text
from ..paper import Paper
from ..records import from_inverted_index
from .query import Query, Years
from .source import Page, Params, Source

_FIELDS = (
    "id,doi,display_name,publication_year,authorships,primary_location,open_access,cited_by_count,"
    "is_retracted,abstract_inverted_index"
)
_KEY_ADVICE = "A free OpenAlex key, entered in Settings or as OPENALEX_API_KEY, raises the allowance."


def _service() -> Service:
    key = load_settings().openalex_key
    url = address("TOPICSCOPE_OPENALEX_URL")
    return Service(
        "OpenAlex", url, 0.2, key=key, throttle_advice="" if key else _KEY_ADVICE, explain=_explain
    )


def _explain(status: int, body: bytes) -> str:
    if status == 401:
        raise ServiceError(
            "OpenAlex does not accept the key. Correct or remove it in Settings or OPENALEX_API_KEY."
        )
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


def _phrasings(query: Query, years: Years) -> list[Params]:
    """Plain `search` also matches full texts, which lets in famous papers on other subjects.

    It stands by because the filter on titles and abstracts is deprecated.
    """
    words = query.render(and_="AND" if query.is_boolean else "")
    filters = ["has_abstract:true"]
    if years[0]:
        filters.append(f"from_publication_date:{years[0]}-01-01")
    if years[1]:
        filters.append(f"to_publication_date:{years[1]}-12-31")
    return [
        {"filter": ",".join([f"title_and_abstract.search:{words}", *filters])},
        {"search": words, "filter": ",".join(filters)},
    ]


def _paging(cursor: str | None, size: int) -> Params:
    return {"select": _FIELDS, "per_page": size, "cursor": cursor or "*"}


def _read_page(body: bytes) -> Page:
    reply = json.loads(body)
    meta = reply["meta"]
    return Page(tuple(map(_paper, reply["results"])), int(meta["count"]), meta.get("next_cursor"))


def _paper(work: dict[str, Any]) -> Paper:
    location = work.get("primary_location") or {}
    names = (
        (authorship.get("author") or {}).get("display_name") or authorship.get("raw_author_name")
        for authorship in work.get("authorships") or ()
    )
    return Paper(
        ids=(work["id"].rpartition("/")[2],),
        title=plain_text(work.get("display_name") or ""),
        abstract=plain_abstract(from_inverted_index(work.get("abstract_inverted_index") or {})),
        year=work.get("publication_year"),
        authors=tuple(filter(None, names)),
        venue=plain_text(
            (location.get("source") or {}).get("display_name") or location.get("raw_source_name") or ""
        ),
        doi=(work.get("doi") or "").removeprefix("https://doi.org/"),
        url=location.get("landing_page_url") or work["id"],
        open_access_url=(work.get("open_access") or {}).get("oa_url") or "",
        citations=work.get("cited_by_count"),
        retracted=bool(work.get("is_retracted")),
    )


OPENALEX = Source("OpenAlex", "Papers from OpenAlex (CC0).", _service, _phrasings, _paging, _read_page, 100)
