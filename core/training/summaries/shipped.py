"""How the shipped policy is learned from both kinds of label, and how that is tested on people's groups."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...graph.scores import GraphScores
from ...pipeline import Linked
from ...progress import Progress, silent
from ...summary.features import MEANINGS
from ...summary.grow import grow
from ...summary.labelled import Labelled
from ...summary.model import SHIPPED_NAME, Model
from ..graphs.fitting import fit_scores
from ..graphs.grouped import Grouped
from .dagger import dagger
from .group_labels import COARSE, FINE, GroupLabel
from .methods import DefaultMethod

ITERATIONS = 2
GROUP_WEIGHT = 0.1
"""A grouped collection has four times the steps of a labelled sequence, and each step is noisier."""


class Agreement(NamedTuple):
    themes: float
    """The mean F1 of the largest groups, up to COARSE, with as many topics after the first."""
    fine: float
    """The same for up to FINE groups."""
    fan: float
    """The most children of any topic, at FINE topics after the first."""


def learn_policy(
    sequences: Sequence[Labelled], collections: Mapping[Grouped, Linked], scores: GraphScores | None = None
) -> Model:
    sizes = Counter(collection.source for collection in collections)
    groups = [
        GroupLabel.of(one, linked.graph(one.query, scores)[0], GROUP_WEIGHT / sizes[one.source] ** 0.5)
        for one, linked in collections.items()
    ]
    *_, weights = dagger(DefaultMethod(), [*groups, *sequences], ITERATIONS)
    return Model(SHIPPED_NAME, dict(zip(MEANINGS, weights.round(3).tolist(), strict=True)))


def fit_without(
    source: str, sequences: Sequence[Labelled], collections: Mapping[Grouped, Linked]
) -> tuple[GraphScores, Model]:
    others = {one: linked for one, linked in collections.items() if one.source != source}
    scores = fit_scores(others)
    return scores, learn_policy(sequences, others, scores)


def held_out_agreement(
    sequences: Sequence[Labelled], collections: Mapping[Grouped, Linked], progress: Progress = silent
) -> dict[str, Agreement]:
    """For each collection, by graph scores and a policy that were fitted without its whole source."""
    sources, results = sorted({collection.source for collection in collections}), {}
    for done, source in enumerate(sources):
        progress("Fitting without each source", done / len(sources))
        scores, policy = fit_without(source, sequences, collections)
        for collection in (one for one in collections if one.source == source):
            label = GroupLabel.of(collection, collections[collection].graph(collection.query, scores)[0])
            summary = grow(label.graph, FINE + 1, policy)
            children = Counter(edge.parent for edge in summary.edges_at(FINE + 1))
            coarse, fine = (label.agreement(summary.sequence, most) for most in (COARSE, FINE))
            results[collection.name] = Agreement(coarse, fine, max(children.values(), default=0))
    return results
