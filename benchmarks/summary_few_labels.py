"""Whether training on two or three labelled collections helps or hurts.

The shipped weights have seen all ten labelled collections, so each trial fits stand-ins for them on five,
adjusts those on two or three others, and tests on the rest.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np

from topicscope.core.commands.real_data import real_data
from topicscope.core.summary.growing_state import Scores, State
from topicscope.core.summary.labelled import Labelled
from topicscope.core.training.summaries.baselines import greedy_coverage
from topicscope.core.training.summaries.folders import read_labelled
from topicscope.core.training.summaries.methods import DefaultMethod
from topicscope.core.training.summaries.training import fit_model
from topicscope.core.training.summaries.validation import measure, predict

TRIALS = 40


def categories_only(state: State) -> Scores:
    """The largest categories that are not above the first topic."""
    return state.facts.papers * state.facts.is_category * ~state.facts.above(state.chosen[0])


def relabelled(taste: Callable[[State], Scores]) -> Callable[[Labelled], Labelled]:
    def relabel(label: Labelled) -> Labelled:
        state = State(label.facts, label.topics[:1])
        while len(state.chosen) < len(label.sequence):
            state = state.then(state.best(taste(state)))
        return replace(label, sequence=state.chosen)

    return relabel


def trial(labels: Sequence[Labelled], own: Sequence[Labelled], count: int, seed: int) -> list[float]:
    """Precision@8 of the starting weights, of those adjusted, and of weights fitted from nothing."""
    order = np.random.default_rng(seed).permutation(len(labels)).tolist()
    start, _ = fit_model(DefaultMethod(), [labels[at] for at in order[:5]], "Start")
    few, tested = [own[at] for at in order[5 : 5 + count]], [own[at] for at in order[5 + count :]]
    models = [start, *(fit_model(DefaultMethod(prior), few, "Trained")[0] for prior in (start, None))]
    return [measure(predict(model, tested)).precision[-1] for model in models]


def main() -> None:
    labels = read_labelled(real_data("summaries/labelled"))
    tastes = {
        "The authors' own": labels,
        "Simulated: large categories": list(map(relabelled(categories_only), labels)),
        "Simulated: greedy coverage": list(map(relabelled(greedy_coverage), labels)),
    }
    print("| Labels | Collections | Starting weights | Adjusted | From nothing |\n|---|---|---|---|---|")
    for taste, own in tastes.items():
        for count in (2, 3):
            columns = zip(*(trial(labels, own, count, seed) for seed in range(TRIALS)), strict=True)
            print(f"| {taste} | {count} | " + " | ".join(f"{fmean(column):.3f}" for column in columns) + " |")


if __name__ == "__main__":
    main()
