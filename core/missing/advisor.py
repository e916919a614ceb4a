"""The whole job: topic vectors, generalisation against a background, filtering and ranking."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..linking.linker import link_draft, prepare
from ..linking.named import named_topics
from ..papers.paper import Paper
from ..text.tokens import Tokens
from ..wikipedia.provider import Encyclopedia, Provider
from ..wording import counted
from .background import LEAST_DOCUMENTS, Background
from .corpus import Corpus, corpus_of
from .evidence import Evidence, Witnesses
from .field import Field
from .methods import DEFAULT_METHOD
from .naming import Names, Wording
from .vectors import Scores, best
from .vocabulary import Vocabulary, is_worth_suggesting

_SPARE_CANDIDATES = 50
_LEAST_SCORE = 0.01


@dataclass(frozen=True)
class Suggestion:
    title: str
    score: float


@dataclass(frozen=True)
class Advice:
    paper: Paper
    present: tuple[str, ...]
    missing: tuple[Suggestion, ...] = ()
    """Best first."""
    unlinked: tuple[Suggestion, ...] = ()
    """Topics that would be suggested, but that the text names although they were not linked."""
    note: str = ""
    """Why nothing is suggested."""


@dataclass(frozen=True)
class Texts:
    """Papers as the advisor sees them."""

    corpus: Corpus
    tokens: Tokens
    named: Sequence[set[str]]


class Advisor:
    """Finds what the papers of a field lack against a background, which is the field itself by default."""

    def __init__(self, field: Field, background: Field | None = None, method: str = DEFAULT_METHOD) -> None:
        self.field = field
        self._source = background or field
        self.vocabulary = Vocabulary(field, self._source)
        self.background = Background(self.vocabulary.tidy(self._source.corpus).about_themselves(), method)

    def advise(self, top: int = 10, papers: Sequence[int] | None = None) -> list[Advice]:
        """Advice for the papers at some positions, or for them all."""
        return self._advise(self.texts, range(len(self.field.papers)) if papers is None else papers, top)

    def check(self, draft: str, provider: Provider | None = None, top: int = 10) -> Advice:
        """Advice for a text from outside. Only the provider given here gets to see phrases of it."""
        papers = [Paper(("draft",), abstract=draft)]
        tokens = prepare(papers)
        encyclopedia = provider.consult(tokens, self.field.query) if provider else None
        links = link_draft(tokens, encyclopedia, self.field.links)
        linked = Corpus(tuple(papers), links.titles, links.matrix)
        return self._advise(self._read(linked, tokens, encyclopedia, is_foreign=True), [0], top)[0]

    def evidence(self, advice: Advice) -> list[Evidence]:
        """For each missing topic, what led to it."""
        titles = [suggestion.title for suggestion in advice.missing]
        return self._witnesses.evidence(advice.paper, advice.present, titles)

    @cached_property
    def texts(self) -> Texts:
        field = self.field
        return self._read(field.corpus, field.tokens, field.encyclopedia, self._source is not field)

    @cached_property
    def _witnesses(self) -> Witnesses:
        return Witnesses(self.background)

    @cached_property
    def _names(self) -> Names:
        fields = dict.fromkeys([self.field, self._source])
        return Names(self.vocabulary.names(title for field in fields for title in field.links.titles), fields)

    def _read(
        self, linked: Corpus, tokens: Tokens, encyclopedia: Encyclopedia | None, is_foreign: bool
    ) -> Texts:
        corpus = self.vocabulary.tidy(linked)
        if not len(tokens.word):
            return Texts(corpus, tokens, [set() for _ in corpus.papers])
        named = self._names.within(tokens)
        if is_foreign:
            corpus = self._with_unlinkable(corpus, named, encyclopedia is not None)
        if encyclopedia is not None:
            links = named_topics(tokens, encyclopedia)
            anchored = self.vocabulary.tidy(Corpus(corpus.papers, links.titles, links.matrix))
            named = [titles.union(anchored.topics_of(paper)) for paper, titles in enumerate(named)]
        return Texts(corpus, tokens, named)

    def _with_unlinkable(self, corpus: Corpus, named: list[set[str]], has_wikipedia: bool) -> Corpus:
        """Add the background's topics that the texts name, where their own linking could not know of them."""

        def topics(position: int, paper: Paper) -> Iterable[str]:
            yield from corpus.topics_of(position)
            for title in named[position] if paper.topics is None else ():
                if not has_wikipedia or self.vocabulary.topic(title).kind == "phrase":
                    yield title

        return corpus_of(corpus.papers, (topics(*numbered) for numbered in enumerate(corpus.papers)))

    def _advise(self, texts: Texts, papers: Sequence[int], top: int) -> list[Advice]:
        corpus = texts.corpus.subset(papers)
        advice = {}
        for batch, scores in self.background.scores(corpus):
            for row, ranked in enumerate(best(scores, top + _SPARE_CANDIDATES)):
                advice[batch[row]] = self._filter(
                    texts, papers[batch[row]], self._listed(scores[row], ranked), top
                )
        return [advice.get(row) or self._decline(corpus, row) for row in range(len(papers))]

    def _listed(self, scores: Scores, ranked: np.ndarray) -> Iterable[Suggestion]:
        ranked = ranked[np.isfinite(scores[ranked])]
        titles = self.background.corpus.titles
        for topic, score in zip(ranked.tolist(), scores[ranked].tolist(), strict=True):
            yield Suggestion(titles[topic], round(score, 4))

    def _filter(self, texts: Texts, position: int, ranked: Iterable[Suggestion], top: int) -> Advice:
        paper, present = texts.corpus.papers[position], texts.corpus.topics_of(position)
        wording = Wording(texts.tokens, position)
        for title in present:
            wording.add(title)
        missing: list[Suggestion] = []
        unlinked = []
        is_trusted = paper.topics is not None
        for suggestion in ranked:
            title = suggestion.title
            if len(missing) == top or (suggestion.score < _LEAST_SCORE and not is_trusted):
                break
            if title in texts.named[position]:
                unlinked.append(suggestion)
            elif is_trusted or (is_worth_suggesting(title) and not wording.covers(title)):
                missing.append(suggestion)
                wording.add(title)
        note = "" if missing else "Nothing stands out: the documents most like this one add no topic to it."
        return Advice(paper, tuple(present), tuple(missing), tuple(unlinked), note)

    def _decline(self, corpus: Corpus, position: int) -> Advice:
        present = tuple(corpus.topics_of(position))
        if self.background.is_too_small:
            note = (
                f"Too little to go on: the background has {counted(len(self.background.folds.documents), 'document')} "
                f"with topics, and at least {LEAST_DOCUMENTS} are needed. Add papers, or choose another background."
            )
        elif not present:
            note = "Too little to go on: no topics were found in this text."
        else:
            note = "Too little to go on: this text shares no topic with the rest of the background."
        return Advice(corpus.papers[position], present, note=note)
