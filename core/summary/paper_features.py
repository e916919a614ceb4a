"""The features of section 4.3 of Mirylenka and Passerini, which describe the summary that a topic would make.

Arrays have one row for each candidate. Their other axes run over the chosen topics, and then the candidate.
"""

import numpy as np
from numpy.typing import NDArray

from .growing_state import GraphFacts, Scores, State, times_covered

FAR = 8
"""The distance between topics that have no common ancestor, and the most that any distance counts."""

Pairs = NDArray[np.bool_]
"""Shape (candidates, size, size)."""


def paper_features(state: State) -> dict[str, Scores]:
    facts = state.facts
    members = state.extended
    below = (
        _between(
            state,
            [facts.below(topic) for topic in state.chosen],
            [facts.above(topic) for topic in state.chosen],
        )
        > 0
    )
    links = below & ~_compose(below, below)
    return (
        _frequencies(state, members)
        | _diversity(state, links)
        | _shape(links)
        | _hierarchy(facts, members, below, links)
    )


def _frequencies(state: State, members: NDArray[np.intp]) -> dict[str, Scores]:
    facts, graph = state.facts, state.facts.graph
    mentioned = times_covered(graph.direct, state.chosen) > 0
    times = times_covered(graph.transitive, state.chosen)
    crispness = _ratio(np.ones(len(times)), times)
    counts = {
        "coverage": mentioned.sum() + graph.direct @ (~mentioned).astype(float),
        "transitive coverage": (times > 0).sum() + graph.transitive @ (times == 0).astype(float),
        "mean frequency": facts.own_papers[members].mean(axis=1),
        "least frequency": facts.own_papers[members].min(axis=1),
        "mean transitive frequency": facts.papers[members].mean(axis=1),
        "least transitive frequency": facts.papers[members].min(axis=1),
        "partition coefficient": crispness.sum() + graph.transitive @ (1 / (times + 1) - crispness),
    }
    return {name: count / facts.paper_count for name, count in counts.items()}


def _diversity(state: State, links: Pairs) -> dict[str, Scores]:
    overlaps = [state.facts.overlap(topic) for topic in state.chosen]
    distances = [np.minimum(state.facts.distances(topic), FAR) for topic in state.chosen]
    overlap = _between(state, overlaps, overlaps)
    pair_count = max(len(state.chosen) * (len(state.chosen) + 1), 1)
    return {
        "mean overlap": overlap.sum(axis=(1, 2)) / pair_count,
        "greatest overlap": overlap.max(axis=(1, 2)),
        "mean parent-child overlap": _ratio((overlap * links).sum(axis=(1, 2)), links.sum(axis=(1, 2))),
        "greatest parent-child overlap": (overlap * links).max(axis=(1, 2)),
        "mean distance": _between(state, distances, distances).sum(axis=(1, 2)) / pair_count / FAR,
    }


def _shape(links: Pairs) -> dict[str, Scores]:
    size = links.shape[1]
    children, parents = links.sum(axis=2), links.sum(axis=1)
    connected = links | links.transpose(0, 2, 1) | np.eye(size, dtype=bool)
    for _ in range(size.bit_length()):
        connected = _compose(connected, connected)
    height, paths = np.zeros(len(links)), links
    while paths.any():
        height += paths.any(axis=(1, 2))
        paths = _compose(paths, links)
    counts = {
        "components": (1 / connected.sum(axis=2)).sum(axis=1),
        "links": children.sum(axis=1),
        "height": height,
        "mean children": _mean_where(children, children > 0),
        "mean parents": _mean_where(parents, parents > 0),
        "most parents": parents.max(axis=1),
    }
    return {name: count / size for name, count in counts.items()}


def _hierarchy(facts: GraphFacts, members: NDArray[np.intp], below: Pairs, links: Pairs) -> dict[str, Scores]:
    children = links.sum(axis=2)
    sizes = (facts.papers / facts.paper_count)[members][:, None, :]
    mean_size = _ratio((links * sizes).sum(axis=2), children)
    spread = np.sqrt(_ratio((links * (sizes - mean_size[:, :, None]) ** 2).sum(axis=2), children))
    subtopics = np.diff(facts.graph.reach.indptr) - 1
    main = facts.graph.main_topic
    under_main = np.zeros(facts.topic_count, bool) if main is None else facts.below(main)
    return {
        "unevenness": _mean_where(spread, children > 1),
        "subtopic coverage": _mean_where(_ratio(below.sum(axis=2), subtopics[members]), children > 0),
        "under the main topic": under_main[members].mean(axis=1),
    }


def _between(state: State, outward: list[NDArray], inward: list[NDArray]) -> NDArray[np.float64]:
    """A value for each ordered pair, given those from each chosen topic to all topics, and back."""
    size = len(state.chosen)
    pairs = np.zeros((state.facts.topic_count, size + 1, size + 1))
    for position in range(size):
        pairs[:, position, :size] = outward[position][list(state.chosen)]
        pairs[:, position, size] = outward[position]
        pairs[:, size, position] = inward[position]
        pairs[:, position, position] = 0
    return pairs


def _compose(first: Pairs, second: Pairs) -> Pairs:
    return first.astype(np.float32) @ second.astype(np.float32) > 0


def _ratio(numerator: NDArray, denominator: NDArray) -> NDArray[np.float64]:
    """Zero where the denominator is."""
    return numerator * (denominator > 0) / np.maximum(denominator, 1)


def _mean_where(values: NDArray, where: NDArray[np.bool_]) -> Scores:
    return _ratio((values * where).sum(axis=1), where.sum(axis=1))
