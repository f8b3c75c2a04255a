"""Where in the source each stem, bigram and phrase occurs."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retold.alignment.indexed_pair import SIZES, IndexedPair
from retold.kernel_cache import KERNEL

# No key is followed to more occurrences in the source than this, which bounds the work for each word.
MOST_OCCURRENCES = 24


class Occurrences(NamedTuple):
    following: NDArray[np.int32]
    """By level and place: the next place with the same key, or the source's length after the last."""
    counts: NDArray[np.int32]
    """By level and key."""


def find_occurrences(pair: IndexedPair) -> Occurrences:
    split = pair.limits[1]
    occurrences = Occurrences(*np.full((2, len(SIZES), split), [[[split]], [[0]]], dtype=np.int32))
    _link(pair.keys, *occurrences)
    return occurrences


@njit(**KERNEL)
def _link(keys: NDArray[np.int32], following: NDArray[np.int32], counts: NDArray[np.int32]) -> None:
    for level in range(len(keys)):
        for place in range(following.shape[1] - SIZES[level], -1, -1):
            first = keys[level, place]
            counts[level, first] += 1
            if first != place:
                following[level, place], following[level, first] = following[level, first], place
