"""Logistic regression and Gaussian distances, on few enough columns to solve directly."""

from typing import Any, TypeVar

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

Numbers = NDArray[np.float64]
Real = TypeVar("Real", bound=float | NDArray[np.floating[Any]])

_NEWTON_STEPS, _TOLERANCE = 20, 1e-4


@register_jitable
def sigmoid(logits: Real) -> Real:
    """The probability for log odds, in their own precision and without overflow. Numba kernels can call it."""
    return (1 + np.tanh(logits / 2)) / 2


def log_sigmoid(logits: Numbers) -> Numbers:
    """The logarithm of `sigmoid`, which stays exact for tiny probabilities."""
    return -np.logaddexp(0, -logits)


def fit_logistic(
    rows: Numbers,
    penalty: float,
    targets: Numbers | float = 1,
    weights: Numbers | float = 1,
    offsets: Numbers | float = 0,
) -> Numbers:
    """The coefficients of a ridge logistic regression without an intercept, by Newton's method.

    The `penalty` applies as if the columns were standardised. Given `targets` for each row, a constant column
    is not penalised, and so can serve as the intercept. `offsets` are added to the log odds.
    """
    deviation = rows.std(axis=0) if np.ndim(targets) else np.sqrt((rows**2).mean(axis=0))
    ridge = np.diag(penalty * deviation**2 + 1e-6)
    found = np.zeros(rows.shape[1])

    def loss(coefficients: Numbers) -> float:
        logits = rows @ coefficients + offsets
        misfit = weights * (np.logaddexp(0, logits) - targets * logits)
        return float(misfit.sum() + coefficients @ ridge @ coefficients / 2)

    least = loss(found)
    for _ in range(_NEWTON_STEPS):
        probabilities = sigmoid(rows @ found + offsets)
        curvature = (rows.T * (weights * probabilities * (1 - probabilities))) @ rows + ridge
        step = np.linalg.solve(curvature, rows.T @ (weights * (probabilities - targets)) + ridge @ found)
        while (lower := loss(found - step)) > least + _TOLERANCE:
            step /= 2
        found -= step
        if lower > least - _TOLERANCE:
            break
        least = lower
    return found


def log_mahalanobis(rows: Numbers, whitening: Numbers) -> Numbers:
    """How unusual each row is: its log mean square in coordinates where the usual rows are a unit Gaussian.

    Each matrix of `whitening` takes a row, with a 1 appended, to such coordinates.
    """
    return np.log(np.square(rows @ whitening[:, :-1] + whitening[:, -1:]).mean(axis=-1) + 1e-3)
