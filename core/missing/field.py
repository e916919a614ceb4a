"""A linked collection: the papers to advise, or the background to hold them against."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from ..errors import TopicScopeError
from ..graph.build import build_graph
from ..graph.titles import is_filler
from ..graph.topic_graph import Topic
from ..linking.linker import prepare
from ..linking.links import Links
from ..papers.paper import Paper
from ..pipeline import link_papers
from ..progress import Progress, silent
from ..summary.topic_map import TopicMap
from ..text.tokens import Tokens
from ..wikipedia.provider import Encyclopedia, Provider
from .corpus import Corpus
from .likeness import word_matrix

_MOST_CENTRES = 300


@dataclass(frozen=True, eq=False)
class Field:
    papers: tuple[Paper, ...]
    links: Links
    provider: Provider | None = None
    """Tells which topics a text names. Without it, the names that these papers use have to do."""
    query: str = ""
    saved_topics: tuple[Topic, ...] | None = None

    @cached_property
    def tokens(self) -> Tokens:
        return prepare(self.papers)

    @cached_property
    def words(self) -> csr_array:
        return word_matrix(self.tokens)

    @cached_property
    def encyclopedia(self) -> Encyclopedia | None:
        has_text = len(self.tokens.word) > 0
        return self.provider.consult(self.tokens, self.query) if self.provider and has_text else None

    @cached_property
    def topics(self) -> tuple[Topic, ...]:
        """Those of its graph, which know the titles that were merged into them."""
        if self.saved_topics is not None or self.came_linked:
            return self.saved_topics or ()
        return build_graph(self.links, self.tokens, self.encyclopedia, self.query)[0].topics

    @cached_property
    def corpus(self) -> Corpus:
        return Corpus(self.papers, self.links.titles, self.links.matrix)

    @property
    def came_linked(self) -> bool:
        return all(paper.topics is not None for paper in self.papers)


def link_field(
    papers: Sequence[Paper], provider: Provider | None, query: str = "", progress: Progress = silent
) -> Field:
    return Field(tuple(papers), link_papers(papers, provider, query, progress), provider, query)


def saved_field(topic_map: TopicMap, provider: Provider | None = None) -> Field:
    query = topic_map.provenance.query
    return Field(topic_map.papers, topic_map.links, provider, query, topic_map.graph.topics)


def wikipedia_around(field: Field, provider: Provider | None, progress: Progress = silent) -> Field:
    """The articles on a field's commonest topics and those around them, as records that came linked."""
    if provider is None:
        raise TopicScopeError(
            "The Wikipedia background needs a Wikipedia: a local index or the live one. "
            "Choose one, or use the collection as its own background."
        )
    titles, kinds = field.links.titles, field.links.kinds
    ranked = np.argsort(-field.corpus.counts, kind="stable").tolist()
    centres = [
        titles[topic] for topic in ranked if kinds[topic] == "article" and not is_filler(titles[topic])
    ]
    if not centres:
        raise TopicScopeError(
            "None of these papers' topics is a Wikipedia article, so there is nowhere to start from. "
            "Map them again with Wikipedia, or use the collection as its own background."
        )
    progress("Reading Wikipedia around these topics", 0.7)
    articles = provider.neighbourhood(centres[:_MOST_CENTRES], progress)
    if not articles:
        raise TopicScopeError(
            f"{provider.name} has no articles around these topics. Choose another background."
        )
    return link_field([Paper((title,), topics=tuple(links)) for title, links in articles.items()], None)
