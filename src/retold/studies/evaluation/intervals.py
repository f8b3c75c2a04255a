"""95% intervals by resampling whole groups, since items of one group are not independent."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

RESAMPLES = 2000


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def metrics(self, name: str) -> dict[str, float]:
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}


def estimate(statistic: Callable[..., NDArray[Any]], groups: ArrayLike, *columns: ArrayLike) -> Estimate:
    """A function of the columns' sums, with its percentile bootstrap interval. 0/0 counts as 0."""
    inverse = np.unique(groups, return_inverse=True)[1]
    sums = np.array([np.bincount(inverse, np.asarray(column, dtype=float)) for column in columns])
    count, random = sums.shape[1], np.random.default_rng(0)
    resampled = np.array([sums.take(random.integers(count, size=count), 1).sum(1) for _ in range(RESAMPLES)])
    with np.errstate(invalid="ignore", divide="ignore"):
        value, spread = (np.nan_to_num(statistic(*s), posinf=0, neginf=0) for s in (sums.sum(1), resampled.T))
    low, high = np.percentile(spread, [2.5, 97.5])
    return Estimate(float(value), float(low), float(high))


def ratio(numerator: ArrayLike, denominator: ArrayLike, groups: ArrayLike) -> Estimate:
    return estimate(np.divide, groups, numerator, denominator)


def mean(values: ArrayLike, groups: ArrayLike) -> Estimate:
    return ratio(values, np.ones_like(values), groups)


def paired_effect(differences: NDArray[np.float64], groups: ArrayLike) -> Estimate:
    """Cohen's d for paired data: the differences' mean over their standard deviation."""

    def effect(count: NDArray[Any], total: NDArray[Any], squares: NDArray[Any]) -> NDArray[Any]:
        return total / count / np.sqrt((squares - total**2 / count) / (count - 1))

    return estimate(effect, groups, np.ones_like(differences), differences, differences**2)
