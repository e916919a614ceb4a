"""The changes to mentions that go with changes to the graph. Each returns new links."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..graph.topic_graph import Topic
from ..linking.links import LinkKind, Links

_COLUMNS = ("paper", "topic", "start", "end", "confidence")


def of_papers(links: Links, kept: NDArray[np.bool_]) -> Links:
    rows = _rows(links, kept[links.paper])
    position = (np.cumsum(kept) - 1).astype(np.int32)
    return replace(rows, paper=position[rows.paper], paper_count=int(kept.sum()))


def without_mentions(links: Links, topic: Topic, papers: Sequence[int]) -> Links:
    return _rows(links, ~(np.isin(links.paper, papers) & is_mention_of(links, topic)))


def is_mention_of(links: Links, topic: Topic) -> NDArray[np.bool_]:
    """Whether each mention is of one of a topic's titles."""
    return np.isin(links.topic, [at for at, title in enumerate(links.titles) if title in topic.titles])


def as_phrase(links: Links, topic: Topic, phrase: str) -> Links:
    """The links with a topic's mentions given to a phrase."""
    renamed = [phrase if title in topic.titles else title for title in links.titles]
    kinds = dict(zip(renamed, links.kinds, strict=True))
    titles = tuple(sorted(kinds))
    position = np.array([bisect_left(titles, title) for title in renamed], np.int32)
    return replace(
        links,
        titles=titles,
        kinds=tuple("phrase" if title == phrase else kinds[title] for title in titles),
        topic=position[links.topic],
    )


def with_mentions(links: Links, topic: Topic, papers: Sequence[int]) -> Links:
    """Add a mention with no span, as for a record that came already linked."""
    position = bisect_left(links.titles, topic.title)
    if links.titles[position : position + 1] != (topic.title,):
        kind: LinkKind = "phrase" if topic.kind == "phrase" else "article"
        links = replace(
            links,
            titles=(*links.titles[:position], topic.title, *links.titles[position:]),
            kinds=(*links.kinds[:position], kind, *links.kinds[position:]),
            topic=links.topic + (links.topic >= position),
        )
    places = np.searchsorted(links.paper, sorted(papers))
    added: dict[str, Any] = {
        "paper": sorted(papers),
        "topic": position,
        "start": 0,
        "end": 0,
        "confidence": 1,
    }
    columns: dict[str, Any] = {
        name: np.insert(getattr(links, name), places, added[name]) for name in _COLUMNS
    }
    return replace(links, **columns)


def _rows(links: Links, kept: NDArray[np.bool_]) -> Links:
    return replace(links, **{name: getattr(links, name)[kept] for name in _COLUMNS})
