"""The whole job: topic vectors, generalisation against a background, filtering and ranking."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ..text.messages import counted
from ..wikipedia.provider import Provider
from .advice import Advice, Suggestion, filtered
from .background import LEAST_DOCUMENTS, Background
from .corpus import Corpus
from .evidence import Witnesses
from .field import Field
from .methods import DEFAULT_METHOD
from .texts import Reader, Texts
from .vectors import Documents, Scores, best
from .vocabulary import Vocabulary
from .worth import LEAST_SURENESS, sureness, telling

_SPARE_CANDIDATES = 50


class Advisor:
    """Finds what the papers of a field lack against a background, which is the field itself by default."""

    def __init__(self, field: Field, background: Field | None = None, method: str = DEFAULT_METHOD) -> None:
        source = background or field
        self.field = field
        self.vocabulary = Vocabulary(field, source)
        self.background = Background(self.vocabulary.tidy(source.corpus), source.words, method)
        self.sureness = sureness(dict.fromkeys([field, source]), self.vocabulary)
        self._reader = Reader(self.vocabulary, field, source)
        self._is_encyclopedia = source is not field and source.came_linked

    @cached_property
    def texts(self) -> Texts:
        return self._reader.papers()

    def advise(
        self, top: int = 10, papers: Sequence[int] | None = None, explained: bool = False
    ) -> list[Advice]:
        """Advice for the papers at some positions, or for them all."""
        chosen = list(range(len(self.field.papers)) if papers is None else papers)
        return self._advise(self.texts, chosen, top, explained)

    def check(self, draft: str, provider: Provider | None = None, top: int = 10) -> Advice:
        """Explained advice for a text from outside. Only the provider given here gets to see phrases of it."""
        return self._advise(self._reader.draft(draft, provider), [0], top, explained=True)[0]

    def _advise(self, texts: Texts, chosen: list[int], top: int, explained: bool) -> list[Advice]:
        corpus = texts.corpus.subset(chosen)
        documents = self.background.aligned(self._without_doubtful(corpus), texts.words[chosen])
        advice: dict[int, Advice] = {}
        for batch, scores in self.background.scores(corpus.papers, documents):
            linked_here = [row for row, at in enumerate(batch) if corpus.papers[at].topics is None]
            if linked_here and self.background.method.favours_telling:
                scores[linked_here] *= self.telling
            found = [
                filtered(texts, chosen[at], self._ranked(row, top), top, self.vocabulary.topic)
                for at, row in zip(batch, scores, strict=True)
            ]
            if explained:
                found = self._explained(found, documents.rows(batch))
            advice.update(zip(batch, found, strict=True))
        return [advice.get(at) or self._decline(corpus, at) for at in range(len(chosen))]

    def _without_doubtful(self, corpus: Corpus) -> Corpus:
        """Among papers a wrong sense is wrong alike in all. In an encyclopedia it leads to another field."""
        if not self._is_encyclopedia:
            return corpus
        return corpus.renamed(
            {title: title for title in corpus.titles if self.sureness.get(title, 1) >= LEAST_SURENESS}
        )

    @cached_property
    def telling(self) -> Scores:
        """For each topic of the background, how much it would tell a reader that a paper lacks it."""
        return telling(self.background.corpus, self.sureness, self._is_encyclopedia)

    def _ranked(self, scores: Scores, top: int) -> Iterator[Suggestion]:
        ranked = best(scores, top + _SPARE_CANDIDATES)
        ranked = ranked[np.isfinite(scores[ranked])]
        for topic, score in zip(ranked.tolist(), scores[ranked].tolist(), strict=True):
            yield Suggestion(self.background.corpus.titles[topic], round(score, 4))

    @cached_property
    def _witnesses(self) -> Witnesses:
        return Witnesses(self.background)

    def _explained(self, found: list[Advice], documents: Documents) -> list[Advice]:
        titles = [[suggestion.title for suggestion in one.missing] for one in found]
        evidence = self._witnesses.evidence([one.paper for one in found], documents, titles)
        return [replace(one, evidence=reasons) for one, reasons in zip(found, evidence, strict=True)]

    def _decline(self, corpus: Corpus, position: int) -> Advice:
        present = tuple(corpus.topics_of(position))
        if self.background.is_too_small:
            size = counted(len(self.background.folds.documents), "document")
            reason = (
                f"the background has {size} with topics, and at least {LEAST_DOCUMENTS} are needed. "
                "Add papers, or choose another background."
            )
        elif not present:
            reason = "no topics were found in this text."
        else:
            reason = "this text shares no topic with the rest of the background."
        return Advice(corpus.papers[position], present, note=f"Too little to go on: {reason}")
