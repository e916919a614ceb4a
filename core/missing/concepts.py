"""The topics that a collection mentions, merged and named as its map has them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array

from ..graph.names import bare_title
from ..graph.topic_graph import Topic, relation
from ..linking.linker import prepare
from ..linking.links import Links
from ..papers.paper import Paper
from ..summary.topic_map import TopicMap
from ..themes.space import PaperSpace, build_space
from ..wikipedia.provider import Encyclopedia

_MENTIONS_SAMPLED = 40
_CATEGORY_LEVELS = 3
"""Further up, Wikipedia's categories drift to other subjects."""


@dataclass(frozen=True, eq=False)
class LinkedPapers:
    """Papers that need no map: records that came linked, or texts to hold against another collection."""

    papers: tuple[Paper, ...]
    links: Links
    query: str = ""

    @cached_property
    def space(self) -> PaperSpace:
        return build_space(prepare(self.papers))


Collection = TopicMap | LinkedPapers


def query_of(collection: Collection) -> str:
    return collection.provenance.query if isinstance(collection, TopicMap) else collection.query


def came_linked(papers: Iterable[Paper]) -> bool:
    """Whether all of these records brought their own list of topics."""
    return all(paper.topics is not None for paper in papers)


class Concepts:
    """The topics of a background, as the columns of matrices whose rows are papers.

    The merges, renames and hidden topics of the background's map apply, and then those of the map whose
    papers are advised.
    """

    def __init__(self, background: Collection, advised: Collection) -> None:
        self.background = background
        self.maps = [one for one in dict.fromkeys([background, advised]) if isinstance(one, TopicMap)]
        self._in_graphs: dict[str, Topic] = {}
        for topic_map in self.maps:
            known = {title: topic for topic in topic_map.graph.topics for title in topic.titles}
            earlier = {title: known.get(topic.title, topic) for title, topic in self._in_graphs.items()}
            self._in_graphs = earlier | known
        self._columns: dict[str, int] = {}
        self.of_links = np.array(
            [
                self._columns.setdefault(self.title(title), len(self._columns))
                for title in background.links.titles
            ],
            np.int32,
        )
        """The column of each of the background's `links.titles`."""
        self.titles = list(self._columns)
        self.is_phrase = np.ones(len(self.titles), bool)
        self.is_phrase[self.of_links[np.array(background.links.kinds, str) != "phrase"]] = False
        self.hidden = frozenset(self.title(title) for one in self.maps for title in one.revision.hidden)
        self.mentioned = self._relation(background.links, self.of_links)
        """Boolean, shape (the background's papers, concepts)."""
        self.counts = np.bincount(self.mentioned.indices, minlength=len(self.titles))
        """How many papers mention each concept."""

    def __len__(self) -> int:
        return len(self.titles)

    def title(self, title: str) -> str:
        """The title that a topic has after merges."""
        return topic.title if (topic := self._in_graphs.get(title)) else title

    def topic(self, title: str) -> Topic:
        """With its name and definition, where a map has them."""
        is_phrase = title in self._columns and self.is_phrase[self._columns[title]]
        return self._in_graphs.get(title) or Topic(title, "phrase" if is_phrase else "article")

    def columns(self, titles: Iterable[str]) -> NDArray[np.int32]:
        """-1 for a topic that the background does not mention."""
        return np.array([self._columns.get(self.title(title), -1) for title in titles], np.int32)

    def vectors(self, links: Links, least_confidence: float = 0, only_articles: bool = False) -> csr_array:
        """Boolean, shape (papers, concepts): what the papers of any links mention."""
        columns = self.of_links if links is self.background.links else self.columns(links.titles)
        if only_articles:  # a phrase may bear the title of an article on another sense
            columns = np.where(np.array(links.kinds, str) == "phrase", -1, columns)
        if columns is self.of_links and not least_confidence:
            return self.mentioned
        return self._relation(links, columns, least_confidence)

    def from_graph(self, topic_map: TopicMap) -> csr_array:
        """Boolean, shape (the map's topics, concepts): which concept each topic is."""
        columns = self.columns(topic.title for topic in topic_map.graph.topics)
        return relation(np.flatnonzero(columns >= 0), columns[columns >= 0], (len(columns), len(self)))

    @cached_property
    def broader(self) -> csr_array:
        """Boolean, shape (concepts, concepts): whether a map has the row as a subtopic of the column."""
        above = csr_array((len(self), len(self)), dtype=bool)
        for topic_map in self.maps:
            same = self.from_graph(topic_map)
            above += same.T @ topic_map.graph.subtopic_reach.T @ same
        return above > eye_array(len(self), dtype=bool, format="csr")

    def categories_above(self, mentioned: csr_array, index: Encyclopedia) -> csr_array:
        """For each row of concepts, those that name one of their Wikipedia categories or a category above it."""
        articles = np.unique(mentioned.indices)
        articles = articles[~self.is_phrase[articles]]
        pages = index.resolve([self.titles[concept] for concept in articles.tolist()])
        articles, pages = articles[pages >= 0], pages[pages >= 0]
        reached = relation(articles, np.arange(len(pages)), (len(self), len(pages)))
        above = csr_array((len(self), len(self)), dtype=bool)
        for _ in range(_CATEGORY_LEVELS):
            parents = index.categories(pages)
            pages = np.unique(parents.indices)
            reached = reached @ parents[:, pages].astype(bool)
            # A category's name is often the plural of its article's.
            names = [bare_title(title) for title in index.titles(pages)]
            same = np.maximum(self.columns(names), self.columns(name.removesuffix("s") for name in names))
            above += reached @ relation(np.flatnonzero(same >= 0), same[same >= 0], (len(pages), len(self)))
        return mentioned @ above

    @cached_property
    def holders(self) -> csr_array:
        """Boolean, shape (concepts, the background's papers)."""
        return self.mentioned.T.tocsr()

    @cached_property
    def mention_columns(self) -> NDArray[np.int32]:
        """The concept of each mention in the background's links."""
        return self.of_links[self.background.links.topic]

    def phrases(self, concept: int) -> Counter[str]:
        """The words by which the background's papers mention a concept, counted in an even sample."""
        links, papers = self.background.links, self.background.papers
        mentions = row(self._mentions, concept)
        mentions = mentions[:: len(mentions) // _MENTIONS_SAMPLED + 1]
        places = (column[mentions].tolist() for column in (links.paper, links.start, links.end))
        return Counter(
            papers[paper].text[start:end] for paper, start, end in zip(*places, strict=True) if end
        )

    @cached_property
    def _mentions(self) -> csr_array:
        """Shape (concepts, mentions)."""
        count = len(self.mention_columns)
        return relation(self.mention_columns, np.arange(count), (len(self), count))

    def _relation(self, links: Links, columns: NDArray[np.int32], least_confidence: float = 0) -> csr_array:
        concepts = columns[links.topic]
        kept = (concepts >= 0) & (links.confidence >= least_confidence)
        return relation(links.paper[kept], concepts[kept], (links.paper_count, len(self)))


def row(matrix: csr_array, position: int) -> NDArray[np.int32]:
    """The columns that are set in one row."""
    return matrix.indices[matrix.indptr[position] : matrix.indptr[position + 1]]


def rows_as_lists(matrix: csr_array) -> Sequence[list[int]]:
    """The columns that are set in each row."""
    columns, borders = matrix.indices.tolist(), matrix.indptr.tolist()
    return [columns[start:end] for start, end in pairwise(borders)]
