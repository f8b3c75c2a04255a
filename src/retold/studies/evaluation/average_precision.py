"""Average precision, with resamples that are the same for every score, so that scores can be compared."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from retold.learning.bootstrap import interval, resamples

__all__ = ["interval", "resampled_average_precision"]

_RESAMPLES = 1000


def resampled_average_precision(
    scores: ArrayLike, positive: ArrayLike, groups: ArrayLike
) -> NDArray[np.float64]:
    """The figure itself, then one for each resample of whole groups. Items that tie are retrieved together."""
    rank = np.unique(np.negative(scores), return_inverse=True)[1]
    group = np.unique(groups, return_inverse=True)[1]
    figures = []
    for draws in resamples(group.max() + 1, _RESAMPLES):
        hits, items = np.bincount(rank, np.multiply(draws[group], positive)), np.bincount(rank, draws[group])
        figures.append(hits @ (hits.cumsum() / items.cumsum().clip(min=1)) / max(1, hits.sum()))
    return np.array(figures)
