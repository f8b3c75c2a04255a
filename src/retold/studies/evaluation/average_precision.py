"""Average precision, with resamples that are the same for every score, so that scores can be compared."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from retold.studies.evaluation.intervals import Estimate

_RESAMPLES = 1000


def resampled_average_precision(
    scores: ArrayLike, positive: ArrayLike, groups: ArrayLike
) -> NDArray[np.float64]:
    """The figure itself, then one for each resample of whole groups. Items that tie are retrieved together."""
    rank = np.unique(np.negative(scores), return_inverse=True)[1]
    group, random = np.unique(groups, return_inverse=True)[1], np.random.default_rng(0)
    count = group.max() + 1
    figures = []
    for draws in (np.ones(count), *random.multinomial(count, np.full(count, 1 / count), _RESAMPLES)):
        hits, items = np.bincount(rank, draws[group] * positive), np.bincount(rank, draws[group])
        figures.append(hits @ (hits.cumsum() / items.cumsum().clip(min=1)) / max(1, hits.sum()))
    return np.array(figures)


def interval(figures: NDArray[np.float64]) -> Estimate:
    return Estimate(float(figures[0]), *np.percentile(figures[1:], [2.5, 97.5]).tolist())
