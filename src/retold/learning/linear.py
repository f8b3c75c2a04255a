"""Logistic regression and Gaussian distances, on few enough columns to solve directly."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]

_NEWTON_STEPS, _SETTLED = 20, 1e-4
_SHRINKAGE = 0.1
# Measures are of the order of 0.1 to 1, and some never vary in a small set.
_LEAST_SPREAD = 0.01


def log_sigmoid(logits: Numbers) -> Numbers:
    return -np.logaddexp(0, -logits)


def fit_logistic(
    rows: Numbers,
    penalty: float,
    targets: Numbers | float = 1,
    weights: Numbers | float = 1,
    offsets: Numbers | float = 0,
) -> Numbers:
    """Coefficients without a bias, penalised as if each column had a spread of 1. A constant column is free."""
    spread = rows.std(axis=0) if np.ndim(targets) else np.sqrt((rows**2).mean(axis=0))
    ridge = np.diag(penalty * spread**2 + 1e-6)
    found = np.zeros(rows.shape[1])

    def loss(coefficients: Numbers) -> float:
        logits = rows @ coefficients + offsets
        misfit = weights * (np.logaddexp(0, logits) - targets * logits)
        return float(misfit.sum() + coefficients @ ridge @ coefficients / 2)

    least = loss(found)
    for _ in range(_NEWTON_STEPS):
        chances = np.exp(log_sigmoid(rows @ found + offsets))
        curvature = (rows.T * (weights * chances * (1 - chances))) @ rows + ridge
        step = np.linalg.solve(curvature, rows.T @ (weights * (chances - targets)) + ridge @ found)
        while (lower := loss(found - step)) > least + _SETTLED:
            step /= 2
        found -= step
        if lower > least - _SETTLED:
            break
        least = lower
    return found


def fit_signed(rows: Numbers, signs: Sequence[int], fit: Callable[[Numbers], Numbers]) -> Numbers:
    """Refit without any column whose coefficient goes against its sign. A sign of 0 allows either."""
    kept, found = np.ones(len(signs), bool), np.zeros(len(signs))
    while kept.any():
        found[kept] = fit(rows[:, kept])
        against = found * signs * rows.std(axis=0)
        if against.min() >= 0:
            break
        kept[against.argmin()], found[against.argmin()] = False, 0
    return found


def fit_whitening(rows: Numbers) -> Numbers:
    """A matrix that takes a row, with a 1 appended, to coordinates in which these rows are a unit Gaussian."""
    centre, spread = rows.mean(axis=0), 1.1 * rows.std(axis=0) + _LEAST_SPREAD
    standard = (rows - centre) / spread
    covariance = (1 - _SHRINKAGE) * standard.T @ standard / len(rows) + _SHRINKAGE * np.eye(len(centre))
    matrix = np.linalg.cholesky(np.linalg.inv(covariance)) / spread[:, None]
    return np.vstack([matrix, -centre @ matrix])


def strangeness(rows: Numbers, whitening: Numbers) -> Numbers:
    """The logarithm of the mean square of the whitened rows: Mahalanobis's distance, by matrix and row."""
    return np.log(np.square(rows @ whitening[:, :-1] + whitening[:, -1:]).mean(axis=-1) + 1e-3)
