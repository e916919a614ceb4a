"""The papers and lists that the viewer's panel shows, as JSON: some sent ahead, and the rest on request.

A list has a key: "topic:TITLE", "similar:POSITION", "uncovered" or "only-first". It holds the positions of
all its papers, so that the browser sorts, filters and pages it, and asks only for the papers that it shows.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ..analysis.marks import Marks
from ..analysis.quotations import Quotation, quotations
from ..analysis.reading_order import Positions, ReadingOrder, years_in_words
from ..analysis.similar_papers import most_similar, shared_terms
from ..graph.find_topic import find_topic
from ..papers.work_types import is_review
from ..summary.summary import DEFAULT_SIZE
from ..summary.topic_map import TopicMap
from .addresses import paper_address
from .citations import byline
from .coverage import covering_sizes
from .drawing import Json, describe, drawing
from .escaping import web_address
from .mentions import Mentions, Piece

__all__ = ["Json", "ViewerData", "drawing"]

PAGE = 10
UNCOVERED, ONLY_FIRST = "uncovered", "only-first"
_SENT_WHOLE = 300
"""Up to so many papers go to the dashboard at once. Of more, the first pages of the first topics do."""
_EXPORTED_WHOLE = 2000
"""An exported page of more papers has reasons and similar papers only for the first pages of each topic."""
_MAX_REQUESTED = 1000
_SIMILAR, _SIMILAR_MEMBERS = 5, 2
_MEMBERS_COMPARED = 2000


class ViewerData:
    def __init__(self, topic_map: TopicMap) -> None:
        # A copy, so that a cache keyed weakly by the map can let both go.
        self._map = replace(topic_map, known_space=topic_map.space)
        self._order, self._mentions = ReadingOrder(self._map), Mentions(self._map)

    def scene(self, *, stands_alone: bool = False) -> Json:
        """The map, its coverage and its first content. One that stands alone cannot ask for more."""
        sequence, order = self._map.summary.sequence, self._order
        first, beyond = covering_sizes(self._map), covering_sizes(self._map, start=1)

        def reached(sizes: Positions) -> list[int]:
            return np.bincount(sizes, minlength=len(sequence) + 1).cumsum()[: len(sequence) + 1].tolist()

        in_first = int(np.count_nonzero(first == 1)) if sequence else 0
        sort_keys = {"citations": order.citations, "date": order.years}
        return drawing(self._map) | {
            "covered": reached(first),
            "onlyFirst": [in_first - count for count in reached(beyond[first == 1])],
            "sortKeys": {sort: values.tolist() for sort, values in sort_keys.items() if values.any()},
            "pageSize": PAGE,
            "content": self._sent_ahead(stands_alone),
        }

    def answer(self, request: Json) -> Json:
        """A list, if the request has `needsList`, or else those of its papers that are in `papers`."""
        key, count = str(request.get("list")), len(self._map.papers)
        kind, _, name = key.partition(":")
        topic = find_topic(self._map.graph, name) if kind == "topic" else None
        if not request.get("needsList"):
            asked = [
                paper for paper in request.get("papers") or [] if type(paper) is int and 0 <= paper < count
            ]
            shown = np.array(asked[:_MAX_REQUESTED], np.intp)
            return self._content([], [] if topic is None else self._reasons(key, topic, shown), asked)
        if topic is not None:
            (found,) = self._topic_lists([topic])
            found["key"] = key
            return self._content([found], self._reasons(key, topic, self._order.ranked(topic)[:PAGE]))
        if kind == "similar" and name.isdecimal() and int(name) < count:
            return self._content(self._similar_lists(np.array([int(name)])), [])
        return self._content([self._rest(key) if key in (UNCOVERED, ONLY_FIRST) else _list(key, [])], [])

    def notes(self, marks: Marks) -> Json:
        """Stars, read marks and notes, and how many papers of each topic of the summary have been read."""
        graph, papers = self._map.graph, self._map.papers
        ids = marks.starred | marks.read | marks.paper_notes.keys()
        marked = {
            at: papers[at] for at in sorted({self._positions[id] for id in ids if id in self._positions})
        }
        is_read = np.zeros(len(papers), bool)
        is_read[[at for at, paper in marked.items() if marks.is_read(paper)]] = True
        return {
            "papers": [
                {
                    "id": paper.id,
                    "position": at,
                    "starred": marks.is_starred(paper),
                    "read": marks.is_read(paper),
                    "note": marks.note_on_paper(paper),
                }
                for at, paper in marked.items()
            ],
            "topics": [
                (topic.title, note)
                for topic in (graph.topics if marks.topic_notes else ())
                if (note := marks.note_on_topic(topic))
            ],
            "read": [int(is_read[graph.papers_of(topic)].sum()) for topic in self._map.summary.sequence],
        }

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {id: position for position, paper in enumerate(self._map.papers) for id in paper.ids}

    def _sent_ahead(self, stands_alone: bool) -> Json:
        count, topics = len(self._map.papers), self._map.summary.sequence
        is_whole = count <= (_EXPORTED_WHOLE if stands_alone else _SENT_WHOLE)
        if not (is_whole or stands_alone):
            topics = topics[:DEFAULT_SIZE]
        lists = self._topic_lists(topics)
        shown = [self._order.ranked(topic)[: None if is_whole else PAGE] for topic in topics]
        reasons = [
            reason
            for found, topic, papers in zip(lists, topics, shown, strict=True)
            for reason in self._reasons(found["key"], topic, papers)
        ]
        if not (is_whole or stands_alone):
            return self._content(lists, reasons)
        compared = np.arange(count) if is_whole else np.unique([at for some in shown for at in some])
        lists += [self._rest(UNCOVERED), self._rest(ONLY_FIRST), *self._similar_lists(compared)]
        return self._content(lists, reasons, range(count))

    def _content(self, lists: list[Json], reasons: list[Json], papers: Iterable[int] = ()) -> Json:
        """With the papers that each list starts with, and those that lists and reasons refer to."""
        needed = {*papers, *(paper for reason in reasons for paper in reason["similar"])}
        for found in lists:
            needed.update(found["papers"][:PAGE])
            needed.update(
                item["paper"] for part in ("readFirst", "quotations") for item in found.get(part, ())
            )
        positions = sorted(needed)
        texts = zip(positions, self._mentions.pieces(np.array(positions, np.intp)), strict=True)
        return {"lists": lists, "reasons": reasons, "papers": [self._paper(at, *text) for at, text in texts]}

    def _topic_lists(self, topics: Sequence[int]) -> list[Json]:
        quoted = quotations(self._map, self._order, topics)
        return [self._topic_list(topic, quoted[topic]) for topic in topics]

    def _topic_list(self, topic: int, quoted: list[Quotation]) -> Json:
        papers = self._order.ranked(topic)
        return _list(f"topic:{self._map.graph.topics[topic].title}", papers.tolist()) | {
            "topic": describe(self._map, topic),
            "under": self._under(topic),
            "terms": self._map.space.telling_terms(papers, 6),
            "years": years_in_words(self._order.years[papers]),
            "quotations": [quotation._asdict() for quotation in quoted],
            "readFirst": [recommended._asdict() for recommended in self._order.read_first(topic)],
        }

    def _under(self, topic: int) -> list[int]:
        """The topic and its descendants."""
        return self._map.graph.reach[[topic]].indices.tolist()

    def _rest(self, key: str) -> Json:
        """Those covered last come first, so that the list for any T is a prefix of this one."""
        sizes = covering_sizes(self._map, start=int(key == ONLY_FIRST))
        in_first = (covering_sizes(self._map) == 1) & bool(self._map.summary.sequence)
        papers = self._order.by_title(np.flatnonzero(in_first == (key == ONLY_FIRST)))
        return _list(key, papers[np.argsort(-sizes[papers], kind="stable")].tolist())

    def _similar_lists(self, papers: Positions) -> list[Json]:
        found = zip(papers.tolist(), most_similar(self._map.space, papers, _SIMILAR), strict=True)
        return [_list(f"similar:{paper}", [paper, *similar]) for paper, similar in found]

    def _reasons(self, key: str, topic: int, papers: Positions) -> list[Json]:
        """Why each of these papers is under the topic, for those that have no phrase to mark."""
        unmarked = self._mentions.without_mention(papers, self._under(topic))
        if not len(unmarked):
            return []
        space, members = self._map.space, self._order.ranked(topic)[:_MEMBERS_COMPARED]
        terms = shared_terms(space, unmarked, self._order.typical_weights(topic))
        similar = most_similar(space, unmarked, _SIMILAR_MEMBERS, members)
        return [
            {"list": key, "paper": paper, "terms": shared, "similar": closest}
            for paper, shared, closest in zip(unmarked.tolist(), terms, similar, strict=True)
        ]

    def _paper(self, position: int, title: list[Piece], abstract: list[Piece]) -> Json:
        paper = self._map.papers[position]
        optional = {
            "title": title,
            "abstract": abstract,
            "byline": byline(paper),
            "citations": paper.citations,
            "doi": paper.doi,
            "address": paper_address(paper),
            "openAccess": web_address(paper.open_access_url),
            "retracted": paper.retracted,
            "review": is_review(paper),
        }
        return {"position": position, "id": paper.id} | {
            key: value for key, value in optional.items() if value
        }


def _list(key: str, papers: list[int]) -> Json:
    return {"key": key, "papers": papers}
