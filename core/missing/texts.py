"""Reading papers in the terms of a background: their topics, their words and all that they name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from scipy.sparse import csr_array

from ..linking.linker import link_draft, prepare
from ..linking.named import named_topics
from ..papers.paper import Paper
from ..text.tokens import Tokens
from ..wikipedia.provider import Encyclopedia, Provider
from .corpus import Corpus, corpus_of
from .field import Field
from .likeness import word_matrix
from .naming import Names
from .vocabulary import Vocabulary


@dataclass(frozen=True)
class Texts:
    corpus: Corpus
    tokens: Tokens
    words: csr_array
    named: Sequence[set[str]]
    """The topics that each text names, linked or not."""


class Reader:
    def __init__(self, vocabulary: Vocabulary, field: Field, background: Field) -> None:
        self._vocabulary, self._field, self._background = vocabulary, field, background

    def papers(self) -> Texts:
        field = self._field
        is_foreign = self._background is not field
        return self._read(field.corpus, field.tokens, field.words, field.encyclopedia, is_foreign)

    def draft(self, text: str, provider: Provider | None) -> Texts:
        """A text from outside, linked as if it were among the field's papers."""
        papers = (Paper(("",), abstract=text),)
        tokens = prepare(papers)
        has_text = len(tokens.word) > 0
        encyclopedia = provider.consult(tokens, self._field.query) if provider and has_text else None
        links = link_draft(tokens, encyclopedia, self._field.links)
        linked = Corpus(papers, links.titles, links.matrix)
        return self._read(linked, tokens, word_matrix(tokens), encyclopedia, is_foreign=True)

    @cached_property
    def _names(self) -> Names:
        fields = dict.fromkeys([self._field, self._background])
        return Names(
            self._vocabulary.names(title for field in fields for title in field.links.titles), fields
        )

    def _read(
        self,
        linked: Corpus,
        tokens: Tokens,
        words: csr_array,
        encyclopedia: Encyclopedia | None,
        is_foreign: bool,
    ) -> Texts:
        corpus = self._vocabulary.tidy(linked)
        if not len(tokens.word):
            return Texts(corpus, tokens, words, [set() for _ in corpus.papers])
        named = self._names.within(tokens)
        if is_foreign:
            corpus = corpus_of(corpus.papers, self._with_unlinkable(corpus, named, encyclopedia is not None))
        if encyclopedia is not None:
            links = named_topics(tokens, encyclopedia)
            anchored = self._vocabulary.tidy(Corpus(corpus.papers, links.titles, links.matrix))
            named = [titles.union(anchored.topics_of(paper)) for paper, titles in enumerate(named)]
        return Texts(corpus, tokens, words, named)

    def _with_unlinkable(
        self, corpus: Corpus, named: list[set[str]], has_wikipedia: bool
    ) -> Iterator[list[str]]:
        """Each text's topics, with those of the background that it names but its linker could not know of."""
        for position, paper in enumerate(corpus.papers):
            yield corpus.topics_of(position) + [
                title
                for title in named[position]
                if paper.topics is None
                and (not has_wikipedia or self._vocabulary.topic(title).kind == "phrase")
            ]
