"""From papers to the topics that they mention."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..papers.paper import Paper
from ..text.tokens import Tokens
from ..wikipedia.provider import Encyclopedia
from .abbreviations import find_abbreviations
from .articles import NOTHING, Linked, link_articles
from .classifiers import Weights, shipped_weights
from .collecting import collect
from .links import Links
from .phrases import find_phrases
from .places import locate
from .preparation import prepare
from .variants import fold_variants
from .vocabulary import parse

__all__ = ["link", "link_draft", "prepare"]

_PHRASE_CONFIDENCE = 0.5
_FIELD_SIZE = 300


def link(
    papers: Sequence[Paper],
    tokens: Tokens,
    encyclopedia: Encyclopedia | None,
    query: str = "",
    weights: Weights | None = None,
) -> Links:
    """Link a collection, whose words `prepare` gave, to articles and to its own recurring phrases."""
    given = {number: paper.topics for number, paper in enumerate(papers) if paper.topics is not None}
    grammar = parse(tokens)
    abbreviations = find_abbreviations(tokens)
    articles = NOTHING
    if encyclopedia is not None:
        articles = link_articles(
            tokens, grammar, abbreviations, encyclopedia, weights or shipped_weights(), {}
        )
    places, titles = fold_variants(
        tokens, grammar, abbreviations, find_phrases(tokens, grammar, abbreviations, articles.places)
    )
    return collect(tokens, articles, Linked(places, titles, np.full(len(titles), _PHRASE_CONFIDENCE)), given)


def link_draft(tokens: Tokens, encyclopedia: Encyclopedia | None, field: Links) -> Links:
    """Link one text as if it were among the papers whose links are `field`."""
    articles = NOTHING
    if encyclopedia is not None:
        context = _context(field, encyclopedia)
        articles = link_articles(
            tokens, parse(tokens), find_abbreviations(tokens), encyclopedia, shipped_weights(), context
        )
    titles = [title for title, kind in zip(field.titles, field.kinds, strict=True) if kind == "phrase"]
    return collect(
        tokens, articles, Linked(locate(tokens, titles), titles, np.full(len(titles), _PHRASE_CONFIDENCE)), {}
    )


def _context(field: Links, encyclopedia: Encyclopedia) -> Mapping[int, float]:
    papers = field.matrix.sum(axis=0) * np.array([kind == "article" for kind in field.kinds])
    leading = np.argsort(-papers, kind="stable")[:_FIELD_SIZE]
    pages = encyclopedia.resolve([field.titles[topic] for topic in leading.tolist()])
    return {
        page: share
        for page, share in zip(pages.tolist(), (papers[leading] / field.paper_count) ** 0.5, strict=True)
        if page >= 0
    }
