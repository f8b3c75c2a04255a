"""Lexical cohesion: how well one stretch of a document predicts the words of another."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retold.scanning.language import COMMON_RATE

Positions = NDArray[np.int64]
Ranges = tuple[Positions, Positions]

_PRIOR_TOKENS = 1000.0
_SHRINKAGE_TOKENS = 10.0


def cohesion(
    terms: NDArray[np.int32],
    rates: NDArray[np.float32],
    weights: NDArray[np.float32],
    targets: Ranges,
    references: Ranges,
    outside: bool,
) -> NDArray[np.float32]:
    """For each target, what knowing its reference gains for each token: on common terms, and on rare ones.

    The gain is the log ratio of a term's chance in the reference, smoothed towards `rates`, to its chance
    by `rates` alone: Zhai and Lafferty (2004), "A Study of Smoothing Methods for Language Models Applied to
    Information Retrieval". A reference's tokens count by their `weights`. With `outside`, the reference is
    all that lies outside its range. Neither end of the references may ever move back.
    """
    counts = np.zeros(len(rates))
    if outside:
        counts += np.bincount(terms, weights, len(rates))
    gains = np.zeros((len(targets[0]), 2), np.float32)
    _slide(terms, rates, -weights if outside else weights, *targets, *references, counts, counts.sum(), gains)
    return gains


@njit(cache=True, nogil=True, fastmath=True)
def _slide(
    terms: NDArray[np.int32],
    rates: NDArray[np.float32],
    weights: NDArray[np.float32],
    starts: Positions,
    ends: Positions,
    firsts: Positions,
    lasts: Positions,
    counts: NDArray[np.float64],
    size: float,
    gains: NDArray[np.float32],
) -> None:
    first = last = 0
    for row in range(len(starts)):
        while last < lasts[row]:
            counts[terms[last]] += weights[last]
            size += weights[last]
            last += 1
        while first < firsts[row]:
            counts[terms[first]] -= weights[first]
            size -= weights[first]
            first += 1
        prior = _PRIOR_TOKENS + size
        own, general = 1 / (prior + size), prior / (prior + size)
        common = rare = 1.0  # products, since a logarithm for each token would take most of the time
        for place in range(starts[row], ends[row]):
            rate = rates[terms[place]]
            ratio = general + own * counts[terms[place]] / rate
            common *= ratio if rate > COMMON_RATE else 1.0
            rare *= 1.0 if rate > COMMON_RATE else ratio
            if place % 32 == 0 or place == ends[row] - 1:
                scale = 10 / (ends[row] - starts[row] + _SHRINKAGE_TOKENS)
                gains[row, 0] += np.log(common) * scale
                gains[row, 1] += np.log(rare) * scale
                common = rare = 1.0
