"""DAgger (Ross, Gordon and Bagnell): learn from an expert, in the states that the learner itself reaches."""

from collections.abc import Iterable, Iterator, Sequence

from ...errors import TopicScopeError
from ...summary.labelled import Labelled
from .methods import Chosen, Method
from .rankers import Choice, Weights

ITERATIONS = 10


def dagger(method: Method, labels: Sequence[Labelled], iterations: int = ITERATIONS) -> Iterator[Weights]:
    """The weights after each iteration. The first learns from the labelled sequences alone."""
    met: dict[tuple[Labelled, Chosen], Choice] = {}
    weights = None
    for _ in range(iterations):
        states = [
            (label, chosen)
            for label in labels
            for chosen in method.states(
                label, label.topics if weights is None else method.predict(weights, label)
            )
        ]
        new = {state: method.choice(*state) for state in states if state not in met}
        met |= new
        if new or weights is None:
            weights = method.fit(_instructive(met.values()), labels)
        yield weights


def _instructive(choices: Iterable[Choice]) -> list[Choice]:
    kept = [choice for choice in choices if len(choice.right) and len(choice.wrong)]
    if not kept:
        raise TopicScopeError(
            "These labels choose every topic of their graphs, so they show no preference. "
            "Label larger collections."
        )
    return kept
