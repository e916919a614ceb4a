"""Precision and recall of suggestions, where the topics that should come back are known."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...missing.advisor import Advisor
from ...missing.field import Field, link_field
from ...missing.folds import content_hash
from ...missing.methods import METHODS
from ...missing.worth import is_worth_suggesting
from ...papers.paper import Paper
from ...wikipedia.provider import Provider

DEPTH = 50
_LEAST_PAPERS = 3


@dataclass(frozen=True)
class Trial:
    """One document's suggestions, best first."""

    suggested: Sequence[str]
    hidden: Collection[str]
    gone: Collection[str]
    """All that the whole document spoke of, linked or not: what soft precision accepts."""


@dataclass(frozen=True)
class Curves:
    """Means over documents, for k from 1 to `DEPTH`."""

    documents: int
    recall: list[float]
    precision: list[float]
    soft_precision: list[float]


Trials = Mapping[str, Sequence[Trial]]
"""By method."""


def curves_of(trials: Sequence[Trial]) -> Curves:
    """A short list counts as wrong at the ranks that it leaves empty."""
    strict, soft = np.zeros((2, len(trials), DEPTH))
    for row, trial in enumerate(trials):
        for rank, title in enumerate(trial.suggested[:DEPTH]):
            strict[row, rank:] += title in trial.hidden
            soft[row, rank:] += title in trial.hidden or title in trial.gone
    ranks = np.arange(1, DEPTH + 1)
    recall = strict / np.array([[len(trial.hidden)] for trial in trials])
    return Curves(
        len(trials), *(values.mean(axis=0).tolist() for values in (recall, strict / ranks, soft / ranks))
    )


def interpolated(precision: Sequence[float]) -> list[float]:
    """The best precision at each rank or any later one, as the paper plots it.

    >>> interpolated([0.2, 0.3, 0.1])
    [0.3, 0.3, 0.1]
    """
    return np.maximum.accumulate(precision[::-1])[::-1].tolist()


def hidden_links(
    papers: Sequence[Paper], hidden: Mapping[str, Sequence[str]], background: Sequence[Paper]
) -> Trials:
    """Score linked records against a background. `hidden` has the titles that were taken from each id."""
    field, other = link_field(papers, None), link_field(background, None)
    return {
        method: [
            Trial([suggestion.title for suggestion in advice.missing], hidden[advice.paper.id], ())
            for advice in Advisor(field, other, method).advise(DEPTH)
            if hidden.get(advice.paper.id)
        ]
        for method in METHODS
    }


def removed_topics(
    papers: Sequence[Paper], provider: Provider | None, methods: Sequence[str] = tuple(METHODS)
) -> Trials:
    """Cut every mention of one topic from each text, link it afresh, and score it against the whole texts."""
    # By these ids a cut paper is known as its whole self, which then stays out of the model that scores it.
    whole = link_field([replace(paper, ids=(f"paper {at}",)) for at, paper in enumerate(papers)], provider)
    before = Advisor(whole)
    removed = dict(_topics_to_remove(before))
    cut = link_field([_without(before, at, removed.get(at, "")) for at in range(len(papers))], provider)
    cut = replace(cut, saved_topics=whole.topics)
    trials: dict[str, list[Trial]] = {}
    for method in methods:
        advisor = Advisor(cut, whole, method)
        name = advisor.vocabulary.name
        trials[method] = [
            Trial(
                [suggestion.title for suggestion in advice.missing],
                [name(title)],
                set(map(name, before.texts.named[at].union(before.texts.corpus.topics_of(at)))),
            )
            for (at, title), advice in zip(removed.items(), advisor.advise(DEPTH, list(removed)), strict=True)
        ]
    return trials


def _topics_to_remove(advisor: Advisor) -> Iterator[tuple[int, str]]:
    """One topic of each paper, by its hash, among those that enough papers have. Another such must remain."""
    corpus = advisor.texts.corpus
    for position, paper in enumerate(corpus.papers):
        topics = corpus.topics_of(position)
        shared = [title for title in topics if corpus.counts[corpus.positions[title]] >= _LEAST_PAPERS]
        eligible = list(filter(is_worth_suggesting, shared))
        if eligible and len(shared) > 1 and paper.topics is None:
            yield position, eligible[content_hash(paper) % len(eligible)]


def _without(advisor: Advisor, position: int, topic: str) -> Paper:
    field: Field = advisor.field
    paper = field.papers[position]
    letters = list(paper.text)
    for title, _, start, end in field.links.mentions(position):
        if advisor.vocabulary.name(title) == topic:
            letters[start:end] = ",".ljust(end - start)
    text = "".join(letters)
    return replace(paper, title=text[: len(paper.title)], abstract=text[len(paper.title) + 1 :])
