"""Runs of sentences that follow a source's in order, by a local alignment that allows splits, merges and swaps."""

from collections.abc import Iterator

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retold.learning.network import Matrix

Chain = NDArray[np.int64]
"""Rows of (a sentence of the document, its counterpart in the source), in the document's order."""

# What a step from one counterpart to the next costs, by how many of the source's sentences it moves on.
_FURTHEST_BACK = 4
_STEPS = np.array([0.25, 0.22, 0.2, 0.16, 0.1, 0, 0.04, 0.1, 0.16, 0.2, 0.25], np.float32)


def chains(gains: Matrix, skips: Matrix, least: float) -> Iterator[Chain]:
    """The best chain, then the best before it and after it, and so on while one gains at least `least`.

    `gains` has a row for each sentence of the document and a column for each of the source, and is positive where
    the two are more alike than chance. `skips` is what it costs to leave each row without a counterpart.
    """
    pending = [(0, len(gains))]
    while pending:
        first, stop = pending.pop()
        gain, chain = _best(gains[first:stop], skips[first:stop], _STEPS)
        if gain >= least and len(chain):
            chain[:, 0] += first
            yield chain
            pending += [(first, int(chain[0, 0])), (int(chain[-1, 0]) + 1, stop)]


@njit(cache=True, nogil=True)
def _best(gains: Matrix, skips: Matrix, steps: Matrix) -> tuple[float, Chain]:
    rows, columns = gains.shape
    carried = np.zeros(columns, np.float32)  # the best chain so far whose last counterpart is this column
    last = np.full(columns, -1, np.int64)  # the cell in which that chain ends
    before = np.full(rows * columns, -1, np.int64)
    reached = np.zeros(columns, np.float32)
    best, end = 0.0, -1
    for row in range(rows):
        for column in range(columns):
            most = 0.0
            for step in range(len(steps)):
                other = column + _FURTHEST_BACK - step
                if 0 <= other < columns and carried[other] - steps[step] > most:
                    most, before[row * columns + column] = carried[other] - steps[step], last[other]
            reached[column] = most + gains[row, column]
        for column in range(columns):
            carried[column] -= skips[row]
            if reached[column] > carried[column]:
                carried[column], last[column] = reached[column], row * columns + column
            if reached[column] > best:
                best, end = reached[column], row * columns + column
    chain, first = np.empty((rows, 2), np.int64), rows
    while end >= 0:
        first -= 1
        chain[first, 0], chain[first, 1] = end // columns, end % columns
        end = before[end]
    return best, chain[first:]
