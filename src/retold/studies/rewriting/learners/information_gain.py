"""Information gain as Weka computes it, after discretising by Fayyad and Irani's (1993) MDL rule."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import xlogy
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.validation import validate_data


def _bits(counts: NDArray[Any]) -> Any:
    """Entropy times size, of class counts along the last axis."""
    total = counts.sum(axis=-1)
    return (xlogy(total, total) - xlogy(counts, counts).sum(axis=-1)) / np.log(2)


def discretise(values: ArrayLike, labels: ArrayLike) -> tuple[list[float], float]:
    """The cuts that the MDL rule accepts, and the bits of information that they give about the label."""
    levels, level = np.unique(values, return_inverse=True)
    classes, label = np.unique(labels, return_inverse=True)
    counts = np.bincount(level * len(classes) + label, minlength=len(levels) * len(classes))
    below = np.vstack([np.zeros(len(classes)), counts.reshape(len(levels), -1).cumsum(axis=0)])

    cuts, gained, ranges = [], 0.0, [(0, len(levels))]
    while ranges:
        first, last = ranges.pop()
        if last - first < 2:
            continue
        whole, lefts = below[last] - below[first], below[first + 1 : last] - below[first]
        best = int(np.argmin(_bits(lefts) + _bits(whole - lefts)))
        parts = np.array([whole, lefts[best], whole - lefts[best]])
        sign, present = np.array([1, -1, -1]), (parts > 0).sum(axis=1)
        gain = sign @ _bits(parts)
        cost = np.log2(len(lefts) * (3 ** present[0] - 2)) - sign @ (
            present * _bits(parts) / parts.sum(axis=1)
        )
        if gain > max(cost, 0):
            split = first + best + 1
            cuts.append(float(levels[split - 1] + levels[split]) / 2)
            gained += gain
            ranges += [(first, split), (split, last)]
    return sorted(cuts), float(gained / len(label))


class InformationGain(SelectorMixin, BaseEstimator):
    """Keeps the `top` features. Of equals, the earlier column wins."""

    def __init__(self, top: int = 12) -> None:
        self.top = top

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        values, labels = validate_data(self, X, y)
        self.gains_ = np.array([discretise(column, labels)[1] for column in values.T])
        return self

    def _get_support_mask(self) -> NDArray[np.bool_]:
        return np.isin(np.arange(len(self.gains_)), np.argsort(-self.gains_, kind="stable")[: self.top])
