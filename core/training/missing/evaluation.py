"""Precision and recall of suggestions, where the topics that should come back are known."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...missing.advisor import LEAST_CONFIDENCE, METHODS, Advisor
from ...missing.concepts import Concepts, LinkedPapers, row
from ...missing.identity import content_hash
from ...missing.models.folds import FITTED_METHODS
from ...missing.worth import can_be_missing, confidences
from ...papers.paper import Paper
from ...pipeline import build_map, link_papers
from ...wikipedia.provider import Provider

DEPTH = 50
_LEAST_PAPERS = 3


@dataclass(frozen=True)
class Trial:
    """One document's suggestions, best first."""

    suggested: Sequence[str]
    hidden: Collection[str]
    gone: Collection[str]
    """The topics of the whole document: what soft precision accepts."""


@dataclass(frozen=True)
class RecallCurves:
    """Means over documents, for k from 1 to `DEPTH`."""

    documents: int
    recall: list[float]
    precision: list[float]
    soft_precision: list[float]


Trials = Mapping[str, Sequence[Trial]]
"""By method."""


def curves_of(trials: Sequence[Trial]) -> RecallCurves:
    """A short list counts as wrong at the ranks that it leaves empty."""
    strict, soft = np.zeros((2, len(trials), DEPTH))
    for at, trial in enumerate(trials):
        for rank, title in enumerate(trial.suggested[:DEPTH]):
            strict[at, rank:] += title in trial.hidden
            soft[at, rank:] += title in trial.hidden or title in trial.gone
    ranks = np.arange(1, DEPTH + 1)
    recall = strict / np.array([[len(trial.hidden)] for trial in trials])
    return RecallCurves(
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
    records, known = (LinkedPapers(tuple(some), link_papers(some, None)) for some in (papers, background))
    return {
        method: [
            Trial([suggestion.title for suggestion in advice.missing], hidden[advice.paper.id], ())
            for advice in Advisor(records, known, method).advise(DEPTH)
            if hidden.get(advice.paper.id)
        ]
        for method in FITTED_METHODS  # the default for records without text is ridge
    }


def removed_topics(
    papers: Sequence[Paper], provider: Provider | None, methods: Sequence[str] = tuple(METHODS)
) -> Trials:
    """Cut every mention of one topic from each text, link it afresh, and score it against the whole texts."""
    # By these ids a cut paper is known as its whole self, which is then kept out of its background.
    whole = build_map(
        [replace(paper, ids=(f"paper {at}",)) for at, paper in enumerate(papers)], provider, size=1
    )
    concepts = Concepts(whole, whole)
    removed = dict(_topics_to_remove(concepts))
    texts = tuple(_without(concepts, at, removed.get(at, -1)) for at in range(len(papers)))
    cut = LinkedPapers(texts, link_papers(texts, provider))
    trials: dict[str, list[Trial]] = {}
    for method in methods:
        advised = Advisor(cut, whole, method, provider).advise(DEPTH, list(removed))
        trials[method] = [
            Trial(
                [suggestion.title for suggestion in advice.missing],
                [concepts.titles[concept]],
                {concepts.titles[own] for own in row(concepts.mentioned, at).tolist()},
            )
            for (at, concept), advice in zip(removed.items(), advised, strict=True)
        ]
    return trials


def _topics_to_remove(concepts: Concepts) -> Iterator[tuple[int, int]]:
    """One topic of each paper, by its hash, among real terms that enough papers have. Another must remain."""
    is_shared = (concepts.counts >= _LEAST_PAPERS) & (confidences(concepts) >= LEAST_CONFIDENCE)
    for position, paper in enumerate(concepts.background.papers):
        shared = [concept for concept in row(concepts.mentioned, position).tolist() if is_shared[concept]]
        eligible = [concept for concept in shared if can_be_missing(concepts.titles[concept])]
        if eligible and len(shared) > 1 and paper.topics is None:
            yield position, eligible[content_hash(paper) % len(eligible)]


def _without(concepts: Concepts, position: int, concept: int) -> Paper:
    paper = concepts.background.papers[position]
    letters = list(paper.text)
    for title, _, start, end in concepts.background.links.mentions(position):
        if concepts.columns([title])[0] == concept:
            letters[start:end] = ",".ljust(end - start)
    text = "".join(letters)
    return replace(paper, title=text[: len(paper.title)], abstract=text[len(paper.title) + 1 :])
