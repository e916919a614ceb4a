"""Two ways to fit weights that put the right topics above the others."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Weights = NDArray[np.float64]


class Choice(NamedTuple):
    """One step of growing, as rows of features."""

    right: NDArray[np.float64]
    wrong: NDArray[np.float64]


def svm_rank(choices: Sequence[Choice], cost: float) -> Weights:
    """SVM-rank with 0/1 loss: a linear SVM on the right topic's features less each other topic's.

    `cost` is shared among all the pairs, so that it means the same however many there are.
    """
    from sklearn.svm import LinearSVC

    differences = np.vstack([row - choice.wrong for choice in choices for row in choice.right])
    scale = np.sqrt((differences**2).mean(axis=0)) + 1e-9
    signs = np.resize([1.0, -1.0], len(differences))  # the classifier needs two classes
    svm = LinearSVC(C=cost / len(differences), fit_intercept=False, dual=False, tol=1e-3)
    return svm.fit(differences / scale * signs[:, None], signs).coef_[0] / scale


def softmax_rank(choices: Sequence[Choice], prior: Weights, pull: float) -> Weights:
    """Make each right topic likely to be drawn ahead of all the wrong ones.

    Pairwise losses spend their effort on the hundreds of hopeless topics, and this one on the few rivals.
    It minimises the mean loss of a choice plus `pull` times half the squared distance from `prior`.
    """
    from scipy.optimize import minimize

    right, wrong = (np.vstack(rows) for rows in zip(*choices, strict=True))
    # Products this small take five times as long where BLAS starts threads for them, so einsum does them.
    by_feature = np.ascontiguousarray(wrong.T)
    right_counts, wrong_counts = np.array([list(map(len, choice)) for choice in choices]).T
    choice_of_right = np.repeat(np.arange(len(choices)), right_counts)
    first_wrong = np.cumsum(wrong_counts) - wrong_counts
    share = 1 / right_counts[choice_of_right] / len(choices)

    def loss_and_gradient(weights: Weights) -> tuple[float, Weights]:
        wrong_scores = np.einsum("f,fw->w", weights, by_feature)
        top = wrong_scores.max()
        odds = np.exp(np.maximum(wrong_scores - top, -500))
        rivals = np.add.reduceat(odds, first_wrong)
        losses = np.logaddexp(0, (np.log(rivals) + top)[choice_of_right] - right @ weights)
        missed = share * -np.expm1(-losses)
        blame = odds * np.repeat(np.bincount(choice_of_right, missed) / rivals, wrong_counts)
        drift = weights - prior
        gradient = np.einsum("fw,w->f", by_feature, blame) - missed @ right + pull * drift
        return share @ losses + pull * drift @ drift / 2, gradient

    return minimize(loss_and_gradient, prior, jac=True, method="L-BFGS-B", options={"ftol": 1e-6}).x
