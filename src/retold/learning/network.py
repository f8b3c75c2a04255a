"""A small neural network with one hidden layer: running it, and fitting it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.learning.linear import sigmoid

Matrix = NDArray[np.float32]

_BATCH_GROUPS = 64
_LEARNING_RATE = 0.006
_MOMENTUM, _SECOND_MOMENTUM = 0.9, 0.99
_FEWEST_STEPS = 300
# Multiplications in one product of matrices. For more, BLAS would start threads, and spend more than it saves.
_LARGEST_PRODUCT = 500_000


class Schedule(NamedTuple):
    """How a network is trained: its hidden units, the passes over the data, and the weight decay."""

    units: int
    epochs: int
    decay: float


class Network(NamedTuple):
    """The weights of a layer of rectified linear units, and of one output."""

    hidden: Matrix
    """By unit and feature, with the bias last."""
    output: Matrix
    """By unit, with the bias last."""

    def logits(self, rows: Matrix) -> Matrix:
        result = np.empty(len(rows), np.float32)
        weights, biases = self.hidden[:, :-1].T, self.hidden[:, -1]
        step = max(1, _LARGEST_PRODUCT // self.hidden.size)
        for start in range(0, len(rows), step):
            active = rows[start : start + step] @ weights
            active += biases
            result[start : start + step] = np.maximum(active, 0, out=active) @ self.output[:-1]
        return np.add(result, self.output[-1], out=result)

    def probabilities(self, rows: Matrix) -> Matrix:
        return sigmoid(self.logits(rows))


def network_arrays(networks: Iterable[Network]) -> dict[str, Any]:
    """The networks' weights, named and numbered for a model's file."""
    return {
        f"{layer}{number}": np.ascontiguousarray(weights)
        for number, network in enumerate(networks)
        for layer, weights in network._asdict().items()
    }


def read_networks(arrays: Mapping[str, Any], features: Iterable[int]) -> list[Network]:
    """The reverse of `network_arrays`, given how many features each network must take.

    Any other shape is a `ValueError`.
    """
    networks = []
    for number, width in enumerate(features):
        hidden, output = (arrays[f"{layer}{number}"].astype(np.float32) for layer in Network._fields)
        if hidden.shape[1:] != (width + 1,) or output.shape != (len(hidden) + 1,):
            raise ValueError("its networks have other shapes")
        networks.append(Network(np.asfortranarray(hidden), output))  # which BLAS multiplies without a copy
    return networks


def blend(networks: list[Network], weights: list[float]) -> Network:
    """One network whose logit is the weighted sum of theirs."""
    outputs = [each.output * np.float32(weight) for each, weight in zip(networks, weights, strict=True)]
    bias = np.sum([output[-1:] for output in outputs], axis=0)
    return Network(
        np.vstack([each.hidden for each in networks]), np.hstack([*(o[:-1] for o in outputs), bias])
    )


def fit_judge(rows: Matrix, targets: Matrix, schedule: Schedule, random: np.random.Generator) -> Network:
    """Train a binary classifier by cross-entropy. Each row's target lies between 0 and 1."""
    sizes = np.ones(len(rows), np.int64)
    return _fit(rows, targets, sizes, lambda logits, _: sigmoid(logits), schedule, random)


def fit_ranker(
    rows: Matrix, targets: Matrix, sizes: NDArray[np.int64], schedule: Schedule, random: np.random.Generator
) -> Network:
    """Train a network to score highest the best row in each group, by softmax.

    Groups are consecutive rows, and `sizes` are their lengths. A group's targets sum to 1.
    """
    return _fit(rows, targets, sizes, _softmax, schedule, random)


def _softmax(logits: Matrix, sizes: NDArray[np.int64]) -> Matrix:
    starts = sizes.cumsum() - sizes
    odds = np.exp(logits - np.maximum.reduceat(logits, starts).repeat(sizes))
    return np.divide(odds, np.add.reduceat(odds, starts).repeat(sizes))


def _fit(
    rows: Matrix,
    targets: Matrix,
    sizes: NDArray[np.int64],
    link: Callable[[Matrix, NDArray[np.int64]], Matrix],
    schedule: Schedule,
    random: np.random.Generator,
) -> Network:
    """AdamW: Loshchilov and Hutter (2019), "Decoupled Weight Decay Regularization"."""
    units, epochs, decay = schedule
    mean, scale = rows.mean(axis=0, dtype=np.float64), rows.std(axis=0) + 1e-2
    inputs = np.ones((len(rows), rows.shape[1] + 1), np.float32)
    inputs[:, :-1] = rows
    inputs[:, :-1] -= mean
    inputs[:, :-1] /= scale
    shapes = (units, inputs.shape[1]), (units + 1,)
    weights = [random.normal(0, shape[-1] ** -0.5, shape).astype(np.float32) for shape in shapes]
    moments = [np.zeros((2, *shape), np.float32) for shape in shapes]
    hidden, output = weights
    starts, steps = sizes.cumsum() - sizes, max(_FEWEST_STEPS, epochs * len(sizes) // _BATCH_GROUPS)
    for step in range(steps):
        groups = random.integers(len(sizes), size=_BATCH_GROUPS)
        counts = sizes[groups]
        chosen = (starts[groups] - counts.cumsum() + counts).repeat(counts) + np.arange(counts.sum())
        batch = inputs[chosen]
        active = np.maximum(batch @ hidden.T, 0)
        error = link(active @ output[:-1] + output[-1], counts) - targets[chosen]
        gradients = (
            output[:-1, None] * ((error[:, None] * (active > 0)).T @ batch),
            np.append(error @ active, error.sum()),
        )
        rate = _LEARNING_RATE * min((step + 1) / 50, 1 - step / steps)
        for weight, gradient, (first, second) in zip(weights, gradients, moments, strict=True):
            first += (1 - _MOMENTUM) * (gradient - first)
            second += (1 - _SECOND_MOMENTUM) * (gradient**2 - second)
            weight -= rate * (first / (np.sqrt(second) + 1e-3) + decay * weight)
    hidden[:, :-1] /= scale
    hidden[:, -1] -= hidden[:, :-1] @ mean
    return Network(hidden, output)
