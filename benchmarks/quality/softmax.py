"""Fit weights so that a right candidate gets most of the softmax, and cross-validate them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from workflow.search.ranking import Signals, weighted
from workflow.search.tuning import Weights

FOLDS = 5


class Choice(NamedTuple):
    """The candidates for one question."""

    file: str
    question: str
    signals: Sequence[Signals]
    right: Sequence[bool]


def fit(choices: Sequence[Choice], names: Sequence[str], fixed: Weights, decay: float) -> Weights:
    usable = [choice for choice in choices if any(choice.right)]
    rows = [row for choice in usable for row in choice.signals]
    features = np.array([[row.get(name, 0) for name in names] for row in rows], float)
    offsets = np.array([weighted(row, fixed) for row in rows])
    right = np.concatenate([choice.right for choice in usable])
    sizes = [len(choice.right) for choice in usable]
    starts, owner = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(usable)), sizes)

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = offsets + features @ weights
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[owner])
        total, earned = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts)
        slope = features.T @ (odds / total[owner] - odds * right / earned[owner]) / len(usable)
        penalty = decay * weights @ weights
        return np.log(total / earned).mean() + penalty, slope + 2 * decay * weights

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return fixed | dict(zip(names, best.round(2).tolist(), strict=True))


def folds_of(choices: Sequence[Choice]) -> list[int]:
    """All choices about one question fall in one fold."""
    numbers = {question: n for n, question in enumerate(dict.fromkeys(c.question for c in choices))}
    return [numbers[choice.question] % FOLDS for choice in choices]


def held_out_scores(
    choices: Sequence[Choice], names: Sequence[str], fixed: Weights, decay: float
) -> list[list[float]]:
    folds = folds_of(choices)
    fitted = [
        fit([c for c, own in zip(choices, folds, strict=True) if own != fold], names, fixed, decay)
        for fold in range(FOLDS)
    ]
    return [
        [weighted(row, fitted[fold]) for row in choice.signals]
        for choice, fold in zip(choices, folds, strict=True)
    ]
