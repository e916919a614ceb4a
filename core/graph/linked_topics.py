"""Step 1: the topics that the papers are linked to."""

import re
from collections.abc import Sequence
from math import isqrt

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from ..linking.links import Links
from ..text.tokens import Tokens
from ..themes.space import PaperSpace
from ..wikipedia.provider import Encyclopedia, Ids
from .draft_graph import NO_PAGE, Changes, Draft, row_sizes
from .names import bare_title
from .topic_graph import Topic, relation

CANDIDATES_PER_PLACE = 3
_SIGN = re.compile(r"(?<![\w'’])(?:\w|\d+)(?!\w)")


def places(paper_count: int) -> int:
    """How many topics the graph of so many papers has room for, categories apart."""
    return min(max(120, 10 * isqrt(paper_count)), 500)


def map_papers(
    links: Links, tokens: Tokens, order: Ids, space: PaperSpace, encyclopedia: Encyclopedia | None
) -> tuple[Draft, Changes]:
    """A topic for each of the most mentioned articles and phrases. Papers stand in the given order."""
    shape, column = (len(links.titles), links.paper_count), np.argsort(order)[links.paper]
    mentions = csr_array((np.ones(len(column), np.float32), (links.topic, column)), shape=shape)
    title_ends = np.array([text.find("\n") for text in tokens.texts], np.int32)
    is_given, is_in_title = links.start == links.end, links.start < title_ends[links.paper]
    given = relation(links.topic[is_given], column[is_given], shape)
    in_title = relation(links.topic[is_in_title], column[is_in_title], shape) + given
    confidence = np.zeros(len(links.titles), np.float32)
    np.maximum.at(confidence, links.topic, links.confidence)

    support = row_sizes(mentions) + 2 * row_sizes(in_title)
    ranked = np.lexsort((-confidence.round(3), -support * np.maximum(confidence, 0.1).round(3)))
    kept = ranked[: CANDIDATES_PER_PLACE * places(links.paper_count)]
    topics, mentions = [Topic(links.titles[at], links.kinds[at]) for at in kept.tolist()], mentions[kept]
    articles = np.full(len(kept), NO_PAGE)
    is_article = np.array([topic.kind == "article" for topic in topics], bool)
    if encyclopedia:
        articles[is_article] = encyclopedia.resolve([links.titles[at] for at in kept[is_article].tolist()])
    draft = Draft(
        topics,
        articles,
        categories=np.full(len(kept), NO_PAGE),
        confidence=confidence[kept],
        nesting=_nesting(links)[kept],
        salience=np.zeros(len(kept), np.float32),
        mentions=mentions,
        in_title=in_title[kept],
        word_use=word_use(topics, mentions, space).maximum(given[kept]),
        members=mentions > 0,
    )
    changes = [f"Found {is_article.sum():,} Wikipedia articles and {(~is_article).sum():,} other phrases."]
    if len(kept) < len(links.titles):
        changes.append(f"Left out {len(links.titles) - len(kept):,} more, which the fewest papers mention.")
    return draft, changes


def _nesting(links: Links) -> NDArray[np.float32]:
    # With mentions in order of start, longest first, one is nested if an earlier one ends no sooner.
    offsets = links.paper.astype(np.int64) << 32
    order = np.argsort(
        (offsets + links.start) * 256 - np.minimum(links.end - links.start, 255), kind="stable"
    )
    ends = (offsets + links.end)[order]
    is_nested = (np.maximum.accumulate(ends)[:-1] >= ends[1:]) & (links.start < links.end)[order[1:]]
    nested, total = (
        np.bincount(topics, minlength=len(links.titles))
        for topics in (links.topic[order[1:][is_nested]], links.topic)
    )
    return (nested / (total + 1)).astype(np.float32)


def word_use(topics: Sequence[Topic], mentions: csr_array, space: PaperSpace) -> csr_array:
    """Letters and numbers are no terms, so only a mention shows that a paper uses "L-function" or "Type 2"."""
    names = [bare_title(topic.title) for topic in topics]
    used = space.word_use(names)
    has_sign = np.array([bool(_SIGN.search(name)) for name in names], bool)
    used.data[np.repeat(has_sign, row_sizes(used))] /= 2
    return used.maximum(diags_array(has_sign, dtype=np.float32) @ mentions.sign())
