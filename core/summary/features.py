"""The features of the default model, which describe the candidate and how it sits beside the chosen topics.

Counts are shares of the collection, so that weights carry from ten papers to ten thousand.
"""

import numpy as np
from numpy.typing import NDArray

from .state import GraphFacts, Scores, State, times_covered
from .summary import DEFAULT_SIZE

BROAD = 0.6
"""A topic that holds more than this share of the papers does not tell them apart."""
ALIKE = 0.7
"""Topics whose papers have this Jaccard similarity say the same thing."""

MEANINGS = {
    "mentions": "Many papers mention the topic itself",
    "papers": "Many papers are under it",
    "breadth": "It holds most of the collection",
    "gathering": "It holds many papers beyond those of its largest child",
    "category": f"Among the first {DEFAULT_SIZE} topics, it is a Wikipedia category",
    "unsaid": "Few of the papers under it use its name",
    "one word": "Its name is a single word that papers seldom put in their titles",
    "technical name": "Its name is made of technical words",
    "word of the field": "Its name shares a word with the first topic's",
    "part of the field's name": "Its name only repeats words of the first topic's",
    "under the field": "It is under the first topic",
    "overlap": f"Among the first {DEFAULT_SIZE} topics, it shares papers with an earlier subtopic",
    "repeat": "It holds much the same papers as an earlier subtopic",
    "new papers": f"After {DEFAULT_SIZE} topics, it brings in papers that no earlier subtopic holds",
}

STARTING_WEIGHTS = {"repeat": -4.0, "new papers": 7.0}
"""Where fitting starts. Labels of eight topics say little about repeats, and nothing about later topics."""


def default_features(state: State) -> dict[str, Scores]:
    """In the order of MEANINGS. The state must have its first topic, the field."""
    facts = state.facts
    field, *subtopics = state.chosen
    overlap = np.max([np.zeros(facts.topic_count), *map(facts.overlap, subtopics)], axis=0)
    echo, is_late = facts.echoes(field), len(state.chosen) >= DEFAULT_SIZE
    return {
        "mentions": _damped(facts.own_papers, facts),
        "papers": _damped(facts.papers, facts),
        "breadth": facts.papers / facts.paper_count,
        "gathering": _damped(facts.papers - facts.largest_child, facts),
        "category": facts.is_category * (not is_late),
        "unsaid": np.log((facts.papers + 2) / (facts.naming_papers + 2)),
        "one word": facts.is_passing_word,
        "technical name": facts.technical_share,
        "word of the field": (echo > 0).astype(float),
        "part of the field's name": (echo == 1).astype(float),
        "under the field": facts.below(field).astype(float),
        "overlap": overlap * (not is_late),
        "repeat": (overlap >= ALIKE).astype(float),
        "new papers": _damped(new_papers(state), facts) if is_late else np.zeros(facts.topic_count),
    }


def new_papers(state: State) -> Scores:
    """How many papers each topic would be the first subtopic to hold. Broad topics are not counted."""
    narrow = _is_narrow(state.facts)
    transitive = state.facts.graph.transitive
    covered = times_covered(transitive, [topic for topic in state.chosen[1:] if narrow[topic]])
    return state.facts.count_among(np.flatnonzero(covered == 0)) * narrow


def _is_narrow(facts: GraphFacts) -> NDArray[np.bool_]:
    return facts.papers <= BROAD * facts.paper_count


def _damped(papers: Scores, facts: GraphFacts) -> Scores:
    """Going from 2% of the papers to 10% counts about as much as going from 10% to 35%."""
    return np.log1p(50 * papers / facts.paper_count) / 2
