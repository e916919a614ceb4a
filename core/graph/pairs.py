"""What the papers, the names and Wikipedia say about each pair of topics."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..text.lemmas import ordinariness
from ..themes.space import Floats, PaperSpace, unit_rows
from ..wikipedia.provider import Encyclopedia
from .draft_graph import NO_PAGE, Draft, row_sizes
from .names import core_stems, name_words
from .salience import coherence
from .scores import Features
from .topic_graph import relation, shared_papers


class Pairs:
    """Arrays have the shape (topics, topics). For an edge, the row is the parent and the column the child."""

    def __init__(self, draft: Draft, space: PaperSpace, encyclopedia: Encyclopedia | None) -> None:
        self.draft, self.space, self.encyclopedia = draft, space, encyclopedia
        self.words = [core_stems(topic.title) for topic in draft.topics]

    def edge_features(self) -> Features:
        draft, sizes = self.draft, np.maximum(row_sizes(self.draft.members), 1)
        adjacency = draft.adjacency()
        in_category = (adjacency + adjacency @ adjacency).toarray()
        narrows = (self.shared_words.T == 1) & (self.shared_words < 1)
        return {
            "holds the child's papers": self.beyond_chance,
            "mentioned with the child": self.mentioned_with,
            "in titles with the child": _containment(draft.in_title),
            "parent is a single word": np.array([len(name) == 1 for name in self.words])[:, None],
            "parent's papers alike": coherence(draft.mentions, self.space)[:, None],
            "parent's name is rare": -np.array(
                [min(map(ordinariness, name_words(t.title))) for t in draft.topics]
            )[:, None],
            "log share of the parent": np.log(sizes / draft.paper_count)[:, None],
            "log ratio of sizes": np.log(sizes[:, None] / sizes),
            "papers alike": self.alike,
            "child's name narrows the parent's": narrows,
            "parent's name narrows the child's": narrows.T,
            "names share a word": self.shared_words > 0,
            "in the parent's category": in_category,
            "child's article links to the parent's": self.links.T,
            "parent's score": draft.salience[:, None],
        }

    def synonym_features(self) -> Features:
        most, least = (pick(self.shared_words, self.shared_words.T) for pick in (np.maximum, np.minimum))
        is_article = self.draft.articles != NO_PAGE
        return {
            "same papers": np.minimum(self.holds, self.holds.T),
            "mentioned together": np.maximum(self.mentioned_with, self.mentioned_with.T),
            "one stands inside longer names": np.maximum.outer(self.draft.nesting, self.draft.nesting)
            * (least > 0),
            "papers alike": self.alike,
            "one name within the other": most == 1,
            "share of words in common": least,
            "same last word": _containment(_incidence([name[-1:] for name in self.words]), 0) > 0,
            "different articles": is_article[:, None] & is_article,
        }

    @cached_property
    def holds(self) -> Floats:
        """The share of the column's papers that the row holds."""
        return self.shared / (self.shared.diagonal() + 1)

    @cached_property
    def beyond_chance(self) -> Floats:
        """`holds`, less what a topic of the row's size would hold anyway. From 0 to 1."""
        share = (self.shared.diagonal() / (self.draft.paper_count + 1))[:, None]
        return (np.maximum(self.holds - share, 0) / (1 - share)).astype(np.float32)

    @cached_property
    def mentioned_with(self) -> Floats:
        """The share of the papers that mention the column that also mention the row."""
        return _containment(self.draft.mentions > 0)

    @cached_property
    def shared(self) -> Floats:
        return shared_papers(self.draft.members)

    @cached_property
    def shared_words(self) -> Floats:
        """The share of the words of the column's name that the row's has."""
        return _containment(_incidence(self.words), 0)

    @cached_property
    def alike(self) -> Floats:
        centres = unit_rows((self.draft.mentions.log1p() + self.draft.in_title) @ self.space.vectors)
        return centres @ centres.T

    @cached_property
    def links(self) -> NDArray[np.bool_]:
        """Whether the row's article links to the column's."""
        pages, links = self.draft.articles, np.zeros((len(self.words),) * 2, bool)
        linked = np.flatnonzero(pages != NO_PAGE)
        if self.encyclopedia and len(linked):
            found, by_page = self.encyclopedia.links_out(pages[linked]), linked[np.argsort(pages[linked])]
            target = by_page.take(np.searchsorted(pages[by_page], found.indices), mode="clip")
            is_topic = pages[target] == found.indices
            links[np.repeat(linked, row_sizes(found))[is_topic], target[is_topic]] = True
        return links


def _containment(sets: csr_array, smoothing: float = 1) -> Floats:
    """The share of each column's set that is in each row's. Smoothing makes a small set prove less."""
    shared = shared_papers(sets)
    return shared / (shared.diagonal() + smoothing)


def _incidence(names: Iterable[tuple[str, ...]]) -> csr_array:
    columns: dict[str, int] = {}
    cells = [(row, columns.setdefault(word, len(columns))) for row, name in enumerate(names) for word in name]
    rows, words = np.array(cells, np.int32).reshape(-1, 2).T
    return relation(rows, words, (int(rows.max(initial=-1)) + 1, len(columns)))
