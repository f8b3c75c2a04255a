"""Where a source has each word or phrase of a document."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retold.kernel_cache import KERNEL
from retold.text.hashing import GOLDEN_RATIO


def occurrences(hashes: NDArray[np.uint64], split: int) -> NDArray[np.int64]:
    """For each hash, a row of the next place at or after `split` that has it, or -1, and how many such places follow.

    So if a document's hashes come before `split` and a source's after, following the places visits every match.
    """
    found = np.empty((len(hashes), 2), np.int64)
    slots = np.empty(1 << (2 * (len(hashes) - split) + 1).bit_length(), np.int64)
    slots.fill(-1)
    _link(hashes, split, slots, found)
    return found


def shared(ours: NDArray[np.uint64], theirs: NDArray[np.uint64]) -> NDArray[np.bool_]:
    """For each of our hashes, whether they have it. On a passage this is many times faster than `np.isin`."""
    return occurrences(np.concatenate((ours, theirs)), len(ours))[: len(ours), 0] >= 0


@njit(**KERNEL)
def _link(hashes: NDArray[np.uint64], split: int, slots: NDArray[np.int64], found: NDArray[np.int64]) -> None:
    """`slots` is a hash table, with open addressing, of the earliest place so far."""
    mask = len(slots) - 1
    for place in range(len(hashes) - 1, -1, -1):
        value = hashes[place]
        slot = np.int64((value * GOLDEN_RATIO) >> np.uint64(32)) & mask
        while slots[slot] >= 0 and hashes[slots[slot]] != value:
            slot = (slot + 1) & mask
        following = slots[slot]
        found[place, 0], found[place, 1] = following, found[following, 1] + 1 if following >= 0 else 0
        if place >= split:
            slots[slot] = place
