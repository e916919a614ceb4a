"""Carrying edits and marks from one map to a newer map of much the same papers."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ..graph.find_topic import find_topic
from ..graph.topic_graph import Topic
from ..papers.paper import Paper
from ..summary.topic_map import TopicMap
from ..text.lemmas import name_key
from .edit import Edit
from .link_changes import is_mention_of
from .marks import Marks, joined_notes

_MENTIONS_COMPARED = 200
_SHORTEST_TELLING_TITLE = 20
"""Shorter titles, such as "Editorial", do not identify a paper."""


def carry(
    edits: Sequence[Edit], marks: Marks, old: TopicMap, new: TopicMap
) -> tuple[tuple[Edit, ...], Marks]:
    """The same edits and marks, in the titles and ids of the new map. Both maps are as built.

    Nothing is dropped: what the new map lacks keeps its old title or id, and has no effect there.
    """
    match = _Counterparts(old, new)
    made: set[str] = set()  # the titles that edits give are the same in every map

    def title(old_title: str) -> str:
        return old_title if old_title in made else match.title(old_title)

    carried = []
    for edit in edits:
        if edit.action == "own":
            made.update(own.name for own in edit.scheme)
        scheme = tuple(
            replace(own, parent=title(own.parent), papers=match.ids(own.papers)) for own in edit.scheme
        )
        to = title(edit.to) if edit.action in ("merge", "move") else edit.to
        # A topic that the new map has merged into another is out of sight already; the other must stay.
        topic = edit.topic if edit.action == "hide" and match.is_absorbed(edit.topic) else title(edit.topic)
        carried.append(Edit(edit.action, topic, to, match.ids(edit.papers), scheme))
        if edit.action == "wrong_meaning":
            made.add(edit.to)
    return tuple(carried), Marks(
        frozenset(match.ids(marks.starred)),
        frozenset(match.ids(marks.read)),
        _moved_notes(marks.paper_notes, match.id),
        _moved_notes(marks.topic_notes, title),
    )


def _moved_notes(notes: Mapping[str, str], counterpart: Callable[[str], str]) -> dict[str, str]:
    moved = defaultdict(list)
    for subject, note in notes.items():
        moved[counterpart(subject)].append(note)
    return {subject: joined_notes(texts) for subject, texts in moved.items()}


class _Counterparts:
    """What the topics and papers of an old map are called in a new one."""

    def __init__(self, old: TopicMap, new: TopicMap) -> None:
        self.old, self.new = old, new
        self._titles: dict[str, str] = {"": ""}

    def title(self, title: str) -> str:
        if title not in self._titles:
            topic = self._new_topic(title)
            self._titles[title] = title if topic is None else self.new.graph.topics[topic].title
        return self._titles[title]

    def is_absorbed(self, title: str) -> bool:
        """Whether its counterpart was a separate topic in the old map."""
        counterpart = find_topic(self.old.graph, self.title(title))
        return counterpart not in (None, find_topic(self.old.graph, title))

    def id(self, id: str) -> str:
        row = self._new_row(self._old_papers.get(id, Paper((id,))))
        return id if row is None else self.new.papers[row].id

    def ids(self, ids: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(self.id, ids)))

    def _new_topic(self, title: str) -> int | None:
        """By any of its titles, then by another spelling of one, then by what its phrases link to now."""
        position = find_topic(self.old.graph, title)
        topic = Topic(title) if position is None else self.old.graph.topics[position]
        for known in (title, *topic.titles):
            if (found := find_topic(self.new.graph, known)) is not None:
                return found
        spelt = self._by_spelling.get(name_key(title))
        return self._linked_instead(topic) if spelt is None else spelt

    def _linked_instead(self, topic: Topic) -> int | None:
        """The topic that most of the old topic's mentions now link to."""
        links = self.old.links
        votes: Counter[str | None] = Counter()
        for at in np.flatnonzero(is_mention_of(links, topic))[:_MENTIONS_COMPARED].tolist():
            paper = self.old.papers[links.paper[at]]
            row, span = self._new_row(paper), (links.start[at], links.end[at])
            if row is not None and self.new.papers[row].text == paper.text and span[0] < span[1]:
                now = {
                    (mention.start, mention.end): mention.title for mention in self.new.links.mentions(row)
                }
                votes[now.get(span)] += 1
        winner = next((title for title, count in votes.items() if 2 * count > votes.total()), None)
        return find_topic(self.new.graph, winner) if winner else None

    def _new_row(self, paper: Paper) -> int | None:
        return next((self._new_rows[key] for key in _paper_keys(paper) if key in self._new_rows), None)

    @cached_property
    def _by_spelling(self) -> dict[str, int]:
        topics = enumerate(self.new.graph.topics)
        return {name_key(title): position for position, topic in topics for title in topic.titles}

    @cached_property
    def _old_papers(self) -> dict[str, Paper]:
        return {id: paper for paper in self.old.papers for id in paper.ids}

    @cached_property
    def _new_rows(self) -> dict[tuple[str, str], int]:
        return {key: row for row, paper in enumerate(self.new.papers) for key in _paper_keys(paper)}


def _paper_keys(paper: Paper) -> list[tuple[str, str]]:
    """What identifies a paper, surest first. Another search service gives it another id."""
    keys = [("id", id) for id in paper.ids]
    if paper.doi:
        keys.append(("doi", paper.doi.casefold()))
    if len(paper.title) >= _SHORTEST_TELLING_TITLE:
        keys.append(("title", f"{paper.title.casefold().rstrip('.')} {paper.year}"))
    return keys
