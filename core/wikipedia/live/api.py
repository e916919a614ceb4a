"""Questions to the MediaWiki Action API, 50 titles at a time, and cached title by title."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import requests

from ...net.cache import DAY, recall, remember
from ...net.client import body, fetch
from ...net.consent import Consent
from ...net.errors import Refused, ServiceError, TryAgain
from ...net.service import Service
from ...progress import Progress, silent
from ..definitions import first_sentence
from ..wikimedia import api_service
from ..wikitext import parse

BATCH = 50
_EXPIRY = 30 * DAY
# Small enough to be served within a second. After a slower reply, the robot policy demands a pause.
TEXT_BYTES_PER_REQUEST = 1_500_000
_TITLE_BYTES_PER_REQUEST = 2_500  # escaped, this still fits in an address
_MAX_CONTINUATIONS = 20
_PASSING_ERRORS = ("maxlag", "readonly", "internal_api_error")
_SHORT_WAIT_SECONDS = 3
_FACTS = {
    "prop": "categories|pageprops|info",
    "clshow": "!hidden",
    "cllimit": "max",
    "ppprop": "disambiguation|wikibase-shortdesc",
}
_TEXT = {"prop": "revisions", "rvprop": "content", "rvslots": "main"}

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class PageFacts:
    """The article or category that a title leads to."""

    title: str
    categories: tuple[str, ...]
    """The visible ones, with "Category:"."""
    is_disambiguation: bool
    size: int
    """Bytes of wikitext."""
    description: str
    """Wikipedia's few words on it, such as "1977 song by David Bowie", or ""."""

    @property
    def has_text(self) -> bool:
        """Whether the page is longer than its category links alone would be."""
        return self.size > 30 * len(self.categories) + 60


@dataclass(frozen=True)
class Api:
    consent: Consent
    progress: Progress = silent
    """Told of long waits."""
    may_wait: bool = True
    """Whether to wait for the gateway's next minute, rather than fail."""
    fresh: bool = False
    in_memory: dict[str, dict[str, Any]] = field(default_factory=dict)
    """The answers that the consent keeps off the disk."""

    def pages(self, titles: Iterable[str]) -> dict[str, PageFacts | None]:
        answers = self._answers(titles, _FACTS, _facts)
        return {
            title: PageFacts(**facts | {"categories": tuple(facts["categories"])}) if facts else None
            for title, facts in answers.items()
        }

    def texts(self, titles: Iterable[str]) -> dict[str, str]:
        """The wikitext of each page, or "" where there is none."""
        return self._answers(titles, _TEXT, _wikitext)

    def definitions(self, titles: Iterable[str]) -> dict[str, str]:
        """The first sentence of each article, or ""."""
        leads = self._answers(titles, _TEXT | {"rvsection": "0"}, _wikitext)
        return {title: first_sentence(parse(lead).text) for title, lead in leads.items()}

    def _answers(self, titles: Iterable[str], question: Json, read: Callable[[Json], Any]) -> dict[str, Any]:
        titles = list(titles)
        service = api_service() if self.may_wait else replace(api_service(), patience=_SHORT_WAIT_SECONDS)
        namespace = json.dumps([service.url, question])
        answers = {title: read({}) for title in titles if not is_title(title)}
        if not self.fresh:
            answers |= recall(namespace, titles) | self.in_memory.get(namespace, {})
        for batch in batches({title: 0 for title in titles if title not in answers}):
            found = {title: read(page) for title, page in self._fetch(service, batch, question).items()}
            if self.consent.may_cache:
                remember(namespace, found, _EXPIRY)
            else:
                self.in_memory.setdefault(namespace, {}).update(found)
            answers |= found
        return {title: answers[title] for title in titles}

    def _fetch(self, service: Service, titles: Sequence[str], question: Json) -> dict[str, Json]:
        """The page that each title leads to, or {}, merged over all the parts of the reply."""
        self.consent.require("wikipedia")
        params = {"action": "query", "format": "json", "formatversion": 2, "redirects": 1, **question}
        params["titles"] = "|".join(titles)
        pages: dict[str, Json] = {}
        moves: dict[str, str] = {}
        continuation: Json = {}
        for _ in range(_MAX_CONTINUATIONS):
            query, continuation = fetch(service, params | continuation, _read, self.progress)
            for move in (*query.get("normalized", ()), *query.get("redirects", ())):
                moves[move["from"]] = move["to"]
            for part in query.get("pages", ()):
                page = pages.setdefault(part["title"], {})
                page |= part | {"categories": page.get("categories", []) + part.get("categories", [])}
            if not continuation:
                _check_whole(titles, pages, moves, question)
                return {title: pages.get(_destination(title, moves), {}) for title in titles}
        raise ServiceError("Wikipedia's reply does not come to an end. Try again later.")


def is_title(text: str) -> bool:
    """Whether MediaWiki would read the text as one title."""
    return text.isprintable() and 0 < len(text.strip().encode()) <= 255 and not set(text) & set("#<>[]|{}")


def batches(sizes: dict[str, int]) -> Iterator[list[str]]:
    """The titles in order, as many to a request as the limits allow. `sizes` has the bytes of their texts."""
    batch: list[str] = []
    for title in sizes:
        longer = [*batch, title]
        if batch and (
            len(longer) > BATCH
            or sum(sizes[member] for member in longer) > TEXT_BYTES_PER_REQUEST
            or len("|".join(longer).encode()) > _TITLE_BYTES_PER_REQUEST
        ):
            yield batch
            longer = [title]
        batch = longer
    if batch:
        yield batch


def _read(response: requests.Response) -> tuple[Json, Json]:
    reply = json.loads(body(response))
    if error := reply.get("error"):
        if error["code"] == "ratelimited":
            raise TryAgain("is limiting requests", throttled=True)
        if error["code"].startswith(_PASSING_ERRORS):
            raise TryAgain("is busy")
        raise Refused(f"Wikipedia refused the request: {error.get('info', error['code'])}")
    query = reply["query"]
    if not (reply.get("continue") or reply.get("batchcomplete")) or not (
        query.get("pages") or query.get("interwiki") or query.get("redirects")
    ):
        raise TryAgain("sent only part of its reply")
    return query, reply.get("continue", {})


def _check_whole(
    titles: Sequence[str], pages: dict[str, Json], moves: dict[str, str], question: Json
) -> None:
    """A page that was left out must not be cached as one that does not exist, or that has no text."""
    # Only plain titles are checked: others can come back respelt, or as links to other wikis.
    plain = (title for title in titles if re.fullmatch(r"[A-Za-z0-9 ()-]+", title))
    existing = (page for page in pages.values() if "pageid" in page and not page.get("redirect"))
    if any(title not in pages and title not in moves for title in plain) or (
        question["prop"] == "revisions" and not all("revisions" in page for page in existing)
    ):
        raise ServiceError("Wikipedia left some pages out of its reply. Try again.")


def _destination(title: str, moves: dict[str, str]) -> str:
    for _ in moves:  # bounded, since redirects can form a loop
        if title not in moves:
            break
        title = moves[title]
    return title


def _facts(page: Json) -> Json | None:
    if page.get("missing") or page.get("redirect") or page.get("ns") not in (0, 14):
        return None
    return {
        "title": page["title"],
        "categories": sorted({category["title"] for category in page["categories"]}),
        "is_disambiguation": "disambiguation" in page.get("pageprops", {}),
        "size": page.get("length", 0),
        "description": page.get("pageprops", {}).get("wikibase-shortdesc", ""),
    }


def _wikitext(page: Json) -> str:
    revisions = page.get("revisions") or [{}]
    return revisions[0].get("slots", {}).get("main", {}).get("content", "")
