"""The words that differ between the two sides of a passage, and where the sides are level."""

from difflib import SequenceMatcher

import numpy as np
from numpy.typing import NDArray

from retold.checking.flags import Flags
from retold.text.occurrences import shared
from retold.text.words import Words, shingles

Hashes = NDArray[np.uint64]
Partners = NDArray[np.int64]

_RUN = 4  # so many words in a row count as kept even if they were moved
_ROW_WORDS = 120
_MOST_CELLS = 300 * 300  # difflib takes quadratic time, so longer passages are halved first


def partners(one: Hashes, other: Hashes) -> Partners:
    """Rows of a word's place in each side, for the words that both have in the same order."""
    if np.array_equal(one, other):
        return np.arange(len(one)).repeat(2).reshape(-1, 2)
    if len(one) * len(other) <= _MOST_CELLS:
        blocks = SequenceMatcher(None, one.tolist(), other.tolist(), autojunk=False).get_matching_blocks()
        pairs = [(here + step, there + step) for here, there, size in blocks for step in range(size)]
        return np.array(pairs, dtype=np.int64).reshape(-1, 2)
    here, there = middle = _middle(one, other)
    return np.concatenate([partners(one[:here], other[:there]), partners(one[here:], other[there:]) + middle])


def changed(one: Hashes, other: Hashes, paired: Partners) -> tuple[Flags, Flags]:
    """For each word of each side, whether the other side lacks it there."""
    flags = np.ones(len(one), dtype=bool), np.ones(len(other), dtype=bool)
    flags[0][paired[:, 0]] = flags[1][paired[:, 1]] = False
    runs = shingles(one, _RUN), shingles(other, _RUN)
    for side, ours, theirs in zip(flags, runs, runs[::-1], strict=True):
        side[np.flatnonzero(shared(ours, theirs))[:, None] + np.arange(_RUN)] = False
    return flags


def row_starts(text: str, found: Words, paired: Partners) -> Partners:
    """Where to cut a long passage into rows, so that its sides do not drift apart: between sentences if it can."""
    chosen, last = [], 0
    for row, word in enumerate(paired[:, 0].tolist()):
        if word - last >= _ROW_WORDS and len(found) - word >= _ROW_WORDS // 2:
            gap = text[found.ends[word - 1] : found.starts[word]]
            if gap[-1:].isspace() and (word - last >= 2 * _ROW_WORDS or not set(".!?").isdisjoint(gap)):
                chosen.append(row)
                last = word
    return paired[chosen]


def _middle(one: Hashes, other: Hashes) -> tuple[int, int]:
    """The start of the shared run that is nearest to both middles, or failing that the middles."""
    _, here, there = np.intersect1d(shingles(one, _RUN), shingles(other, _RUN), return_indices=True)
    distances = np.maximum(abs(here / len(one) - 0.5), abs(there / len(other) - 0.5))
    if distances.min(initial=1) > 0.4:
        return len(one) // 2, len(other) // 2
    return int(here[distances.argmin()]), int(there[distances.argmin()])
