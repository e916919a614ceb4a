"""The whole job: find similar documents, rank their topics, and leave out what the paper already says."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from ..errors import TopicScopeError
from ..graph.topic_graph import relation
from ..linking.linker import link_draft, prepare
from ..linking.links import Links
from ..linking.lookup import look_up
from ..linking.named import named_topics
from ..papers.paper import Paper
from ..summary.topic_map import TopicMap
from ..text.messages import counted
from ..text.tokens import Tokens
from ..themes.space import PaperSpace
from ..wikipedia.encyclopedia import ArrayEncyclopedia
from ..wikipedia.provider import Encyclopedia, Provider
from . import similar
from .advice import Advice
from .concepts import Collection, Concepts, LinkedPapers, came_linked, query_of, rows_as_lists
from .identity import Catalogue, Copies
from .lists import ListMaker, RankedPaper
from .models.folds import FoldedModels
from .models.vectors import Documents, Scores, best
from .neighbours import Neighbours, TextSearch, nearest_by_topics
from .said import stemmed
from .worth import worth_among_articles, worth_among_papers

COLLECTION, WIKIPEDIA = "collection", "wikipedia"
"""The two backgrounds that have a name."""
DEFAULT_METHOD = "similar"
METHODS = {
    "similar": "Similar papers",
    "ridge": "Kernel ridge regression",
    "pca": "Eigenarticles (PCA)",
    "popular": "Most popular topics",
}
LEAST_DOCUMENTS = 10
"""In a smaller background, topics go together by chance."""
LEAST_CONFIDENCE = 0.4
"""Below this, a link is more likely a vague word or a wrong sense than not."""

_SPARE_CANDIDATES = 50


@dataclass(frozen=True, eq=False)
class _Texts:
    """Some papers in the terms of the background. Every matrix has a row for each."""

    papers: Sequence[Paper]
    present: list[tuple[str, ...]]
    mentioned: csr_array
    grouped: csr_array
    implied: csr_array
    space: PaperSpace
    copies: Copies


class Advisor:
    """Finds what the papers of a collection lack against a background: by default, the collection itself.

    `provider` tells how broad topics are, and what else they are called. It is never asked about a draft.
    """

    def __init__(
        self,
        collection: Collection,
        background: Collection | None = None,
        method: str = DEFAULT_METHOD,
        provider: Provider | None = None,
    ) -> None:
        if method not in METHODS:
            raise TopicScopeError(f"There is no method {method!r}. Choose one of {', '.join(METHODS)}.")
        self.collection, self.background, self.provider = collection, background or collection, provider
        self.concepts = Concepts(self.background, collection)
        self.has_texts = _has_texts(self.background.papers) and _has_texts(collection.papers)
        """Records without text have no place in the space of papers, so the default for them is ridge."""
        self.method = "ridge" if method == "similar" and not self.has_texts else method
        self.is_encyclopedia = not _has_texts(self.background.papers) and not came_linked(collection.papers)
        self._lists = ListMaker(self.concepts, "article" if self.is_encyclopedia else "paper")

    def advise(self, top: int = 10, papers: Sequence[int] | None = None) -> list[Advice]:
        """Advice for the collection's papers at some positions, or for them all."""
        positions = list(range(len(self.collection.papers)) if papers is None else papers)
        named = None
        # The filter of West et al. The default suggests only terms that the linker would have found.
        if self.provider and self.method != "similar":
            chosen = [self.collection.papers[position] for position in positions]
            tokens = prepare(chosen)
            named = _named(tokens, self._look_up(self.provider, chosen, tokens))
        return self._advise(self._read(self.collection, positions, named), top, exact=False)

    def check(self, draft: str, provider: Provider | None = None, top: int = 10) -> Advice:
        """Advice for a text from outside. Only the provider given here is asked about it."""
        papers = (Paper(("draft",), abstract=draft),)
        tokens = prepare(papers)
        encyclopedia = self._look_up(provider, papers, tokens)
        linked = LinkedPapers(papers, link_draft(tokens, encyclopedia, self.collection.links))
        return self._advise(self._read(linked, [0], _named(tokens, encyclopedia)), top, exact=True)[0]

    @cached_property
    def worth(self) -> Scores:
        """For each concept, how much it would tell an author that their paper lacks it."""
        if self.is_encyclopedia:
            return worth_among_articles(self.concepts)
        if came_linked(self.background.papers):
            return np.ones(len(self.concepts), np.float32)
        return worth_among_papers(self.concepts, self._index)

    def _advise(self, texts: _Texts, top: int, exact: bool) -> list[Advice]:
        documents = int(np.count_nonzero(np.diff(self.concepts.mentioned.indptr)))
        if documents < LEAST_DOCUMENTS:
            note = (
                f"Too little to go on: the background has {counted(documents, 'document')} with topics, and "
                f"at least {LEAST_DOCUMENTS} are needed. Add papers, or choose another background."
            )
            return [Advice(*one, note=note) for one in zip(texts.papers, texts.present, strict=True)]
        if self.has_texts:
            neighbours = self._search.nearest(texts.space, texts.copies, exact)
        else:
            neighbours = nearest_by_topics(texts.mentioned, self.concepts.mentioned, texts.copies)
        if self.method == "similar":
            scores = similar.particular_topics(neighbours, self.concepts, self.worth)
        else:
            scores = self._fitted_scores(texts, top + _SPARE_CANDIDATES)
        ranked = _ranked(scores - scores.multiply(texts.mentioned))
        return self._lists.advise(self._candidates(texts, ranked, neighbours), np.unique(scores.indices), top)

    def _candidates(
        self, texts: _Texts, ranked: Iterator[tuple[list[int], list[float]]], neighbours: Neighbours
    ) -> Iterator[RankedPaper]:
        closest = neighbours.documents[:, : similar.CLOSEST].tolist()
        found = np.count_nonzero(neighbours.likeness[:, : similar.CLOSEST], axis=1).tolist()
        implied = rows_as_lists(texts.implied)
        stems = stemmed([paper.text.lstrip() for paper in texts.papers])  # a draft's first line is its title
        grouped = rows_as_lists(texts.grouped)
        for at, (paper, text, (concepts, scores)) in enumerate(zip(texts.papers, stems, ranked, strict=True)):
            yield RankedPaper(
                paper, texts.present[at], text, grouped[at], frozenset(implied[at]), concepts, scores,
                closest[at][: found[at]], texts.copies[at],
            )  # fmt: skip

    def _read(self, source: Collection, positions: list[int], named: Links | None) -> _Texts:
        """`named` has the articles that Wikipedia's titles, redirects and anchors find in those papers."""
        concepts, papers = self.concepts, [source.papers[position] for position in positions]
        mentioned = concepts.vectors(source.links)[positions]
        sure = concepts.vectors(source.links, LEAST_CONFIDENCE)[positions]
        if source is self.background:
            space, copies = source.space.of(positions), [[position] for position in positions]
        else:
            space = self.background.space.place([paper.text for paper in papers])
            copies = [self._catalogue.copies(paper) for paper in papers]
            if self.has_texts and not came_linked(papers):
                # Their own linking did not know the background's phrases.
                mentioned += concepts.vectors(link_draft(prepare(papers), None, self.background.links))
        grouped = csr_array(mentioned.shape, dtype=bool)
        if isinstance(source, TopicMap):
            grouped = (source.graph.direct[:, positions].T @ concepts.from_graph(source)).tocsr()
        implied = (sure + grouped) @ concepts.broader
        if self._index:
            implied += concepts.categories_above(sure, self._index)
        if named:
            implied += concepts.vectors(named)
        if self.is_encyclopedia:
            # Among papers a wrong sense is wrong alike in all, but here it leads to another field.
            implied += mentioned
            mentioned = concepts.vectors(source.links, LEAST_CONFIDENCE, only_articles=True)[positions]
        return _Texts(
            papers, self._present(source.links, positions), mentioned, grouped, implied.tocsr(), space, copies
        )

    def _look_up(
        self, provider: Provider | None, papers: Sequence[Paper], tokens: Tokens
    ) -> Encyclopedia | None:
        if provider is None or not len(tokens.word):
            return None
        return look_up(provider, papers, tokens, query_of(self.collection))

    def _present(self, links: Links, positions: list[int]) -> list[tuple[str, ...]]:
        is_sure = links.confidence >= LEAST_CONFIDENCE
        sure = relation(links.paper[is_sure], links.topic[is_sure], (links.paper_count, len(links.titles)))
        sure, hidden = sure[positions], self.concepts.hidden
        titles = {
            topic: self.concepts.title(links.titles[topic]) for topic in np.unique(sure.indices).tolist()
        }
        return [tuple(sorted(set(map(titles.__getitem__, own)) - hidden)) for own in rows_as_lists(sure)]

    def _fitted_scores(self, texts: _Texts, most: int) -> csr_array:
        """The best few scores of each paper."""
        documents = self._documents(texts.papers, texts.mentioned, texts.space)
        # The paper's method and the baseline stay as they are defined.
        factors = self.worth.clip(min=1e-6) if self.method == "ridge" and not came_linked(texts.papers) else 1
        rows, columns, values = [], [], []
        for batch, scores in self._models.scores(texts.papers, documents, texts.copies):
            for position, own in zip(batch, scores * factors, strict=True):
                leading = best(own, most)
                leading = leading[own[leading] > (-np.inf if came_linked([texts.papers[position]]) else 0)]
                rows += [position] * len(leading)
                columns += leading.tolist()
                values += own[leading].tolist()
        return csr_array((np.array(values, np.float32), (rows, columns)), shape=texts.mentioned.shape)

    def _documents(self, papers: Sequence[Paper], mentioned: csr_array, space: PaperSpace) -> Documents:
        """An encyclopedia's article does not link to itself, but is about the topic that is its id."""
        ids = [
            paper.id if paper.topics and not paper.id.isdecimal() else "" for paper in papers
        ]  # 1998 is no year
        columns = self.concepts.columns(ids)
        subjects = relation(np.flatnonzero(columns >= 0), columns[columns >= 0], mentioned.shape)
        return Documents((mentioned + subjects).astype(np.int8) + subjects, space.weights)

    @cached_property
    def _models(self) -> FoldedModels:
        papers = self.background.papers
        documents = self._documents(papers, self.concepts.mentioned, self.background.space)
        return FoldedModels(papers, documents, self.method)

    @cached_property
    def _index(self) -> Encyclopedia | None:
        """The provider's facts if all are on this computer, so that using them sends nothing."""
        facts = self.provider.facts() if self.provider else None
        return facts if isinstance(facts, ArrayEncyclopedia) else None

    @cached_property
    def _search(self) -> TextSearch:
        return TextSearch(self.background.space)

    @cached_property
    def _catalogue(self) -> Catalogue:
        return Catalogue(self.background.papers)


def needs_map(papers: Sequence[Paper]) -> bool:
    """Whether to map papers before advising. Links are enough for a few texts, or records that came linked."""
    return len(papers) >= LEAST_DOCUMENTS and not came_linked(papers)


def _named(tokens: Tokens, encyclopedia: Encyclopedia | None) -> Links | None:
    return None if encyclopedia is None else named_topics(tokens, encyclopedia)


def _has_texts(papers: Sequence[Paper]) -> bool:
    """A record that came linked may have a title only for a name."""
    return any(paper.abstract or paper.topics is None for paper in papers)


def _ranked(scores: csr_array) -> Iterator[tuple[list[int], list[float]]]:
    """Each row's columns and their scores, best first. Ties go to the earlier column."""
    scores = scores.tocsr()
    scores.sort_indices()
    rows = np.repeat(np.arange(scores.shape[0]), np.diff(scores.indptr))
    rounded = scores.data.astype(float).round(4)
    order = np.lexsort((-rounded, rows))
    columns, values, borders = scores.indices[order], rounded[order], scores.indptr.tolist()
    for start, end in pairwise(borders):
        yield columns[start:end].tolist(), values[start:end].tolist()
