"""Multinomial logistic regression over ways in which two texts can be related, each in both directions."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.learning.linear import Numbers
from retold.precedence.comparison import Features

_PENALTY, _BIAS_PENALTY = 10, 0.1
_STEPS, _MEMORY, _HALVINGS = 50, 10, 20
# Added to the variance of each principal component, so that those which never vary are not blown up.
_LEAST_VARIANCE = 0.02


class Classifier(NamedTuple):
    """The last axis of each array is the class. Swapping a pair's texts swaps its two directions exactly."""

    for_differences: Numbers
    for_sums: Numbers
    biases: Numbers

    def logits(self, features: Features) -> Numbers:
        """By pair, direction (the first text before the second, and the reverse) and class."""
        lean, level = features.differences @ self.for_differences, features.sums @ self.for_sums + self.biases
        return np.stack([level + lean, level - lean], axis=1)


def softmax(logits: Numbers) -> Numbers:
    """Probabilities that sum to 1 over each pair's directions and classes."""
    odds = np.exp((logits - logits.max(axis=(1, 2), keepdims=True)).clip(min=-30))
    return np.divide(odds, odds.sum(axis=(1, 2), keepdims=True))


def fit_classifier(features: Features, classes: NDArray[np.intp], weights: Numbers) -> Classifier:
    """From pairs that are all in the first direction. The ridge penalty is on standardised columns."""
    centre = features.sums.mean(axis=0)
    (for_differences, first), (for_sums, second) = map(
        _decorrelation, (features.differences, features.sums - centre)
    )
    differences = (features.differences @ for_differences).astype(np.float32)
    sums = np.column_stack([(features.sums - centre) @ for_sums, np.ones(len(classes))]).astype(np.float32)
    ridge = np.concatenate([_PENALTY / first, _PENALTY / second, [_BIAS_PENALTY]])[:, None]
    rows, split, each = np.arange(len(classes)), len(first), weights.astype(np.float32)[:, None, None]

    def loss(point: Numbers) -> tuple[float, Numbers]:
        single = point.astype(np.float32)
        lean, level = differences @ single[:split], sums @ single[split:]
        errors = softmax(np.stack([level + lean, level - lean], axis=1))
        misfit = -weights @ np.log(errors[rows, 0, classes])
        errors[rows, 0, classes] -= 1
        forward, back = (errors * each).transpose(1, 0, 2)
        gradient = np.vstack([differences.T @ (forward - back), sums.T @ (forward + back)])
        return float(misfit + (ridge * point**2).sum() / 2), gradient + ridge * point

    found = _minimise(loss, np.zeros((len(ridge), classes.max() + 1)))
    for_sums = for_sums @ found[split:-1]
    return Classifier(for_differences @ found[:split], for_sums, found[-1] - centre @ for_sums)


def _decorrelation(rows: Numbers) -> tuple[Numbers, Numbers]:
    """A matrix that takes rows to scaled principal components, in which the fit converges fast; and their variances."""
    scale = np.sqrt((rows**2).mean(axis=0)) + 1e-3
    variances, components = np.linalg.eigh(rows.T @ rows / len(rows) / np.outer(scale, scale))
    variances += _LEAST_VARIANCE
    return components / np.sqrt(variances) / scale[:, None], variances


def _minimise(loss: Callable[[Numbers], tuple[float, Numbers]], point: Numbers) -> Numbers:
    """A convex function's minimum by L-BFGS: Nocedal (1980), "Updating Quasi-Newton Matrices with Limited Storage"."""
    (least, gradient), history = loss(point), list[tuple[Numbers, Numbers, float]]()
    for _ in range(_STEPS):
        step, shares = -gradient, []
        for moved, turned, curvature in reversed(history):
            shares.append(np.vdot(moved, step) / curvature)
            step = step - shares[-1] * turned
        step *= (
            history[-1][2] / np.vdot(history[-1][1], history[-1][1]) if history else 1 / np.linalg.norm(step)
        )
        for (moved, turned, curvature), share in zip(history, reversed(shares), strict=True):
            step += (share - np.vdot(turned, step) / curvature) * moved
        for _ in range(_HALVINGS):
            lower, slope = loss(point + step)
            if lower < least:
                break
            step /= 2
        if lower >= least or (curvature := float(np.vdot(step, slope - gradient))) <= 0:
            break
        history = [*history[1 - _MEMORY :], (step, slope - gradient, curvature)]
        point, least, gradient = point + step, lower, slope
    return point
