"""Looking keys up in an index's segments. No answer depends on how the sources are divided among these."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.search.fingerprints import PLACE_BITS, Keys
from retold.search.store.segments import Segment

MOST_PLACES = 32
"""Of one key, in a library of up to `_STEP` places. A larger one gives a multiple, up to `_MOST_STEPS` times."""
LAST_PLACE = (np.uint64(1) << PLACE_BITS) - np.uint64(1)

_STEP, _MOST_STEPS = 1 << 22, 5


class Part(NamedTuple):
    """A segment, with the numbers of its sources, which ascend, and the place at which each starts."""

    segment: Segment
    sources: NDArray[np.intp]
    starts: NDArray[np.int64]


class Postings:
    def __init__(self, parts: Sequence[Part], places: int) -> None:
        self._parts = parts
        self._most = MOST_PLACES * min(_MOST_STEPS, places // _STEP + 1)

    def ranges(self, keys: Keys) -> NDArray[np.intp]:
        """By segment: where each key's postings begin, and where they end. Many keys at once are found fastest."""
        order = keys.argsort()  # so that each search goes much the same way as the last
        keys, found = keys[order], np.empty((len(self._parts), 2, len(keys)), np.intp)
        for row, (segment, _, _) in zip(found, self._parts, strict=True):
            firsts = segment.postings.searchsorted(keys)
            row[0, order] = row[1, order] = firsts
            inside = np.flatnonzero(firsts < len(segment.postings))
            held = inside[segment.postings[firsts[inside]] - keys[inside] <= LAST_PLACE]
            row[1, order[held]] = segment.postings.searchsorted(keys[held] | LAST_PLACE, "right")
            # A binary search is right if the two postings that it ends between are intact.
            segment.verify(row)
            segment.verify(row - 1)
        return found

    def postings(
        self, ranges: NDArray[np.intp]
    ) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.int64]]:
        """For each key's first few postings: the key's number, the source's number and the place in it, so ordered."""
        sizes, found = ranges[:, 1] - ranges[:, 0], []
        lasts = np.array([part.sources[-1] for part in self._parts])
        for (segment, sources, starts), first, size in zip(self._parts, ranges[:, 0], sizes, strict=True):
            counts = np.minimum(size, np.maximum(self._most - sizes[lasts < sources[0]].sum(axis=0), 0))
            key = np.arange(len(counts)).repeat(counts)
            positions = np.arange(len(key)) + (first - counts.cumsum() + counts)[key]
            segment.verify(positions)
            place = (segment.postings[positions] & LAST_PLACE).view(np.int64)
            source = starts.searchsorted(place, "right") - 1
            found.append((key, sources[source], place - starts[source]))
        if len(found) == 1:
            return found[0]
        rows = np.hstack([np.empty((3, 0), np.int64), *found])
        rows = rows[:, (rows[0] << 32 | rows[1]).argsort(kind="stable")]
        counts = np.bincount(rows[0])
        rows = rows[:, np.arange(rows.shape[1]) - (counts.cumsum() - counts)[rows[0]] < self._most]
        return rows[0], rows[1], rows[2]
