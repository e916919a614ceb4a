"""Growing a summary one topic at a time."""

from collections.abc import Collection, Sequence

from ..graph.topic_graph import TopicGraph
from .growing_state import GraphFacts, Policy, State
from .model import shipped_model
from .summary import MAX_SIZE, Summary, connect


def grow(
    graph: TopicGraph,
    size: int = MAX_SIZE,
    policy: Policy | None = None,
    pinned: Sequence[int] = (),
    hidden: Collection[int] = (),
) -> Summary:
    """Nested summaries of up to `size` topics, by the shipped model unless another policy is given.

    Pinned topics come right after the first topic, and hidden ones never come.
    """
    return connect(graph, choose(GraphFacts(graph), size, policy or shipped_model(), pinned, hidden))


def choose(
    facts: GraphFacts, size: int, policy: Policy, pinned: Sequence[int] = (), hidden: Collection[int] = ()
) -> tuple[int, ...]:
    """The sequence of topics alone."""
    barred = set(hidden)
    state = State(facts)
    for _ in range(min(size, facts.topic_count - len(barred))):
        waiting = [topic for topic in pinned if topic not in state.chosen and topic not in barred]
        state = state.then(waiting[0] if waiting and state.chosen else state.best(policy(state), barred))
    return state.chosen
