"""Step 1: the topics that the papers are linked to, without the rare ones and the filler."""

from math import isqrt

import numpy as np

from ..linking.links import Links
from ..wikipedia.provider import Encyclopedia
from .draft import NO_PAGE, Changes, Draft, Node
from .title_words import paper_sets
from .titles import is_asked_for, is_filler

MOST_TOPICS = 2000
FEWEST_TOPICS = 100


def map_papers(links: Links, encyclopedia: Encyclopedia | None) -> tuple[Draft, Changes]:
    """A topic for each article and phrase, up to a number that grows with the collection."""
    counts = np.bincount(links.matrix.indices, minlength=len(links.titles))
    is_given = np.bincount(links.topic[links.start == links.end], minlength=len(links.titles)) > 0
    sureness = np.zeros(len(links.titles), np.float32)
    np.maximum.at(sureness, links.topic, links.confidence)
    ranked = np.lexsort((-sureness.round(3), -counts))
    room = min(MOST_TOPICS, max(FEWEST_TOPICS, 22 * isqrt(links.paper_count)))
    kept = ranked[: MOST_TOPICS if is_given.all() else room].tolist()

    articles = [links.titles[topic] for topic in kept if links.kinds[topic] == "article"]
    pages = dict(zip(articles, encyclopedia.resolve(articles).tolist(), strict=True)) if encyclopedia else {}
    row = np.full(len(links.titles), -1)
    row[kept] = np.arange(len(kept))
    nodes = []
    for topic, papers in zip(
        kept, paper_sets(row[links.topic], links.paper, len(kept), links.paper_count), strict=True
    ):
        title, kind = links.titles[topic], links.kinds[topic]
        page = pages.get(title, NO_PAGE)
        nodes.append(Node(title, kind, page, page, papers, (topic,), (), bool(is_given[topic])))

    changes = [f"Found {len(articles)} Wikipedia articles and {len(kept) - len(articles)} other phrases."]
    if len(kept) < len(ranked):
        changes.append(f"Left out the {len(ranked) - len(kept)} that the fewest papers mention.")
    return Draft.of(nodes), changes


def drop_filler(draft: Draft, query: str) -> tuple[Draft, Changes]:
    """Drop the words that papers in any field use, unless one is what was asked for."""
    filler = [
        name
        for name, node in draft.nodes.items()
        if not node.is_given and is_filler(node.title) and not is_asked_for(node.title, query)
    ]
    return draft.without(filler), [f"Dropped {name}: it says nothing about the field." for name in filler]
