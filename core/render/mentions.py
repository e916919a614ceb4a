"""Which stretches of a paper's text to highlight, for the viewer and for the dashboard's pages."""

from collections.abc import Iterable
from functools import cached_property
from html import escape
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..graph.topic_graph import relation
from ..summary.topic_map import TopicMap

Piece = str | list[str | int]
"""Plain text, or a list of text and then the topics that it mentions."""

MAX_ABSTRACT = 10_000
"""Keeps a page small when the texts are whole articles."""


class Mentions:
    """The mentions of the topics that a map's graph has kept."""

    def __init__(self, topic_map: TopicMap) -> None:
        self._map, links, topics = topic_map, topic_map.links, topic_map.graph.topics
        number = {title: number for number, topic in enumerate(topics) for title in topic.merged}
        number |= {topic.title: number for number, topic in enumerate(topics)}
        topic = np.array([number.get(title, -1) for title in links.titles], np.int32)[links.topic]
        shown = (topic >= 0) & (links.start < links.end) & (links.end <= MAX_ABSTRACT)
        self._paper = links.paper[shown]
        self._spans = np.column_stack([links.start[shown], links.end[shown], topic[shown]])
        self._first = np.searchsorted(self._paper, np.arange(len(topic_map.papers) + 1))

    def pieces(self, position: int) -> tuple[list[Piece], list[Piece]]:
        """A paper's title and abstract, cut wherever a mention starts or ends."""
        paper = self._map.papers[position]
        spans = self._spans[self._first[position] : self._first[position + 1]].tolist()
        offset = len(paper.title) + 1
        abstract = paper.abstract[:MAX_ABSTRACT] + ("…" if paper.abstract[MAX_ABSTRACT:] else "")
        return _cut(paper.title, spans, 0), _cut(abstract, spans, offset)

    def papers_mentioning(self, topics: Iterable[int]) -> NDArray[np.int32]:
        return self._by_topic[list(topics)].indices

    @cached_property
    def _by_topic(self) -> csr_array:
        return relation(self._spans[:, 2], self._paper, self._map.graph.direct.shape)


def marked_html(topic_map: TopicMap, position: int) -> tuple[str, str]:
    """A paper's title and abstract as HTML, with the mentions of its own topics marked."""
    graph = topic_map.graph
    names = {topic: graph.topics[topic].name for topic in graph.direct[:, [position]].nonzero()[0].tolist()}

    def html(piece: Piece) -> str:
        text, *topics = [piece] if isinstance(piece, str) else piece
        named = ", ".join(names[topic] for topic in topics if topic in names)
        return f'<mark title="{escape(named)}">{escape(str(text))}</mark>' if named else escape(str(text))

    title, abstract = Mentions(topic_map).pieces(position)
    return "".join(map(html, title)), "".join(map(html, abstract))


def _cut(text: str, spans: list[list[int]], offset: int) -> list[Piece]:
    """`spans` are sorted by start, may overlap, and count from `offset` characters before the text."""
    limit = offset + len(text)
    spans = [span for span in spans if offset <= span[0] and span[1] <= limit]
    cuts = sorted({offset, limit, *(span[0] for span in spans), *(span[1] for span in spans)})
    place = {cut: number for number, cut in enumerate(cuts)}
    pieces: list[Piece] = [text[start - offset : end - offset] for start, end in pairwise(cuts)]
    for start, end, topic in spans:
        for number in range(place[start], place[end]):
            piece = pieces[number]
            pieces[number] = [piece, topic] if isinstance(piece, str) else [*piece, topic]
    return pieces
