"""Which of a map's topics new papers belong to. The map itself does not change.

For each topic, a small logistic regression learns from the map's own papers how membership follows from three
things: the nearest papers being members, the topic's name in the text, and its name in the title.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
lazy from sklearn.linear_model import LogisticRegression

from ..graph.names import bare_title
from ..papers.paper import Paper
from ..summary.topic_map import TopicMap
from ..themes.space import PaperSpace
from .compare import papers_saying
from .find import matching_papers

NEIGHBOURS = 10
_MOST_EXAMPLES = 2000
_ROWS_AT_ONCE = 200


@dataclass(frozen=True, eq=False)
class Placement:
    members: NDArray[np.bool_]
    """Shape (topics, new papers)."""
    nearest: NDArray[np.intp]
    """For each new paper, the position of the map's paper that is most like it, or -1 if none is."""
    likeness: NDArray[np.float32]


def place_papers(topic_map: TopicMap, papers: Sequence[Paper], topics: Sequence[int]) -> Placement:
    graph, space = topic_map.graph, topic_map.space
    known = graph.transitive[list(topics)].toarray()
    examples = np.arange(0, len(topic_map.papers), len(topic_map.papers) // _MOST_EXAMPLES + 1)
    neighbours, likeness = _neighbours(space, space.place([paper.text for paper in papers]))
    new = _features(topic_map, topics, papers, known, neighbours, likeness)
    old_papers = [topic_map.papers[at] for at in examples]
    old = _features(topic_map, topics, old_papers, known, *_neighbours(space, space.of(examples), examples))
    members = np.zeros((len(topics), len(papers)), bool)
    for row, topic in enumerate(topics):
        if query := topic_map.revision.scheme.get(graph.topics[topic].title):
            members[row] = matching_papers(tuple(papers), query)
        elif len(set(labels := known[row, examples])) > 1:
            members[row] = LogisticRegression(alpha=0.1).fit(old[row], labels).predict(new[row])
        elif known[row].all():
            members[row] = likeness[:, 0] > 0
    # A paper that the map already has keeps its topics.
    position = {paper.text: at for at, paper in enumerate(topic_map.papers) if paper.text.strip()}
    for column, paper in enumerate(papers):
        if paper.text in position:
            members[:, column] = known[:, position[paper.text]]
    members = graph.reach[list(topics)][:, list(topics)] @ members
    return Placement(members, np.where(likeness[:, 0] > 0, neighbours[:, 0], -1), likeness[:, 0])


def _neighbours(
    space: PaperSpace, sought: PaperSpace, own_positions: NDArray[np.intp] | None = None
) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
    """Positions and likenesses, both of shape (sought, NEIGHBOURS), nearest first. No paper is its own."""
    positions, values = [], []
    for start in range(0, len(sought.vectors), _ROWS_AT_ONCE):
        rows = np.arange(start, min(start + _ROWS_AT_ONCE, len(sought.vectors)))
        likeness = space.likeness(sought.of(rows)).clip(0)
        if own_positions is not None:
            likeness[rows - start, own_positions[rows]] = 0
        count = min(NEIGHBOURS, likeness.shape[1])
        best = np.argpartition(-likeness, count - 1)[:, :count]
        best = np.take_along_axis(best, np.argsort(-np.take_along_axis(likeness, best, 1)), 1)
        positions.append(best)
        values.append(np.take_along_axis(likeness, best, 1))
    return np.concatenate(positions), np.concatenate(values)


def _features(
    topic_map: TopicMap,
    topics: Sequence[int],
    papers: Sequence[Paper],
    known: NDArray[np.bool_],
    neighbours: NDArray[np.intp],
    likeness: NDArray[np.float32],
) -> NDArray[np.float64]:
    """Shape (topics, papers, 3)."""
    weights = likeness**2
    votes = (known[:, neighbours] * weights).sum(axis=2) / np.maximum(weights.sum(axis=1), 1e-9)
    spellings = [
        (row, bare_title(title))
        for row, topic in enumerate(topics)
        for title in topic_map.graph.topics[topic].titles
    ]
    owners = np.array([row for row, _ in spellings]) == np.arange(len(topics))[:, None]
    names = [name for _, name in spellings]
    titles = [Paper(paper.ids, paper.title) for paper in papers]
    said = [owners @ papers_saying(names, texts).toarray() for texts in (papers, titles)]
    return np.stack([votes, *said], axis=2)
