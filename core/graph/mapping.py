"""Step 1: the topics that the papers are linked to, without the rare ones and the filler."""

from math import isqrt

import numpy as np

from ..linking.links import Links
from ..text.tokens import Tokens
from ..wikipedia.provider import Encyclopedia, Ids
from .draft import NO_PAGE, Changes, Draft, Node
from .title_words import paper_sets
from .titles import is_asked_for, is_filler

FEWEST_TOPICS = 100
MOST_TOPICS = 2000
TOPICS_PER_ROOT_OF_PAPERS = 22


def map_papers(
    links: Links, tokens: Tokens, encyclopedia: Encyclopedia | None, query: str
) -> tuple[Draft, Changes]:
    """A topic for each article and phrase, up to a number that grows with the collection."""
    is_given = np.bincount(links.topic[links.start == links.end], minlength=len(links.titles)) > 0
    kept = _most_mentioned(links, MOST_TOPICS if is_given.all() else _room(links.paper_count))
    row = np.full(len(links.titles), -1)
    row[kept] = np.arange(len(kept))
    title_ends = np.array([text.find("\n") for text in tokens.texts], np.int32)
    is_in_title = (links.start < links.end) & (links.start < title_ends[links.paper])
    papers = paper_sets(row[links.topic], links.paper, len(kept), links.paper_count)
    headlines = paper_sets(
        row[links.topic[is_in_title]], links.paper[is_in_title], len(kept), links.paper_count
    )

    articles = [links.titles[topic] for topic in kept if links.kinds[topic] == "article"]
    pages = dict(zip(articles, encyclopedia.resolve(articles).tolist(), strict=True)) if encyclopedia else {}
    nodes = []
    for at, topic in enumerate(kept.tolist()):
        title, kind = links.titles[topic], links.kinds[topic]
        page, is_doubtful = pages.get(title, NO_PAGE), not (is_given[topic] or is_asked_for(title, query))
        nodes.append(
            Node(title, kind, page, page, papers[at], headlines[at], (topic,), is_doubtful=is_doubtful)
        )

    changes = [f"Found {len(articles)} Wikipedia articles and {len(kept) - len(articles)} other phrases."]
    if len(kept) < len(links.titles):
        changes.append(f"Left out {len(links.titles) - len(kept)} more, which the fewest papers mention.")
    return Draft.of(nodes), changes


def drop_filler(draft: Draft) -> tuple[Draft, Changes]:
    """Drop the words that papers in any field use."""
    filler = [name for name, node in draft.nodes.items() if node.is_doubtful and is_filler(node.title)]
    return draft.without(filler), [f"Dropped {name}: it says nothing about the field." for name in filler]


def _room(paper_count: int) -> int:
    return min(MOST_TOPICS, max(FEWEST_TOPICS, TOPICS_PER_ROOT_OF_PAPERS * isqrt(paper_count)))


def _most_mentioned(links: Links, count: int) -> Ids:
    """Among equally frequent topics, those that the linker is surer of come first."""
    papers = np.bincount(links.matrix.indices, minlength=len(links.titles))
    confidence = np.zeros(len(links.titles), np.float32)
    np.maximum.at(confidence, links.topic, links.confidence)
    return np.lexsort((-confidence.round(3), -papers))[:count]
