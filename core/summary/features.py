"""The features of the default model, which describe the candidate and how it sits beside the chosen topics.

Counts are shares of the collection, so that weights carry from ten papers to ten thousand.

One model serves two kinds of graph. In ours, topics are scored and hold the papers that are about them. In
the authors' and other unscored graphs, they hold the papers that mention them. So each general feature has
a weight for both kinds, and a second that is added in scored graphs (Daumé, 2007).
"""

import numpy as np
from numpy.typing import NDArray

from ..graph.topic_graph import BROAD
from .state import Scores, State, times_covered
from .summary import DEFAULT_SIZE

ALIKE = 0.7
"""Topics whose papers have this Jaccard similarity say the same thing."""
EASY_FAN = 8
"""A reader takes in this many children of one topic at a glance."""
_SMALLEST_GAIN = 1e-4

GENERAL = {
    "mentions": "Many papers belong to the topic itself",
    "papers": "Many papers are under it",
    "breadth": "It holds most of the collection",
    "gathering": "It holds many papers beyond those of its largest child",
    "category": f"Among the first {DEFAULT_SIZE} topics, it is a Wikipedia category",
    "unsaid": "Few of the papers under it use its name",
    "one word": "Its name is a single word",
    "technical name": "Its name is made of words that are rare in everyday English",
    "word of the field": "Its name shares a word with the first topic's",
    "part of the field's name": "Its name only repeats words of the first topic's",
    "under the field": "It is under the first topic",
    "word of the query": "Its name shares words with the query",
    "name used": "Many papers use the words of its name",
    "merged": "It has several names, such as an article's and a category's",
    "children": "It has many subtopics",
    "parents": "It has several parents",
    "overlap": f"Among the first {DEFAULT_SIZE} topics, it shares papers with an earlier subtopic",
    "repeat": "It holds much the same papers as an earlier subtopic",
    "new papers": f"After {DEFAULT_SIZE} topics, it brings in papers that no earlier subtopic holds",
}
SCORED_ONLY = {
    "theme": "It captures a group of similar papers, or a subject of many titles, that no earlier topic does",
    "heading": "Its name would do as a heading",
    "likeness": "Its papers are those of an earlier topic",
    "same words": "Its name and its papers both overlap those of an earlier topic",
    "crowded": f"Its parent already shows {EASY_FAN} children or more",
}
IN_SCORED_GRAPHS = ", in scored graphs"
MEANINGS = (
    GENERAL
    | {name + IN_SCORED_GRAPHS: text + IN_SCORED_GRAPHS for name, text in GENERAL.items()}
    | SCORED_ONLY
)

STARTING_WEIGHTS = {
    "repeat": -4.0,
    "new papers": 7.0,
    "new papers" + IN_SCORED_GRAPHS: -7.0,
    "theme": 3.0,
    "heading": 2.0,
    "crowded": -1.5,
}
"""Where fitting starts. Labels say little about repeats, and nothing about late topics or crowding."""


def default_features(state: State) -> dict[str, Scores]:
    """GENERAL, and for a scored graph SCORED_ONLY. The state must have its first topic, the field."""
    facts, field = state.facts, state.chosen[0]
    overlap = np.max([np.zeros(facts.topic_count), *map(facts.overlap, state.chosen[1:])], axis=0)
    echo, is_late = facts.echoes(field), len(state.chosen) >= DEFAULT_SIZE
    features = facts.fixed_features | {
        "category": facts.is_category * (not is_late),
        "word of the field": echo > 0,
        "part of the field's name": echo == 1,
        "under the field": facts.below(field),
        "overlap": overlap * (not is_late),
        "repeat": overlap >= ALIKE,
        "new papers": facts.damped(new_papers(state)) if is_late else np.zeros(facts.topic_count),
    }
    if not facts.graph.is_scored:
        return features
    repeated = [facts.echoes(topic) * facts.overlap(topic) for topic in state.chosen[1:]]
    return features | {
        "theme": np.log(theme_gain(state) + _SMALLEST_GAIN),
        "heading": facts.log_salience,
        "likeness": overlap,
        "same words": 2 * np.max([np.zeros(facts.topic_count), *repeated], axis=0),
        "crowded": np.maximum(sibling_counts(state) - EASY_FAN + 1, 0),
    }


def feature_matrix(state: State) -> NDArray[np.float64]:
    """Shape (topics, MEANINGS)."""
    features, blank = default_features(state), np.zeros(state.facts.topic_count)
    general = [features[name] for name in GENERAL]
    again = general if state.facts.graph.is_scored else [blank] * len(general)
    return np.column_stack([*general, *again, *(features.get(name, blank) for name in SCORED_ONLY)])


def theme_gain(state: State) -> Scores:
    """How much better each topic would make the summary stand for all the topics that matter."""
    capture = state.facts.capture
    best = capture[list(state.chosen[1:])].max(axis=0, initial=0)
    return np.maximum(capture - best, 0) @ state.facts.importance


def sibling_counts(state: State) -> Scores:
    """How many children each topic's nearest chosen ancestor already shows."""
    chosen = list(state.chosen)
    above = np.array([state.facts.below(topic) for topic in chosen])
    depths = above[:, chosen].sum(axis=0)
    parents = (above * (depths[:, None] + 1)).argmax(axis=0)
    return np.bincount(parents[chosen[1:]], minlength=len(chosen))[parents].astype(float)


def new_papers(state: State) -> Scores:
    """How many papers each topic would be the first subtopic to hold. Broad topics are not counted."""
    facts = state.facts
    is_narrow = facts.papers <= BROAD * facts.paper_count
    covered = times_covered(facts.graph.transitive, [topic for topic in state.chosen[1:] if is_narrow[topic]])
    return facts.graph.transitive @ (covered == 0).astype(np.float32) * is_narrow
