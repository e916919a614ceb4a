"""Scoring the linker against abstracts whose articles are known."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..papers.paper import Paper
from ..wikipedia.provider import Provider
from .classifiers import Weights
from .linker import link, prepare


@dataclass(frozen=True)
class Score:
    """Counts of pairs of a paper and an article."""

    right: int
    found: int
    wanted: int

    @property
    def precision(self) -> float:
        return self.right / max(self.found, 1)

    @property
    def recall(self) -> float:
        return self.right / max(self.wanted, 1)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(self.found + self.wanted, 1)


def score_collection(
    papers: Sequence[Paper], gold: Sequence[Iterable[str]], provider: Provider, weights: Weights
) -> Score:
    """Link the papers as one collection. Titles must be equal, and phrase topics are not scored."""
    tokens = prepare(papers)
    links = link(papers, tokens, provider.consult(tokens), weights=weights)
    found = {
        (number, mention.title)
        for number in range(len(papers))
        for mention in links.mentions(number)
        if mention.kind == "article"
    }
    wanted = {(number, title) for number, titles in enumerate(gold) for title in titles}
    return Score(len(found & wanted), len(found), len(wanted))


def micro_average(scores: Sequence[Score]) -> Score:
    return Score(sum(s.right for s in scores), sum(s.found for s in scores), sum(s.wanted for s in scores))
