"""The papers of the user's own topics: those inside, the doubtful ones, and those outside them all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ..graph.topic_graph import reachability
from ..summary.topic_map import TopicMap
from ..text.messages import counted
from .edit import Edit, OwnTopic
from .find import matching_papers
from .topic_matching import NameUse, Positions, Scores, TermIndex, candidates, shipped_models

_DOUBT = 2.0
"""A paper is doubtful when its chance is within this factor of the cut-off."""
_MOST_REMEMBERED = 1000
_STEP_OF_BREADTH = 1.6
_ASSOCIATED = 3.0
"""The odds ratio from which the papers with a parent's name go with those of its subtopics."""
_NONE = np.zeros(0, np.intp)


class DoubtfulPaper(NamedTuple):
    id: str
    is_member: bool


@dataclass(frozen=True, eq=False)
class Membership:
    """The papers of an own topic in a whole collection, before any is accepted, rejected or excluded."""

    definition: OwnTopic
    index: TermIndex
    is_heading: bool = False
    """Whether it only groups its subtopics, as "Outcomes" does, and has no papers of its own."""

    @cached_property
    def papers(self) -> Positions:
        """A search gives exactly its matches, so that it can be reported and repeated."""
        if self.definition.query or self.is_heading:
            return self._certain
        rows, odds = self._odds
        return np.union1d(self._certain, rows[odds > 1] if self._has_evidence else _NONE)

    def ranked(self) -> Positions:
        """Its papers, the likeliest first."""
        rows, odds = self._odds
        likelihood = np.zeros(len(self.index.papers))
        likelihood[rows] = odds
        if not self.definition.query:
            likelihood[self._certain] = np.inf
        return self.papers[np.argsort(-likelihood[self.papers], kind="stable")]

    @property
    def description(self) -> str:
        query, chosen = self.definition.query, len(self.definition.papers)
        if self.is_heading:
            return "A heading: it holds the papers of its subtopics."
        if not len(self.papers):
            return f"No paper matches {f'the search {query}' if query else 'its name'}."
        if query:
            extra = f", and {counted(chosen)} that you chose" if chosen else ""
            return f"The papers that match {query}{extra}."
        if chosen:
            return f"{counted(chosen)} that you chose, and similar ones."
        return "The papers that use the words of its name, or are much like those that do."

    def doubtful(self) -> list[DoubtfulPaper]:
        """The papers on which a decision is most worth asking for, in that order."""
        if self.is_heading:
            return []
        rows, odds = self._odds
        is_member = np.isin(rows, self.papers)
        if self.definition.query or not self._has_evidence:
            doubt, is_doubtful = odds, ~is_member & (odds > 1)
        else:
            doubt = np.minimum(odds, 1 / np.maximum(odds, 1e-9))
            is_doubtful = (doubt > 1 / _DOUBT) & ~np.isin(rows, self._certain)
        order = [at for at in np.argsort(-doubt, kind="stable") if is_doubtful[at]]
        return [DoubtfulPaper(self.index.papers[rows[at]].id, bool(is_member[at])) for at in order]

    @cached_property
    def _certain(self) -> Positions:
        """The chosen papers and the matches of the search."""
        papers, query, chosen = self.index.papers, self.definition.query, set(self.definition.papers)
        is_certain = matching_papers(papers, query) if query else np.zeros(len(papers), bool)
        if chosen:
            is_certain = is_certain | [not chosen.isdisjoint(paper.ids) for paper in papers]
        return np.flatnonzero(is_certain)

    @cached_property
    def _name(self) -> NameUse:
        return NameUse.of(self.index, self.definition.name)

    @property
    def _has_evidence(self) -> bool:
        return len(self._certain) > 0 or self._name.is_subject

    @cached_property
    def _odds(self) -> tuple[Positions, Scores]:
        """The candidates, and the chance of each as a multiple of the cut-off."""
        name, examples = self._name, self._certain
        if not len(examples) and not name.in_text.any():
            return _NONE, np.zeros(0)
        if len(examples) and not name.is_subject:
            name = NameUse.of(self.index, "")
        model = shipped_models()["examples" if len(examples) else "name"]
        found = candidates(self.index, name, examples)
        cut_off = model.cut_off * _STEP_OF_BREADTH**-self.definition.breadth
        return found.papers, found.relative_chances(model) / cut_off


_known: WeakKeyDictionary[TopicMap, tuple[TermIndex, dict[OwnTopic, Membership]]] = WeakKeyDictionary()


def membership(built: TopicMap, own: OwnTopic) -> Membership:
    """Worked out once for each map and definition, so that further edits are quick."""
    if built not in _known:
        _known[built] = TermIndex(built.papers, built.space), {}
    (index, found), definition = _known[built], replace(own, parent="")
    if len(found) > _MOST_REMEMBERED:  # a dialog tries a new definition at each keystroke
        found.clear()
    return found.setdefault(definition, Membership(definition, index))


def latest_memberships(built: TopicMap, edits: Sequence[Edit]) -> dict[str, Membership]:
    """Each own topic by its last definition, under its name in lower case."""
    return {
        found.definition.name.casefold(): found
        for edit in edits
        if edit.scheme
        for found in scheme_memberships(built, edit.scheme)
    }


def scheme_memberships(built: TopicMap, scheme: Sequence[OwnTopic]) -> list[Membership]:
    """A parent is a mere heading where the papers with its name have little to do with its subtopics."""
    found = [membership(built, own) for own in scheme]
    position = {own.name: at for at, own in enumerate(scheme)}
    edges = tuple((position[own.parent], at) for at, own in enumerate(scheme) if own.parent in position)
    reach, headings = reachability(len(scheme), edges), set()
    for parent in {parent for parent, _ in edges if not (scheme[parent].query or scheme[parent].papers)}:
        below = [found[child].papers for child in reach[[parent]].indices if child != parent]
        if (
            _odds_ratio(found[parent].papers, np.concatenate([_NONE, *below]), len(built.papers))
            < _ASSOCIATED
        ):
            headings.add(parent)
    return [replace(one, is_heading=True) if at in headings else one for at, one in enumerate(found)]


def _odds_ratio(some: Positions, others: Positions, total: int) -> float:
    """0 where they share no paper. Otherwise each count gets a half added, so that none is 0."""
    both, either = len(np.intersect1d(some, others)), len(np.union1d(some, others))
    only_some, only_others = len(some) - both, either - len(some)
    return both and (both + 0.5) * (total - either + 0.5) / ((only_some + 0.5) * (only_others + 0.5))


def doubtful_papers(built: TopicMap, edits: Sequence[Edit], title: str) -> list[DoubtfulPaper]:
    """The doubtful papers of an own topic that the user has not yet accepted, rejected or excluded."""
    found = latest_memberships(built, edits).get(title.casefold())
    decided = {id for edit in edits if edit.action == "exclude" or edit.topic == title for id in edit.papers}
    return [paper for paper in found.doubtful() if paper.id not in decided] if found else []


def outside_scheme(topic_map: TopicMap) -> Positions:
    """The papers of a revised map that none of the user's own topics holds."""
    graph, is_outside = topic_map.graph, np.ones(len(topic_map.papers), bool)
    for position, topic in enumerate(graph.topics):
        if topic.title in topic_map.revision.scheme:
            is_outside[graph.papers_of(position)] = False
    return np.flatnonzero(is_outside)
