"""The words that two texts have once each, and which of these are in the same order in both."""

from bisect import bisect_left

import numpy as np
from numpy.typing import NDArray

from retold.learning.ngrams import Hashes


def single_matches(one: Hashes, other: Hashes) -> NDArray[np.intp]:
    """For each token that both have exactly once, a row of its two places, in the order of `one`."""
    values, places = [], []
    for tokens in (one, other):
        distinct, first, counts = np.unique(tokens, return_index=True, return_counts=True)
        values.append(distinct[counts == 1])
        places.append(first[counts == 1])
    _, here, there = np.intersect1d(values[0], values[1], assume_unique=True, return_indices=True)
    matches = np.column_stack([places[0][here], places[1][there]])
    return matches[matches[:, 0].argsort()]


def in_order(matches: NDArray[np.intp]) -> NDArray[np.intp]:
    """The longest series of rows whose second places increase too, found by patience sorting."""
    ends, lengths = list[int](), []
    for place in matches[:, 1].tolist():
        lengths.append(length := bisect_left(ends, place))
        ends[length : length + 1] = [place]
    series = list[int]()
    for row in reversed(range(len(lengths))):
        if lengths[row] == len(ends) - len(series) - 1:
            series.append(row)
    return matches[series[::-1]]
