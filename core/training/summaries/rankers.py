"""Two ways to fit weights that put the right topics above the others."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
lazy from scipy.optimize import minimize
lazy from sklearn.svm import LinearSVC

Weights = NDArray[np.float64]


class Choice(NamedTuple):
    """One step of growing, as rows of features."""

    right: NDArray[np.float64]
    wrong: NDArray[np.float64]
    rewards: NDArray[np.float64] | None = None
    """How right each right row is, where some are better than others."""
    weight: float = 1


def svm_rank(choices: Sequence[Choice], cost: float) -> Weights:
    """SVM-rank with 0/1 loss: a linear SVM on the right topic's features less each other topic's.

    `cost` is shared among all the pairs, so that it means the same however many there are.
    """

    differences = np.vstack([row - choice.wrong for choice in choices for row in choice.right])
    scale = np.sqrt((differences**2).mean(axis=0)) + 1e-9
    signs = np.resize([1.0, -1.0], len(differences))  # the classifier needs two classes
    svm = LinearSVC(C=cost / len(differences), fit_intercept=False, dual=False, tol=1e-3)
    return svm.fit(differences / scale * signs[:, None], signs).coef_[0] / scale


def softmax_rank(
    choices: Sequence[Choice], prior: Weights, pull: float, fixed: Collection[int] = ()
) -> Weights:
    """Draw topics with odds that grow with their scores, and make the log of the expected reward greatest.

    Pairwise losses spend their effort on the hundreds of hopeless topics, and this one on the few rivals.
    It minimises the mean loss of a choice plus `pull` times half the squared distance from `prior`.
    The weights at the positions `fixed` stay as in `prior`.
    """

    # Products this small take five times as long where BLAS starts threads for them, so einsum does them.
    by_feature = np.ascontiguousarray(
        np.vstack([rows for choice in choices for rows in choice[:2]]).T, np.float32
    )
    rewards = np.concatenate([_rewards(choice) for choice in choices])
    sizes = np.array([len(choice.right) + len(choice.wrong) for choice in choices])
    starts, shares = np.cumsum(sizes) - sizes, np.array([choice.weight for choice in choices], float)
    shares /= shares.sum()

    def loss_and_gradient(weights: Weights) -> tuple[float, Weights]:
        scores = np.einsum("f,fr->r", weights.astype(np.float32), by_feature).astype(float)
        odds = np.exp(np.maximum(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes), -200))
        total, earned = np.add.reduceat(odds, starts), np.add.reduceat(odds * rewards, starts)
        blame = odds * (np.repeat(shares / total, sizes) - rewards * np.repeat(shares / earned, sizes))
        drift = weights - prior
        gradient = np.einsum("fr,r->f", by_feature, blame.astype(np.float32)) + pull * drift
        return shares @ np.log(total / earned) + pull * drift @ drift / 2, gradient

    bounds = [(weight, weight) if at in fixed else (None, None) for at, weight in enumerate(prior)]
    return minimize(
        loss_and_gradient, prior, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-5}
    ).x


def _rewards(choice: Choice) -> NDArray[np.float64]:
    right = np.ones(len(choice.right)) if choice.rewards is None else choice.rewards
    return np.concatenate([right, np.zeros(len(choice.wrong))])
