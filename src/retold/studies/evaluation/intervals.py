"""Shares, means and effect sizes, each with a 95% interval that respects the groups of its items."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from retold.learning.bootstrap import Estimate, bounded, estimate


def ratio(part: ArrayLike, whole: ArrayLike, groups: ArrayLike) -> Estimate:
    """The share of the sum of `whole` that the sum of `part` makes up."""
    return bounded(estimate(np.divide, groups, part, whole), groups, whole)


def mean(values: ArrayLike, groups: ArrayLike) -> Estimate:
    """Values that are all 0, or all 1, are taken for a share."""
    return ratio(values, np.ones_like(values), groups)


def paired_effect(differences: NDArray[np.float64], groups: ArrayLike) -> Estimate:
    """Cohen's d for paired data: the differences' mean over their standard deviation."""

    def effect(count: NDArray[Any], total: NDArray[Any], squares: NDArray[Any]) -> NDArray[Any]:
        return total / count / np.sqrt((squares - total**2 / count) / (count - 1))

    return estimate(effect, groups, np.ones_like(differences), differences, differences**2)
