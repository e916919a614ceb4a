"""From a ranking to a paper's list: nothing that it says or implies, no idea twice, and a case for each."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from ..papers.paper import Paper
from ..text.messages import counted
from .advice import Advice, Suggestion
from .concepts import Concepts, row
from .said import NameBook, StemmedText
from .worth import can_be_missing

_PAPERS_TO_READ = 3
_NOTHING_STANDS_OUT = "Nothing stands out: the documents most like this one agree on no topic that it lacks."


class Candidates(NamedTuple):
    """What is known of one paper before its list is made."""

    paper: Paper
    present: tuple[str, ...]
    text: StemmedText
    implied: frozenset[int]
    """The concepts above its own in a map, and those that Wikipedia's names find in it."""
    concepts: list[int]
    """Best first."""
    scores: list[float]
    closest: list[int]
    """The most similar documents of the background."""
    copies: Sequence[int]


class ListMaker:
    def __init__(self, concepts: Concepts, noun: str) -> None:
        """`noun` is what the background's documents are called."""
        self._concepts, self._noun = concepts, noun
        self._names = NameBook(concepts)
        self._holders = cache(lambda concept: frozenset(row(concepts.holders, concept).tolist()))
        self._above = cache(lambda concept: frozenset(row(concepts.broader, concept).tolist()))
        self._are_one_idea = cache(self._overlap)

    def advise(self, papers: Iterable[Candidates], top: int) -> list[Advice]:
        return [self._advise(candidates, top) for candidates in papers]

    def _advise(self, given: Candidates, top: int) -> Advice:
        titles, hidden = self._concepts.titles, self._concepts.hidden
        is_text = given.paper.topics is None  # a record that came linked loses only what it names
        chosen: dict[int, float] = {}
        implied = []
        for concept, score in zip(given.concepts, given.scores, strict=True):
            title = titles[concept]
            if title in hidden or (is_text and not can_be_missing(title)):
                continue
            if (is_text and concept in given.implied) or given.text.says(self._names[concept]):
                implied.append(title)
            elif not (is_text and any(self._are_one_idea(concept, earlier) for earlier in chosen)):
                chosen[concept] = score
                if len(chosen) == top:
                    break
        missing = tuple(self._suggestion(concept, score, given) for concept, score in chosen.items())
        return Advice(
            given.paper, given.present, missing, tuple(implied), "" if missing else _why_none(given)
        )

    def _overlap(self, one: int, other: int) -> bool:
        """Whether two concepts are too close to share a list."""
        ours, theirs = self._names[one], self._names[other]
        return (
            one in self._above(other)
            or other in self._above(one)
            or any(first <= second or second <= first for first in ours.stems for second in theirs.stems)
            or not set(ours.letters).isdisjoint(theirs.letters)
        )

    def _suggestion(self, concept: int, score: float, given: Candidates) -> Suggestion:
        concepts, holders = self._concepts, self._holders(concept)
        sources = [document for document in given.closest if document in holders]
        if sources:
            among = f"{len(sources)} of the {counted(len(given.closest), f'most similar {self._noun}')}"
            reason = f"{among} {_discuss(len(sources))} it"
        else:
            sources = sorted(holders.difference(given.copies))
            reason = f"{counted(len(sources), f'less similar {self._noun}')} {_discuss(len(sources))} it"
        return Suggestion(
            concepts.titles[concept],
            score,
            concepts.name(concept),
            reason,
            tuple(concepts.background.papers[source] for source in sources[:_PAPERS_TO_READ]),
            *(concepts.quote(sources[0], concept) if sources else ("", "")),
        )


def _discuss(count: int) -> str:
    return "discusses" if count == 1 else "discuss"


def _why_none(given: Candidates) -> str:
    if given.closest:
        return _NOTHING_STANDS_OUT
    if given.present:
        return "Too little to go on: this text shares no topic with the rest of the background."
    return "Too little to go on: no topics were found in this text."
