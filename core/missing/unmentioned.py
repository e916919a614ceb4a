"""The topics that Wikipedia ties closely to a field, although none of its papers mentions them.

Most articles near a field are beside its point. So an article must pass three tests: its links resemble the
papers' topics, the articles on those topics link to it, and its first sentence is put in the field's terms.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from ..graph.names import bare_title
from ..linking.linker import link_draft, prepare
from ..papers.paper import Paper
from ..wikipedia.provider import Provider
from .advisor import Advisor
from .concepts import Concepts, row
from .models.vectors import idf
from .said import names_of, stemmed
from .worth import can_be_missing, confidences, is_proper_name

_LEAST_CONFIDENCE = 0.6
_LEAST_PAPERS = 3
_LEAST_COSINE = 0.05
_SHORTEST_VECTOR = 15
"""A stub's few links count as a vector of this length, or one lucky link would make it a close match."""
_CANDIDATES = 50
"""Live Wikipedia gives this many definitions in one request."""
_LEAST_TERMS = 2
_LEADING_SHARE = 0.1
_LEADING_CONFIDENCE = 0.8
"""One term of a definition must be this common and this sure, so that "symptom" or "data" will not do."""
_DEFINITION = re.compile(r"(?P<field>In [^,]+,|)(?P<subject>.*?)\b(?:is|are|refers?)\b(?P<meaning>.*)")

Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Gap:
    title: str
    definition: str
    terms: tuple[tuple[str, int], ...]
    """The collection's topics that its definition uses, each with its number of papers, the commonest first."""


def unmentioned(advisor: Advisor, provider: Provider, count: int = 9) -> list[Gap]:
    """The advisor's background must be Wikipedia, and `provider` may be asked about its collection."""
    own = Concepts(advisor.collection, advisor.collection)
    confidence = confidences(own)
    is_term = (confidence >= _LEAST_CONFIDENCE) & (own.counts >= _LEAST_PAPERS)
    is_leading = (confidence >= _LEADING_CONFIDENCE) & (
        own.counts >= _LEADING_SHARE * len(own.background.papers)
    )
    titles = list(islice(_unsaid(_closest_articles(advisor, own, is_term), own), _CANDIDATES))
    definitions = provider.define(titles) if titles else []
    gaps = (
        _gap(title, text, own, is_term, is_leading)
        for title, text in zip(titles, definitions, strict=True)
        if text
    )
    return list(islice(filter(None, gaps), count))


def _closest_articles(advisor: Advisor, own: Concepts, is_term: Flags) -> list[str]:
    articles, ids = advisor.concepts, [article.id for article in advisor.background.papers]
    shares = np.append(own.counts * (is_term & ~own.is_phrase) / len(own.background.papers), 0)
    weights, rarity = np.sqrt(shares[own.columns(articles.titles)]), idf(articles.mentioned)
    lengths = np.sqrt(articles.mentioned @ rarity**2).clip(_SHORTEST_VECTOR)
    cosines = (
        articles.mentioned @ (weights * rarity**2) / lengths / max(np.linalg.norm(weights * rarity), 1e-9)
    )
    linked_from_terms = np.append(articles.holders @ np.sqrt(shares[own.columns(ids)]), 0)
    scores = cosines * (cosines >= _LEAST_COSINE) * np.sqrt(linked_from_terms[articles.columns(ids)])
    return [ids[article] for article in np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]]


def _unsaid(titles: list[str], own: Concepts) -> Iterator[str]:
    """Without what any paper says in any form, and without the names of products, people and things."""
    wanted = {
        title: names_of([title])
        for title, column in zip(titles, own.columns(titles), strict=True)
        if column < 0 and title not in own.hidden and can_be_missing(title) and not is_proper_name(title)
    }
    for text in stemmed([paper.text for paper in own.background.papers] if wanted else []):
        wanted = {title: names for title, names in wanted.items() if not text.says(names)}
    yield from wanted


def _gap(title: str, definition: str, own: Concepts, is_term: Flags, is_leading: Flags) -> Gap | None:
    """None unless the definition uses the field's terms, and shows that the papers have no name for it."""
    if not (parts := _DEFINITION.fullmatch(definition)):
        return None
    other_names = re.sub(re.escape(bare_title(title)), ",", parts["subject"], flags=re.IGNORECASE)
    texts = [Paper(("",), abstract=text) for text in (other_names, f"{parts['field']} {parts['meaning']}")]
    found = own.vectors(link_draft(prepare(texts), None, own.background.links))
    synonyms, terms = ([term for term in row(found, at).tolist() if is_term[term]] for at in (0, 1))
    # A phrase that has no article may be the papers' name for this one, as "potential outcomes" is.
    if any(" " in own.titles[term] for term in [*synonyms, *(term for term in terms if own.is_phrase[term])]):
        return None
    terms = sorted(
        (term for term in terms if own.titles[term] not in own.hidden), key=lambda term: -own.counts[term]
    )
    if len(terms) < _LEAST_TERMS or not is_leading[terms].any():
        return None
    return Gap(
        title, definition, tuple((own.topic(own.titles[term]).name, int(own.counts[term])) for term in terms)
    )
