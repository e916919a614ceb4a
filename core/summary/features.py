"""The features of the default model, which describe the candidate and how it sits beside the chosen topics.

Counts are shares of the collection, so that weights carry from ten papers to ten thousand.

One model serves two kinds of graph. In ours, topics are scored and hold the papers that are about them. In
the authors' and in older saved maps, they hold the papers that mention them. Some features exist in one kind only.
"""

import numpy as np
from numpy.typing import NDArray

from ..graph.topic_graph import BROAD
from .growing_state import Scores, State, times_covered
from .summary import DEFAULT_SIZE

ALIKE = 0.7
"""Topics whose papers have this Jaccard similarity say the same thing."""
EASY_FAN = 11
"""A reader takes in this many children of one topic at a glance."""
BROAD_TOPICS = 15
"""About so many topics draw the outline of a field. Later ones refine it."""
BROAD_ENOUGH = 0.2
"""Beyond this share of the papers, a name is as likely a stock word of the field as a theme."""
_SMALLEST_GAIN = 1e-4

IN_ALL_GRAPHS = {
    "papers": "Many papers are under it",
    "breadth": "It holds most of the collection",
    "one word": "Its name is a single word",
    "technical name": "Its name is made of words that are rare in everyday English",
    "word of the query": "Its name shares words with the query",
    "word of the field": "Its name shares a word with the first topic's",
    "part of the field's name": "Its name only repeats words of the first topic's",
    "repeat": "It holds much the same papers as an earlier subtopic",
}
IN_SCORED_GRAPHS = {
    "theme": "It captures a group of similar papers, or a subject of many titles, that no earlier topic does",
    "broad first": f"Among the first {BROAD_TOPICS} topics, it holds many papers",
    "heading": "Its name would do as a heading",
    "phrase": "It is a phrase of the papers, with no Wikipedia page",
    "likeness": "It shares papers with an earlier subtopic",
    "same words": "Both its name and its papers overlap those of an earlier subtopic",
    "crowded": f"Its parent already shows {EASY_FAN} children or more",
}
IN_UNSCORED_GRAPHS = {
    "mentions": "Many papers mention the topic itself",
    "gathering": "It holds many papers beyond those of its largest child",
    "category": f"Among the first {DEFAULT_SIZE} topics, it is a Wikipedia category",
    "name used": "Many papers use the words of its name",
    "unsaid": "Few of the papers under it use its name",
    "under the field": "It is under the first topic",
    "merged": "It has several names, such as an article's and a category's",
    "children": "It has many subtopics",
    "parents": "It has several parents",
    "overlap": f"Among the first {DEFAULT_SIZE} topics, it shares papers with an earlier subtopic",
    "new papers": f"After {DEFAULT_SIZE} topics, it brings in papers that no earlier subtopic holds",
}
MEANINGS = (
    IN_ALL_GRAPHS
    | IN_SCORED_GRAPHS
    | {name: f"{meaning} (graph files and older maps only)" for name, meaning in IN_UNSCORED_GRAPHS.items()}
)


def default_features(state: State) -> dict[str, NDArray]:
    """Those of MEANINGS that the graph has. The state must have its first topic, the field."""
    facts, (field, *subtopics) = state.facts, state.chosen
    blank, echo = np.zeros(facts.topic_count), facts.echoes(field)
    overlap = np.max([blank, *map(facts.overlap, subtopics)], axis=0)
    features: dict[str, NDArray] = facts.name_and_size | {
        "word of the field": echo > 0,
        "part of the field's name": echo == 1,
        "repeat": overlap >= ALIKE,
    }
    if facts.graph.is_scored:
        size = facts.damped(np.minimum(facts.papers, BROAD_ENOUGH * facts.paper_count))
        return features | {
            "theme": np.log(theme_gain(state) + _SMALLEST_GAIN),
            "broad first": size * (len(state.chosen) < BROAD_TOPICS),
            "heading": facts.log_salience,
            "phrase": facts.is_phrase,
            "likeness": overlap,
            "same words": 2 * np.max([blank, *map(facts.repeats, subtopics)], axis=0),
            "crowded": np.maximum(sibling_counts(state) - EASY_FAN + 1, 0),
        }
    is_late = len(state.chosen) >= DEFAULT_SIZE
    return (
        features
        | facts.place_and_use
        | {
            "category": facts.is_category * (not is_late),
            "under the field": facts.below(field),
            "overlap": overlap * (not is_late),
            "new papers": facts.damped(new_papers(state)) if is_late else blank,
        }
    )


def feature_matrix(state: State) -> NDArray[np.float64]:
    """Shape (topics, MEANINGS)."""
    features, blank = default_features(state), np.zeros(state.facts.topic_count)
    return np.column_stack([features.get(name, blank) for name in MEANINGS])


def theme_gain(state: State) -> Scores:
    """How much better each topic would make the summary stand for all the topics that matter."""
    capture, importance = state.facts.capture_and_importance
    best = capture[list(state.chosen[1:])].max(axis=0, initial=0)
    return np.maximum(capture - best, 0) @ importance


def sibling_counts(state: State) -> Scores:
    """How many children each topic's nearest chosen ancestor already shows."""
    chosen = list(state.chosen)
    above = state.facts.ancestry[chosen]
    depths = above[:, chosen].sum(axis=0)
    parents = (above * (depths[:, None] + 1)).argmax(axis=0)
    return np.bincount(parents[chosen[1:]], minlength=len(chosen))[parents].astype(float)


def new_papers(state: State) -> Scores:
    """How many papers each topic would be the first subtopic to hold. Broad topics are not counted."""
    facts = state.facts
    is_narrow = facts.papers <= BROAD * facts.paper_count
    covered = times_covered(facts.graph.transitive, [topic for topic in state.chosen[1:] if is_narrow[topic]])
    return facts.count_among(np.flatnonzero(covered == 0)) * is_narrow
