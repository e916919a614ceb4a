"""Ground truth of the second kind: a topic graph with the groups that people made of its papers."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from ...graph.names import name_words
from ...graph.topic_graph import TopicGraph
from ...summary.labelled import Labelled
from ...themes.groups import Floats, f1_scores
from ..graphs.grouped import Grouped

COARSE, FINE = 14, 29
"""How many of the largest groups a small summary and a large one should capture."""
NAME_REWARD = 0.3


@dataclass(frozen=True, eq=False)
class GroupLabel(Labelled):
    """Its sequence is the main topic, and then the best topic for each group."""

    fits: Floats = field(kw_only=True)
    """Shape (topics, groups): the F1 of their papers."""
    merits: Floats = field(kw_only=True)
    """The same, plus NAME_REWARD times the overlap of their names."""
    weight: float = field(kw_only=True)

    @classmethod
    def of(cls, collection: Grouped, graph: TopicGraph, weight: float = 1) -> GroupLabel:
        fits = f1_scores(graph.transitive.toarray(), collection.groups[:FINE])
        wanted = [set(name_words(name)) for name in collection.group_names[:FINE]]
        offered = [set(name_words(topic.title)) for topic in graph.topics]
        names = np.array(
            [[2 * len(a & b) / max(len(a) + len(b), 1) for b in wanted] for a in offered], np.float32
        )
        merits = fits + NAME_REWARD * names
        merits[graph.main_topic] = 0
        best = [topic for topic in linear_sum_assignment(-merits.T)[1].tolist() if topic != graph.main_topic]
        return cls(
            collection.source, graph, (graph.main_topic, *best), fits=fits, merits=merits, weight=weight
        )

    def rewards(self, chosen: tuple[int, ...]) -> NDArray[np.float64]:
        """For each topic, the most that it would add to one group's match, by papers and then by name."""
        merits = self.merits[:, : COARSE if len(chosen) <= COARSE else FINE]
        topics, groups = linear_sum_assignment(-merits[list(chosen[1:])])
        held = np.zeros(merits.shape[1])
        held[groups] = merits[list(chosen[1:])][topics, groups]
        rewards = np.maximum(merits - held, 0).max(axis=1)
        rewards[list(chosen)] = 0
        return rewards

    def agreement(self, sequence: tuple[int, ...], most: int) -> float:
        """The mean F1 when the largest groups are paired one to one with as many topics after the first."""
        count = min(most, self.fits.shape[1])
        fits = self.fits[list(sequence[1 : count + 1]), :count]
        return float(fits[linear_sum_assignment(-fits)].sum() / count)
