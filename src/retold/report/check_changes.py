"""The words that differ between the two sides of a passage."""

from difflib import SequenceMatcher

import numpy as np
from numpy.typing import NDArray

from retold.reuse.word_space import Hashes
from retold.text.words import shingles

Flags = NDArray[np.bool_]

_RUN = 4  # so many words in a row count as kept even if they were moved
_MOST_CELLS = 300 * 300  # difflib takes quadratic time, so longer passages are halved first


def changed(one: Hashes, other: Hashes) -> tuple[Flags, Flags]:
    """For each word of each side, whether the other side lacks it there."""
    flags = np.ones(len(one), dtype=bool), np.ones(len(other), dtype=bool)
    _clear_in_order(one, other, *flags)
    runs = shingles(one, _RUN), shingles(other, _RUN)
    for side, ours, theirs in zip(flags, runs, runs[::-1], strict=True):
        side[np.flatnonzero(np.isin(ours, theirs))[:, None] + np.arange(_RUN)] = False
    return flags


def _clear_in_order(one: Hashes, other: Hashes, ours: Flags, theirs: Flags) -> None:
    if np.array_equal(one, other):
        ours[:] = theirs[:] = False
    elif len(one) * len(other) <= _MOST_CELLS:
        matcher = SequenceMatcher(None, one.tolist(), other.tolist(), autojunk=False)
        for here, there, size in matcher.get_matching_blocks():
            ours[here : here + size] = theirs[there : there + size] = False
    else:
        here, there = _middle(one, other)
        _clear_in_order(one[:here], other[:there], ours[:here], theirs[:there])
        _clear_in_order(one[here:], other[there:], ours[here:], theirs[there:])


def _middle(one: Hashes, other: Hashes) -> tuple[int, int]:
    """The start of the shared run that is nearest to both middles, or failing that the middles."""
    _, here, there = np.intersect1d(shingles(one, _RUN), shingles(other, _RUN), return_indices=True)
    distances = np.maximum(abs(here / len(one) - 0.5), abs(there / len(other) - 0.5))
    if distances.min(initial=1) > 0.4:
        return len(one) // 2, len(other) // 2
    return int(here[distances.argmin()]), int(there[distances.argmin()])
