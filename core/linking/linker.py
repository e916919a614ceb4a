"""From papers to the topics that they mention."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..papers.paper import Paper
from ..text.tokens import Tokens
from ..wikipedia.provider import Encyclopedia, Matches
from .abbreviations import find_abbreviations
from .articles import NOTHING, Articles, Linked, link_articles
from .classifiers import Weights, shipped_weights
from .collecting import collect
from .links import Links
from .naming import name_phrases
from .phrases import find_phrases, find_words, is_piece
from .places import join, locate, shifted, take, within
from .preparation import prepare
from .variants import fold_variants
from .vocabulary import parse

__all__ = ["link", "link_draft", "prepare"]

_PHRASE_CONFIDENCE = 0.5
_SURE = 0.5
_CONTEXT_SIZE = 300


def link(
    papers: Sequence[Paper],
    tokens: Tokens,
    encyclopedia: Encyclopedia | None,
    query: str = "",
    weights: Weights | None = None,
) -> Links:
    """Link a collection, whose words `prepare` gave, to articles and to its own recurring phrases."""
    grammar, abbreviations = parse(tokens), find_abbreviations(tokens)
    articles = NOTHING
    if encyclopedia is not None:
        articles = link_articles(
            tokens, grammar, abbreviations, encyclopedia, weights or shipped_weights(), {}
        )
    phrases = find_phrases(tokens, grammar, abbreviations, articles.places, query)
    phrases, titles = fold_variants(tokens, grammar, abbreviations, phrases)
    longer = join(phrases, shifted(articles.places, len(titles)))
    words = find_words(tokens, grammar, longer, join(articles.places, articles.common, abbreviations.uses))
    own = _phrase_topics(
        join(phrases, shifted(words, len(titles))), titles + name_phrases(tokens, grammar, words)
    )
    given = {number: paper.topics for number, paper in enumerate(papers) if paper.topics is not None}
    return collect(tokens, _without_fragments(tokens, articles, phrases), own, given)


def link_draft(tokens: Tokens, encyclopedia: Encyclopedia | None, field: Links) -> Links:
    """Link one prepared text with the articles of a collection as its context, and to that one's phrases."""
    articles = NOTHING
    if encyclopedia is not None:
        grammar, abbreviations, context = (
            parse(tokens),
            find_abbreviations(tokens),
            _context(field, encyclopedia),
        )
        articles = link_articles(tokens, grammar, abbreviations, encyclopedia, shipped_weights(), context)
    titles = [title for title, kind in zip(field.titles, field.kinds, strict=True) if kind == "phrase"]
    phrases = locate(tokens, titles)
    return collect(tokens, _without_fragments(tokens, articles, phrases), _phrase_topics(phrases, titles), {})


def _phrase_topics(places: Matches, titles: list[str]) -> Linked:
    return Linked(places, titles, np.full(len(titles), _PHRASE_CONFIDENCE))


def _without_fragments(tokens: Tokens, articles: Articles, phrases: Matches) -> Articles:
    """A phrase topic wins over its single words: Gaussian splatting is not about the normal distribution.

    A word stays linked inside a phrase if it is surely an article's name, as in "migraine attack".
    """
    places, size = articles.places, len(tokens.word)
    is_name, is_sure = articles.is_name[places.phrase], articles.confidence[places.phrase] >= _SURE
    is_inside = within(places, take(phrases, phrases.length > 1), size)
    is_fragment = np.where(is_name, is_inside & ~is_sure, is_inside | is_piece(places, phrases, size))
    return replace(articles, places=take(places, (places.length > 1) | ~is_fragment))


def _context(links: Links, encyclopedia: Encyclopedia) -> dict[int, float]:
    """The most mentioned articles, weighted by their share of the papers."""
    papers = links.matrix.sum(axis=0) * np.array([kind == "article" for kind in links.kinds])
    leading = np.argsort(-papers, kind="stable")[:_CONTEXT_SIZE]
    pages = encyclopedia.resolve([links.titles[topic] for topic in leading.tolist()])
    weights = np.sqrt(papers[leading] / max(links.paper_count, 1))
    return {page: weight for page, weight in zip(pages.tolist(), weights.tolist(), strict=True) if page >= 0}
