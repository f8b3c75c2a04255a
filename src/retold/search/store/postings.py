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
        """By segment: where each key's postings begin, and where they end. Sorted keys are found fastest."""
        found = np.empty((len(self._parts), 2, len(keys)), np.intp)
        for row, (segment, _, _) in zip(found, self._parts, strict=True):
            row[0] = segment.postings.searchsorted(keys)
            row[1] = segment.postings.searchsorted(keys | LAST_PLACE, "right")
            # A binary search is right if the two postings that it ends between are intact.
            segment.verify(row)
            segment.verify(row - 1)
        return found

    def postings(
        self, ranges: NDArray[np.intp]
    ) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.int64]]:
        """For each key's first few postings: the key's number, the source's number and the place in it, so ordered."""
        sizes, found = ranges[:, 1] - ranges[:, 0], [np.empty((3, 0), np.int64)]
        lasts = np.array([part.sources[-1] for part in self._parts])
        for (segment, sources, starts), first, size in zip(self._parts, ranges[:, 0], sizes, strict=True):
            counts = size.clip(max=(self._most - sizes[lasts < sources[0]].sum(axis=0)).clip(min=0))
            key = np.arange(len(counts)).repeat(counts)
            positions = np.arange(len(key)) + (first - counts.cumsum() + counts)[key]
            segment.verify(positions)
            place = (segment.postings[positions] & LAST_PLACE).astype(np.int64)
            source = starts.searchsorted(place, "right") - 1
            found.append(np.array([key, sources[source], place - starts[source]]))
        rows = np.hstack(found)
        if len(self._parts) > 1:
            rows = rows[:, (rows[0] << 32 | rows[1]).argsort(kind="stable")]
            counts = np.bincount(rows[0])
            rows = rows[:, np.arange(rows.shape[1]) - (counts.cumsum() - counts)[rows[0]] < self._most]
        return rows[0], rows[1], rows[2]
