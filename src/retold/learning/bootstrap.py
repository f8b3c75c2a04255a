"""95% intervals by resampling whole groups, since the items of one group are not independent."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

RESAMPLES = 2000
_TAIL = 0.025

Statistic = Callable[..., NDArray[Any]]
"""From the sums of some columns to a figure. It must work on arrays of sums too."""


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def metrics(self, name: str) -> dict[str, float]:
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}


def resamples(groups: int, count: int = RESAMPLES) -> Iterator[NDArray[np.intp]]:
    """How often each group is drawn: first once each, for the figure itself, then in `count` resamples.

    Every call draws the same, so that figures on the same groups can be subtracted.
    """
    random = np.random.default_rng(0)
    yield np.ones(groups, dtype=np.intp)
    for _ in range(count):
        yield np.bincount(random.integers(groups, size=groups), minlength=groups)


def interval(figures: NDArray[np.float64]) -> Estimate:
    """The percentile interval, from a figure for each of the `resamples`."""
    return Estimate(float(figures[0]), *np.quantile(figures[1:], [_TAIL, 1 - _TAIL]).tolist())


def group_sums(groups: ArrayLike, *columns: ArrayLike) -> NDArray[np.float64]:
    """A row for each column, with its sum in each group."""
    inverse = np.unique(groups, return_inverse=True)[1]
    return np.array([np.bincount(inverse, np.asarray(column, dtype=float)) for column in columns])


def evaluate(statistic: Statistic, sums: NDArray[np.float64]) -> NDArray[np.float64]:
    """The statistic of each row of sums. 0/0 counts as 0."""
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.nan_to_num(statistic(*sums.T), posinf=0, neginf=0)


def estimate(statistic: Statistic, groups: ArrayLike, *columns: ArrayLike) -> Estimate:
    """A function of the columns' sums, with its interval."""
    sums = group_sums(groups, *columns)
    return interval(evaluate(statistic, np.array([sums @ draws for draws in resamples(sums.shape[1])])))


def unseen_share(groups: ArrayLike, sizes: ArrayLike) -> float:
    """How common an outcome could be that no item had. `sizes` is how much each item counts.

    This is Clopper and Pearson's bound with each group as one trial, as a group might fail as a whole.
    Groups of unequal size count as fewer, by Kish's effective sample size.
    """
    (weights,) = group_sums(groups, sizes)
    return float(1 - _TAIL ** (weights @ weights / weights.sum() ** 2)) if weights.any() else 1.0


def bounded(share: Estimate, groups: ArrayLike, sizes: ArrayLike) -> Estimate:
    """A share of exactly 0 or 1 is the same in every resample, so its interval comes from `unseen_share`."""
    if share.value == 0 == share.high:
        return Estimate(0.0, 0.0, unseen_share(groups, sizes))
    if share.value == 1 == share.high:
        return Estimate(1.0, 1 - unseen_share(groups, sizes), 1.0)
    return share


def difference(ours: ArrayLike, theirs: ArrayLike, groups: ArrayLike) -> Estimate:
    """The difference between two shares of the same items. It has an interval even if no item differs."""
    gains, ones = np.subtract(ours, theirs, dtype=float), np.ones(np.shape(ours))
    found = estimate(np.divide, groups, gains, ones)
    if found.low < found.high:
        return found
    unseen = unseen_share(groups, ones)
    return Estimate(found.value, max(-1.0, found.value - unseen), min(1.0, found.value + unseen))
