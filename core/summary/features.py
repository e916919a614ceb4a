"""The features of the default model, which describe the candidate and how it sits beside the chosen topics.

Counts are shares of the collection, so that weights carry from ten papers to ten thousand.
"""

import numpy as np

from .state import Scores, State, times_covered

BROAD = 0.6
"""A topic that holds more than this share of the papers does not tell them apart."""

MEANINGS = {
    "mentions": "Many papers mention the topic itself",
    "papers": "Many papers are under it",
    "breadth": "It holds most of the collection",
    "new papers": "It brings in papers that no earlier subtopic holds",
    "overlap": "It holds the same papers as an earlier subtopic",
    "echo": "One of its children holds nearly all its papers",
    "category": "It is a Wikipedia category",
    "one word": "Its name is a single word",
    "under the field": "It is under the first topic",
    "above the field": "It is above the first topic",
}


def default_features(state: State) -> dict[str, Scores]:
    """The state must have its first topic, the field, which `field_scores` chooses."""
    facts = state.facts
    field, *subtopics = state.chosen
    return {
        "mentions": _damped(facts.own_papers / facts.paper_count),
        "papers": _damped(facts.papers / facts.paper_count),
        "breadth": facts.papers / facts.paper_count,
        "new papers": _damped(new_papers(state) / facts.paper_count) * _is_narrow(state),
        "overlap": np.max([np.zeros(facts.topic_count), *map(facts.overlap, subtopics)], axis=0),
        "echo": facts.largest_child / np.maximum(facts.papers, 1),
        "category": facts.is_category,
        "one word": facts.is_one_word,
        "under the field": facts.below(field).astype(float),
        "above the field": facts.above(field).astype(float),
    }


def new_papers(state: State) -> Scores:
    """How many of each topic's papers are under no chosen topic but the first and the broad ones."""
    narrow = _is_narrow(state)
    covering = [topic for topic in state.chosen[1:] if narrow[topic]]
    transitive = state.facts.graph.transitive
    return transitive @ (times_covered(transitive, covering) == 0).astype(float)


def _is_narrow(state: State) -> np.ndarray:
    return state.facts.papers <= BROAD * state.facts.paper_count


def _damped(share: Scores) -> Scores:
    """Going from 2% of the papers to 10% counts about as much as going from 10% to 35%."""
    return np.log1p(50 * share) / 2
