"""Policies that learn nothing, for the learned ones to be measured against."""

from ...summary.growing_state import Policy, Scores, State, times_covered


def greedy_coverage(state: State) -> Scores:
    """The paper's baseline: how many papers mention the topic and none of those chosen."""
    direct = state.facts.graph.direct
    # In our graphs the main topic holds every paper, which would leave nothing to cover.
    chosen = state.chosen[1:] if state.facts.graph.is_scored else state.chosen
    return direct @ (times_covered(direct, chosen) == 0).astype(float)


def most_frequent(state: State) -> Scores:
    """How many papers mention the topic."""
    return state.facts.own_papers


BASELINES: dict[str, Policy] = {"Greedy coverage": greedy_coverage, "Most frequent": most_frequent}
