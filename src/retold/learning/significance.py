"""A paired test between two models that were scored on the same groups of items."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from retold.learning.bootstrap import Statistic, evaluate

PERMUTATIONS = 9999


def permutation_test(statistic: Statistic, first: NDArray[np.float64], second: NDArray[np.float64]) -> float:
    """The two-sided p-value of the models' difference, from swapping their results on whole groups.

    Each model is given by its `group_sums`. If few groups differ, every swap is tried and the test is exact.
    See Noreen (1989), "Computer-Intensive Methods for Testing Hypotheses".
    """
    changes = (second - first)[:, (second != first).any(axis=0)]
    count, random = changes.shape[1], np.random.default_rng(0)
    if 2**count <= PERMUTATIONS:
        moved = np.array([changes @ np.array(swaps) for swaps in product((0, 1), repeat=count)])
    else:
        drawn = [changes @ random.integers(2, size=count) for _ in range(PERMUTATIONS)]
        moved = np.array([np.zeros(len(changes)), *drawn])
    gaps = np.abs(evaluate(statistic, first.sum(1) + moved) - evaluate(statistic, second.sum(1) - moved))
    return float(np.mean(gaps >= gaps[0] - 1e-12))
