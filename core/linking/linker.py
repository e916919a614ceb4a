"""From papers to the topics that they mention."""

from collections.abc import Sequence

import numpy as np

from ..papers.paper import Paper
from ..text.tokens import Tokens
from ..wikipedia.provider import Encyclopedia, Ids, Matches
from .article_links import link_articles
from .classifiers import Weights, shipped_weights
from .collecting import Topics, collect
from .links import LinkKind, Links
from .places import NOWHERE, Flags, position_in, relabel, take, within_longer
from .preparation import prepare
from .respelling import find_known_phrases
from .spelling_keys import keys_of_names
from .terms import Terms, find_terms
from .topic_merging import find_concepts

__all__ = ["link", "link_draft", "prepare"]

_CONTEXT_SIZE = 300
_EVERYDAY_ZIPF = 4
_MIN_PAPERS_TO_NEST = 3


def link(
    papers: Sequence[Paper],
    tokens: Tokens,
    encyclopedia: Encyclopedia | None,
    query: str = "",
    weights: Weights | None = None,
) -> Links:
    """Link a collection, whose words `prepare` gave, to articles and to its own recurring terms."""
    weights = weights or shipped_weights()
    known = find_known_phrases(tokens, encyclopedia) if encyclopedia else NOWHERE
    terms = find_terms(tokens, weights.term, query, known)
    article = (
        link_articles(terms, encyclopedia, weights, {}) if encyclopedia else np.full(terms.phrases.count, -1)
    )
    concepts = find_concepts(terms, article, encyclopedia)
    established = terms.chosen[terms.phrases.papers[terms.chosen] >= _MIN_PAPERS_TO_NEST]
    is_term = np.bincount(concepts.topic[established], minlength=len(concepts.titles)) > 0
    places = _mentions(terms, concepts.topic, np.array(concepts.kinds) == "article", is_term)
    found = Topics(places, concepts.titles, concepts.kinds, concepts.confidence)
    return collect(tokens, found, _given_topics(papers, encyclopedia))


def link_draft(tokens: Tokens, encyclopedia: Encyclopedia | None, field: Links) -> Links:
    """Link prepared texts to the topics of a collection in any spelling, and to articles in its context."""
    weights = shipped_weights()
    bare_titles = [title.partition(" (")[0] for title in field.titles]
    keys, name = np.unique(keys_of_names([*field.titles, *bare_titles]), return_index=True)
    known = find_known_phrases(tokens, encyclopedia) if encyclopedia else NOWHERE
    terms = find_terms(tokens, weights.term, known=known, wanted=keys)
    topic = np.append(name % max(len(field.titles), 1), -1)[position_in(keys, terms.phrases.keys)]
    titles, kinds = list(field.titles), list(field.kinds)
    confidence = field.topic_confidence.astype(float)
    if encyclopedia is not None:
        article = link_articles(terms, encyclopedia, weights, _context(field, encyclopedia))
        new = np.flatnonzero((article >= 0) & (topic < 0))
        topic[new] = len(titles) + np.arange(len(new))
        titles += encyclopedia.titles(article[new])
        kinds += ["article"] * len(new)
        confidence = np.append(confidence, terms.probability[new])
    places = _mentions(terms, topic, np.array(kinds) == "article", np.arange(len(titles)) < len(field.titles))
    return collect(tokens, Topics(places, titles, kinds, confidence), {})


def _mentions(terms: Terms, topic: Ids, is_article: Flags, is_term: Flags) -> Matches:
    """The places of topics. A term counts inside a longer one too: "migraine attack" mentions Migraine.

    Inside an article's name, an everyday word does not mean its own article: a solar cell is no Cell.
    """
    places, features = terms.phrases.places, terms.features
    places = take(places, (topic >= 0).take(places.phrase))
    is_article, is_term = (np.append(flags, False)[topic] for flags in (is_article, is_term))
    is_everyday = (
        features["is_one_word"] & (features["head_ordinariness"] >= _EVERYDAY_ZIPF) & ~features["is_acronym"]
    )
    names = take(places, is_article.take(places.phrase) & (places.length > 1))
    must_stand_free = (is_article & (is_everyday | ~is_term)).take(places.phrase)
    is_lost = must_stand_free & within_longer(places, names, len(terms.phrases.tokens.word))
    return relabel(take(places, ~is_lost), topic)


def _given_topics(
    papers: Sequence[Paper], encyclopedia: Encyclopedia | None
) -> dict[int, dict[str, LinkKind]]:
    """The topics that records came with. A title that the encyclopedia lacks is no article."""
    titles = sorted({title for paper in papers for title in paper.topics or ()})
    pages = encyclopedia.resolve(titles).tolist() if encyclopedia and titles else [0] * len(titles)
    kinds: dict[str, LinkKind] = {
        title: "article" if page >= 0 else "phrase" for title, page in zip(titles, pages, strict=True)
    }
    return {
        number: {title: kinds[title] for title in paper.topics}
        for number, paper in enumerate(papers)
        if paper.topics is not None
    }


def _context(links: Links, encyclopedia: Encyclopedia) -> dict[int, float]:
    """The most mentioned articles, weighted by their share of the papers."""
    papers = links.matrix.sum(axis=0) * np.array([kind == "article" for kind in links.kinds])
    leading = np.argsort(-papers, kind="stable")[:_CONTEXT_SIZE]
    pages = encyclopedia.resolve([links.titles[topic] for topic in leading.tolist()])
    weights = np.sqrt(papers[leading] / max(links.paper_count, 1))
    return {page: weight for page, weight in zip(pages.tolist(), weights.tolist(), strict=True) if page >= 0}
