"""From a ranking to a paper's list: nothing that it says or implies, no idea twice, and a case for each."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..graph.names import name_words
from ..papers.paper import Paper
from ..text.lemmas import ordinariness
from ..text.messages import counted
from .advice import Advice, Suggestion
from .concepts import Concepts, row, rows_as_lists
from .models.vectors import unit_length
from .quotes import Quotes
from .said import EVERYDAY, Names, StemmedText, names_of, stems_of
from .worth import can_be_missing

_PAPERS_TO_READ = 3
_WORD_START = 7
"""Stems that agree in this many letters count as one word, as "intermediary" and "intermediation" do."""
_MOST_COSINE = 0.5
"""Two topics whose sets of papers have this cosine are one idea, or two sides of it."""
_DIGITS = re.compile(r"\d")
_LEAST_SHARE_OF_MENTIONS = 0.1
"""A phrase is one of a concept's names if it makes up this share of the concept's mentions."""


class RankedPaper(NamedTuple):
    """What is known of one paper before its list is made."""

    paper: Paper
    present: tuple[str, ...]
    text: StemmedText
    grouped: list[int]
    """The concepts that its map has it under. Some it may not mention, as likeness counts there too."""
    implied: frozenset[int]
    """The concepts above its own in a map, and those that Wikipedia's names find in it."""
    concepts: list[int]
    """Best first."""
    scores: list[float]
    closest: list[int]
    """The most similar documents of the background."""
    copies: Sequence[int]


class _Idea(NamedTuple):
    """What is known of one concept, whichever paper lacks it."""

    concept: int
    title: str
    name: str
    names: Names
    can_be_missing: bool
    holders: frozenset[int]
    broader: frozenset[int]
    keys: frozenset[object]
    """Its concept, its names, and the starts of its title's less common words. A list has each only once."""


class ListMaker:
    def __init__(self, concepts: Concepts, noun: str) -> None:
        """`noun` is what the background's documents are called."""
        self._concepts, self._noun, self._quotes = concepts, noun, Quotes(concepts)
        self._idea = cache(self._describe)

    def advise(self, papers: Iterable[RankedPaper], ranked: NDArray[np.integer], top: int) -> list[Advice]:
        """`ranked` holds each concept that is a candidate for any of the papers."""
        same_papers = self._with_same_papers(ranked)
        return [self._advise(given, same_papers, top) for given in papers]

    def _advise(self, given: RankedPaper, same_papers: Mapping[int, list[int]], top: int) -> Advice:
        is_text = given.paper.topics is None  # a record that came linked loses only what it names
        chosen: set[int] = set()
        # The chosen ideas' keys, their broader topics, and the topics that have the same papers.
        covered: set[object] = set()
        missing, implied = [], []
        for concept, score in zip(given.concepts, given.scores, strict=True):
            idea = self._idea(concept)
            is_repeat = not (covered.isdisjoint(idea.keys) and chosen.isdisjoint(idea.broader))
            if idea.title in self._concepts.hidden or (is_text and (is_repeat or not idea.can_be_missing)):
                continue
            if (is_text and concept in given.implied) or given.text.says(idea.names):
                implied.append(idea.title)
            elif not (is_text and given.text.nearly_says(idea.names)):
                missing.append(self._suggestion(idea, score, given))
                if len(missing) == top:
                    break
                chosen.add(concept)
                covered.update(idea.keys, idea.broader, same_papers[concept])
        note = "" if missing else _why_none(given)
        return Advice(given.paper, given.present, tuple(missing), tuple(implied), note)

    def _with_same_papers(self, ranked: NDArray[np.integer]) -> dict[int, list[int]]:
        """For each of some concepts, those among them that are mentioned by much the same papers."""
        holders = unit_length(self._concepts.holders[ranked].astype(np.float32))
        close = rows_as_lists(holders @ holders.T >= _MOST_COSINE - 1e-4)  # less what rounding may take
        concepts = ranked.tolist()
        return {
            concept: [concepts[at] for at in others] for concept, others in zip(concepts, close, strict=True)
        }

    def _describe(self, concept: int) -> _Idea:
        concepts = self._concepts
        topic, uses = concepts.topic(concepts.titles[concept]), concepts.phrases(concept)
        least = _LEAST_SHARE_OF_MENTIONS * uses.total()
        names = names_of(
            [*topic.titles, topic.name], (phrase for phrase, count in uses.items() if count >= least)
        )
        holders, broader = (
            frozenset(row(one, concept).tolist()) for one in (concepts.holders, concepts.broader)
        )
        # Without digits, since RCP4.5 and RCP8.5 are one thing to look into.
        words = [word for word in name_words(_DIGITS.sub("", topic.title)) if ordinariness(word) < EVERYDAY]
        keys = frozenset(
            [concept, *names.stems, *names.letters, *(stem[:_WORD_START] for stem in stems_of(words))]
        )
        return _Idea(
            concept, topic.title, topic.name, names, can_be_missing(topic.title), holders, broader, keys
        )

    def _suggestion(self, idea: _Idea, score: float, given: RankedPaper) -> Suggestion:
        sources = list(filter(idea.holders.__contains__, given.closest))
        among = len(given.closest) if sources else 0
        sources = sources or sorted(idea.holders.difference(given.copies))
        to_read = tuple(map(self._concepts.background.papers.__getitem__, sources[:_PAPERS_TO_READ]))
        quote = self._quotes.of(sources[0], idea.concept) if sources else ("", "")
        return Suggestion(
            idea.title,
            score,
            idea.name,
            _reason(len(sources), among, self._noun, idea.concept in given.grouped),
            to_read,
            *quote,
        )


@cache
def _reason(count: int, among: int, noun: str, is_grouped: bool) -> str:
    """`among` is 0 where none of the most similar documents has the topic."""
    verb = "discusses" if count == 1 else "discuss"
    who = (
        f"{count} of the {counted(among, f'most similar {noun}')}"
        if among
        else counted(count, f"less similar {noun}")
    )
    return f"{who} {verb} it" + ", and the map groups this paper with them" * is_grouped


def _why_none(given: RankedPaper) -> str:
    if given.closest:
        return "Nothing stands out: the documents most like this one agree on no topic that it lacks."
    if given.present:
        return "Too little to go on: this text shares no topic with the rest of the background."
    return "Too little to go on: no topics were found in this text."
