"""How far annotators agree, by the measures that judge a model."""

from collections.abc import Sequence
from itertools import permutations
from statistics import fmean

from ..graph.topic_graph import TopicGraph
from ..library.label import Label
from ..summary.labelled import Labelled
from .summaries.metrics import match, precision


def agreement(graph: TopicGraph, labels: Sequence[Label]) -> tuple[float, float]:
    """Mean precision and match of each label against each other one, at the length of the shorter.

    A label counts as it was before its annotator could see the others.
    """
    labelled = [Labelled.from_titles(one.annotator, graph, one.independent or one.sequence) for one in labels]
    pairs = [
        (one.topics[: len(other.topics)], other.topics[: len(one.topics)])
        for one, other in permutations(labelled, 2)
    ]
    facts = labelled[0].facts
    return fmean(precision(*pair) for pair in pairs), fmean(match(facts, *pair) for pair in pairs)
