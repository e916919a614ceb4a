"""A summary as the first draft of a literature review, in blocks that Markdown and Word both write."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from ..analysis.marks import Marks
from ..analysis.own_topics import outside_scheme
from ..analysis.quotations import quotations
from ..analysis.reading_order import Positions, ReadingOrder, years_in_words
from ..papers.work_types import is_review
from ..summary.topic_map import TopicMap
from ..text.messages import counted
from .addresses import paper_address, wikipedia_address
from .citations import with_full_stop
from .coverage import covering_sizes
from .credits import small_print
from .methods_paragraph import methods_paragraph
from .outline import OUTSIDE_SCHEME, OutlineRow, outline

_FURTHER_PAPERS = 8


class Span(NamedTuple):
    text: str
    style: Literal["", "bold", "italic"] = ""
    address: str = ""


class Citation(NamedTuple):
    papers: Sequence[int]


class Block(NamedTuple):
    kind: Literal["heading", "label", "paragraph", "quotation", "bullet", "contents", "small print"]
    content: Sequence[str | Span | Citation]
    level: int = 0
    """Of a heading or a line of the contents, from 0."""


class Review:
    def __init__(self, topic_map: TopicMap, size: int, marks: Marks) -> None:
        self._map, self._size, self._marks = topic_map, size, marks
        self._order, self._topics = ReadingOrder(topic_map), topic_map.summary.sequence[:size]
        self._quoted = quotations(topic_map, self._order, self._topics, each_once=True)
        self._is_marked = np.array(
            [marks.is_starred(paper) or bool(marks.note_on_paper(paper)) for paper in topic_map.papers], bool
        )

    def blocks(self) -> Iterator[Block]:
        rows, topics = outline(self._map.summary, self._size), self._map.graph.topics
        name = self._map.provenance.name or "Topic map"
        yield Block("heading", [name.capitalize() if name.islower() else name])
        yield Block("paragraph", [methods_paragraph(self._map, self._size)])
        for row in rows:
            topic = self._topics[row.position]
            yield Block("contents", [f"{topics[topic].name} ({len(self._order.ranked(topic)):,})"], row.depth)
        for row in rows:
            yield from self._section(row)
        yield from self._appendix("Not covered", np.flatnonzero(covering_sizes(self._map) > self._size))
        if self._map.revision.scheme:
            yield from self._appendix(OUTSIDE_SCHEME, np.asarray(outside_scheme(self._map), np.intp))
        yield Block("small print", [" ".join(small_print(self._map))])

    def _section(self, row: OutlineRow) -> Iterator[Block]:
        number = self._topics[row.position]
        topic, papers = self._map.graph.topics[number], self._order.ranked(number)
        yield Block("heading", [topic.name], row.depth + 1)
        search = self._map.revision.scheme.get(topic.title, "")
        others = ", ".join(self._map.graph.topics[self._topics[at]].name for at in row.other_parents)
        profile = self._profile(papers, search and f"Search: {search}", others and f"Also under {others}")
        yield Block("paragraph", [Span(profile, "italic")])
        if topic.definition and topic.kind != "own":
            address = wikipedia_address(topic, self._map.provenance.wikipedia)
            source: list[str | Span] = [" (", Span("Wikipedia", address=address), ")"] if address else []
            yield Block("paragraph", [topic.definition, *source])
        for paragraph in filter(str.strip, self._marks.note_on_topic(topic).splitlines()):
            yield Block("paragraph", [Span("Note:", "bold"), f" {paragraph}"])
        for quoted in self._quoted[number]:
            yield Block("quotation", [f"“{quoted.text}” ", Citation([quoted.paper])])

        remaining = self._not_in_subsections(number, papers)
        has_subsections = len(remaining) < len(papers)
        # The typical papers of a broad topic come again in its subsections.
        reasons = {
            paper: reason
            for paper, reason in self._order.read_first(number)
            if not (has_subsections and reason == "Typical")
        }
        cited = [*reasons, *(quoted.paper for quoted in self._quoted[number])]
        reasons |= {
            paper: "" for paper in remaining[self._is_marked[remaining]].tolist() if paper not in reasons
        }
        if reasons:
            yield Block("label", [Span("Read first", "bold")])
        yield from (self._listed(paper, reason) for paper, reason in reasons.items())
        further = remaining[~np.isin(remaining, [*cited, *reasons])].tolist()
        if further := [paper for paper in further if not self._map.papers[paper].retracted]:
            more = len(further) - _FURTHER_PAPERS
            ending = f", and {more:,} more." if more > 0 else "."
            label = "Further papers, in no subsection: " if has_subsections else "Further papers: "
            yield Block("paragraph", [label, Citation(further[:_FURTHER_PAPERS]), ending])

    def _profile(self, papers: Positions, *more: str) -> str:
        said = [", ".join(filter(None, (counted(len(papers)), years_in_words(self._order.years[papers]))))]
        if len(papers) > 1 and (terms := self._map.space.telling_terms(papers, 6)):
            said.append("Telling terms: " + ", ".join(terms))
        return " ".join(map(with_full_stop, filter(None, [*said, *more])))

    def _not_in_subsections(self, topic: int, papers: Positions) -> Positions:
        graph = self._map.graph
        below = [other for other in graph.reach[[topic]].indices if other != topic and other in self._topics]
        return papers[~np.isin(papers, graph.transitive[np.array(below, np.intp)].indices)]

    def _appendix(self, heading: str, papers: Positions) -> Iterator[Block]:
        if not len(papers):
            return
        yield Block("heading", [heading], 1)
        yield Block("paragraph", [Span(self._profile(papers), "italic")])
        papers = self._order.by_centrality(papers)
        listed = papers[self._is_marked[papers] | (np.arange(len(papers)) < _FURTHER_PAPERS)]
        yield from (self._listed(paper, "") for paper in listed.tolist())
        if more := len(papers) - len(listed):
            yield Block("bullet", [f"… and {more:,} more"])

    def _listed(self, position: int, reason: str) -> Block:
        paper = self._map.papers[position]
        tags = [reason.lower()] if reason else []
        tags += ["review"] if is_review(paper) and "review" not in reason.lower() else []
        tags += ["starred"] if self._marks.is_starred(paper) else []
        tags += ["retracted"] if paper.retracted else []
        content: list[str | Span | Citation] = []
        if tags:
            content += [Span(", ".join(tags).capitalize() + ":", "bold"), " "]
        title = paper.title.rstrip(". ") or f"Paper {paper.id}"
        content += [Span(title, address=paper_address(paper)), f" ({paper.year}) " if paper.year else " "]
        content.append(Citation([position]))
        if note := self._marks.note_on_paper(paper):
            content += [". ", Span(f"Note: {note}", "italic")]
        return Block("bullet", content)
