"""Applying edits to a map's graph and links, in the order made."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..graph.find_topic import find_topic
from ..graph.topic_graph import Topic
from ..summary.topic_map import TopicMap
from ..text.lemmas import name_key
from . import graph_changes, link_changes
from .edit import Edit, OwnTopic
from .own_topics import latest_memberships

_MENTIONS_READ = 2000


class Editor:
    """The state of a map after some edits. Papers keep their positions: excluded ones are only marked."""

    def __init__(self, built: TopicMap, edits: Sequence[Edit]) -> None:
        self.built, self.graph, self.links = built, built.graph, built.links
        if built.summary.sequence:  # in a graph from elsewhere, the topic shown first may not be the main one
            self.graph = replace(self.graph, main_topic=built.summary.sequence[0])
        self.is_excluded = np.zeros(len(built.papers), bool)
        self.placed: dict[str, str] = {}
        """The last of "pin" and "hide" that was said of each title."""
        self.moves: dict[str, str] = {}
        """The parent that the user gave each title."""
        self.scheme: dict[str, OwnTopic] = {}
        """The user's own topics by title, in order."""
        self.hidden_main_titles: tuple[str, ...] = ()
        self._retitled: dict[str, str] = {}
        self._memberships = latest_memberships(built, edits)
        names_papers = any(edit.papers for edit in edits)
        self._rows = paper_rows(built) if names_papers else {}
        self.unapplied = frozenset(number for number, edit in enumerate(edits) if not self._apply(edit))
        """The positions of the edits whose topics this map lacks."""

    def title_now(self, title: str) -> str:
        """The title itself, or the phrase that a wrong meaning turned it into."""
        return self._retitled.get(title, title)

    def find(self, title: str) -> int | None:
        return find_topic(self.graph, self.title_now(title))

    def _apply(self, edit: Edit) -> bool:
        papers = [self._rows[id] for id in edit.papers if id in self._rows]
        if edit.action == "exclude":
            self.is_excluded[papers] = True
        elif edit.action == "own":
            self._add_own(edit.scheme)
        elif (topic := self.find(edit.topic)) is None:
            return False
        elif edit.action in ("merge", "move"):
            other = self.find(edit.to)
            return other is not None and (self._merge if edit.action == "merge" else self._move)(topic, other)
        elif edit.action in ("add", "reject"):
            self._relink(topic, papers, linked=edit.action == "add")
        elif edit.action == "rename":
            self.graph = graph_changes.replaced(
                self.graph, topic, replace(self.graph.topics[topic], label=edit.to)
            )
        elif edit.action == "wrong_meaning":
            self._make_phrase(topic, edit.to)
        elif edit.action == "hide" and topic == self.graph.main_topic:
            self._hide_main_topic(topic, edit.topic)
        else:
            self.placed[self.title_now(edit.topic)] = edit.action
        return True

    def _relink(self, position: int, papers: list[int], linked: bool) -> None:
        self.graph = graph_changes.relinked(self.graph, position, papers, linked)
        if (topic := self.graph.topics[position]).kind != "own":  # which has no mentions
            change = link_changes.with_mentions if linked else link_changes.without_mentions
            self.links = change(self.links, topic, papers)

    def _hide_main_topic(self, position: int, title: str) -> None:
        topic = self.graph.topics[position]
        if self.title_now(title) == topic.title and (topic.kind != "own" or topic.title in self.scheme):
            self.hidden_main_titles += topic.titles
            self.graph = graph_changes.with_plain_root(self.graph, position)

    def _merge(self, topic: int, into: int) -> bool:
        if topic != into:
            self.graph = graph_changes.merged(self.graph, topic, into)
        return True

    def _move(self, topic: int, parent: int) -> bool:
        if topic == self.graph.main_topic or graph_changes.is_under(self.graph, parent, topic):
            return False
        self.graph = graph_changes.moved(self.graph, topic, parent)
        self.moves[self.graph.topics[topic].title] = self.graph.topics[parent].title
        return True

    def _make_phrase(self, position: int, phrase: str) -> None:
        topic = self.graph.topics[position]
        if topic.kind in ("phrase", "own"):
            return
        if not phrase or find_topic(self.graph, phrase) not in (None, position):
            phrase = papers_phrase(replace(self.built, graph=self.graph, links=self.links), position)
        self.links = link_changes.as_phrase(self.links, topic, phrase)
        plain = replace(topic, title=phrase, kind="phrase", merged=(), definition="")
        self.graph = graph_changes.replaced(self.graph, position, plain)
        if topic.title not in self.moves:
            self.graph = graph_changes.detached(self.graph, position)
        self._retitled |= dict.fromkeys(topic.titles, phrase)
        if topic.title in self.placed:
            self.placed[phrase] = self.placed.pop(topic.title)

    def _add_own(self, scheme: Sequence[OwnTopic]) -> None:
        """A topic that is defined again keeps its other edits, and has its last definition throughout."""
        known = {topic.title.casefold() for topic in self.graph.topics if topic.title in self.scheme}
        named = {own.name.casefold() for own in scheme}
        self.placed = {
            title: action for title, action in self.placed.items() if title.casefold() not in named
        }
        new = {own.name.casefold(): own for own in scheme if own.name.casefold() not in known}
        for own in new.values():
            self._make_room(own.name)
        found = [self._memberships[key] for key in new]
        first = len(self.graph.topics)
        topics = [
            Topic(own.name, "own", definition=one.description)
            for own, one in zip(new.values(), found, strict=True)
        ]
        self.graph = graph_changes.added(self.graph, topics, [one.papers for one in found])
        self.scheme |= {topic.title: one.definition for topic, one in zip(topics, found, strict=True)}
        if len(scheme) > 1:  # a codebook sets the order, also of the topics that it defines again
            titles = {title.casefold(): title for title in self.scheme}
            for title in (titles[own.name.casefold()] for own in scheme):
                self.scheme[title] = self.scheme.pop(title)
        self._connect(dict(enumerate((own.parent for own in new.values()), first)))
        for own in (own for own in scheme if own.name.casefold() in known):
            topic, parent = (
                self.find(own.name),
                self.find(own.parent) if own.parent else self.graph.main_topic,
            )
            if topic is not None and parent is not None:
                self._move(topic, parent)

    def _make_room(self, name: str) -> None:
        """Titles are distinct, so the user's topic takes the place of the map's topic of that name."""
        key = name.casefold()
        self._retitled.pop(name, None)
        for position, topic in reversed(list(enumerate(self.graph.topics))):
            if key in (topic.title.casefold(), topic.label.casefold()):
                is_root = position == self.graph.main_topic
                change = graph_changes.with_plain_root if is_root else graph_changes.removed
                self.graph = change(self.graph, position)

    def _connect(self, parents: dict[int, str]) -> None:
        """Put new topics under their parents, or under the main topic where a parent is gone or circular."""
        above: dict[int, int | None] = {}
        for topic, title in parents.items():
            ancestor = parent = self.find(title) if title else None
            while ancestor in above:
                ancestor = above[ancestor]
            above[topic] = self.graph.main_topic if parent is None or ancestor == topic else parent
        edges = ((parent, topic) for topic, parent in above.items() if parent is not None)
        self.graph = replace(self.graph, edges=(*self.graph.edges, *edges))


def paper_rows(topic_map: TopicMap) -> dict[str, int]:
    return {id: row for row, paper in enumerate(topic_map.papers) for id in paper.ids}


def papers_phrase(topic_map: TopicMap, position: int) -> str:
    """The papers' commonest words for a topic that no other topic is named by, or else its title."""
    graph, links = topic_map.graph, topic_map.links
    at = np.flatnonzero(link_changes.is_mention_of(links, graph.topics[position]))[:_MENTIONS_READ]
    spans = zip(links.paper[at].tolist(), links.start[at].tolist(), links.end[at].tolist(), strict=True)
    written = {(row, " ".join(topic_map.papers[row].text[start:end].split())) for row, start, end in spans}
    spellings = Counter(phrase for _, phrase in written)
    # Counted once a paper, since one that defines an abbreviation then repeats it.
    users = Counter(key for _, key in {(row, name_key(phrase)) for row, phrase in written})
    for phrase in sorted(spellings, key=lambda one: (-users[name_key(one)], -spellings[one], -len(one), one)):
        if phrase and find_topic(graph, phrase) in (None, position):
            return phrase[0].upper() + phrase[1:] if phrase.split()[0].islower() else phrase
    return graph.topics[position].title
