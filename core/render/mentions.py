"""Which stretches of a paper's text to highlight, for the viewer and for the dashboard's pages."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import pairwise

import numpy as np

from ..analysis.reading_order import Positions
from ..summary.topic_map import TopicMap

Piece = str | list[str | int]
"""Plain text, or a list of text and then the topics that it mentions."""

MAX_ABSTRACT = 10_000
"""Keeps a page small when the texts are whole articles."""


class Mentions:
    """The mentions worth marking: those of the summary's topics, and of the topics that a paper is about."""

    def __init__(self, topic_map: TopicMap) -> None:
        self._map, topics = topic_map, topic_map.graph.topics
        number = {title: number for number, topic in enumerate(topics) for title in topic.merged}
        number |= {topic.title: number for number, topic in enumerate(topics)}
        self._topic_of_title = np.array([number.get(title, -1) for title in topic_map.links.titles], np.int32)

    def pieces(self, positions: Positions) -> Iterator[tuple[list[Piece], list[Piece]]]:
        """Each paper's title and abstract, cut wherever a mention starts or ends."""
        owners, spans = self._spans(positions)
        borders = np.searchsorted(owners, np.arange(len(positions) + 1)).tolist()
        for position, (first, last) in zip(positions.tolist(), pairwise(borders), strict=True):
            paper, own = self._map.papers[position], spans[first:last].tolist()
            abstract = paper.abstract[:MAX_ABSTRACT] + ("…" if paper.abstract[MAX_ABSTRACT:] else "")
            yield _cut(paper.title, own, 0), _cut(abstract, own, len(paper.title) + 1)

    def without_mention(self, positions: Positions, topics: Sequence[int]) -> Positions:
        """Those of the papers that have no phrase to mark for any of the topics."""
        owners, spans = self._spans(positions)
        return np.delete(positions, owners[np.isin(spans[:, 2], topics)])

    def _spans(self, positions: Positions) -> tuple[Positions, Positions]:
        """For each mention in some papers, which of them has it; and its start, end and topic."""
        links, wanted = self._map.links, positions.astype(np.int32)
        first = np.searchsorted(links.paper, wanted)
        counts = np.searchsorted(links.paper, wanted, "right") - first
        owners = np.repeat(np.arange(len(wanted)), counts)
        rows = np.arange(len(owners)) + (first - counts.cumsum() + counts)[owners]
        start, end, topic = links.start[rows], links.end[rows], self._topic_of_title[links.topic[rows]]
        title_end = np.array([len(self._map.papers[at].title) for at in wanted.tolist()], np.intp)[owners]
        is_whole = (end <= title_end) | ((start > title_end) & (end <= title_end + MAX_ABSTRACT))
        shown = np.flatnonzero((topic >= 0) & (start < end) & is_whole)
        if len(shown):
            is_member = self._map.graph.direct[topic[shown], links.paper[rows[shown]]]
            shown = shown[is_member | np.isin(topic[shown], self._map.summary.sequence)]
        return owners[shown], np.column_stack([start, end, topic])[shown]


def marked_html(topic_map: TopicMap, position: int) -> tuple[str, str]:
    """A paper's title and abstract as HTML, with the mentions of its own topics marked."""
    graph = topic_map.graph
    names = {topic: graph.topics[topic].name for topic in graph.direct[:, [position]].nonzero()[0].tolist()}

    def html(piece: Piece) -> str:
        text, *topics = [piece] if isinstance(piece, str) else piece
        named = ", ".join(names[topic] for topic in topics if topic in names)
        return f'<mark title="{escape(named)}">{escape(str(text))}</mark>' if named else escape(str(text))

    ((title, abstract),) = Mentions(topic_map).pieces(np.array([position]))
    return "".join(map(html, title)), "".join(map(html, abstract))


def _cut(text: str, spans: list[list[int]], offset: int) -> list[Piece]:
    """`spans` may overlap, and count from `offset` characters before the text."""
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
