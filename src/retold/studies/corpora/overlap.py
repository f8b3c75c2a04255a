"""Which texts share content, judged by runs of words, so that names and layout do not matter."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from retold.text.words import shingles, words

# A segment shorter than the run counts whole, unless it is so short that any book might say it.
_SHORTEST_RUN = 6


class SharedContent:
    """Tells whether a text shares a run of `run` words with any of the segments."""

    def __init__(self, segments: Iterable[str], run: int) -> None:
        by_size: dict[int, list[NDArray[np.uint64]]] = defaultdict(list)
        for segment in segments:
            hashes = words(segment).hashes
            size = min(run, max(len(hashes), _SHORTEST_RUN))
            by_size[size].append(shingles(hashes, size))
        self._runs = {size: np.sort(np.concatenate(runs)) for size, runs in by_size.items()}

    def found_in(self, text: str) -> bool:
        hashes = words(text).hashes
        for size, known in self._runs.items():
            runs = np.sort(shingles(hashes, size))  # sorted look-ups stay in the processor's cache
            if len(known) and (known.take(known.searchsorted(runs), mode="clip") == runs).any():
                return True
        return False


def sharing(texts: list[str], run: int) -> NDArray[np.intp]:
    """Rows of two indices that, taken together, link all texts that share a run or have the same words."""
    hashed = [words(text).hashes for text in texts]
    runs = [shingles(hashes, min(run, len(hashes))) for hashes in hashed]
    owners = np.repeat(np.arange(len(texts)), [len(each) for each in runs])
    values = np.concatenate(runs)
    order = values.argsort(kind="stable")
    owners, values = owners[order], values[order]
    linked = (values[1:] == values[:-1]) & (owners[1:] != owners[:-1])
    return np.unique(np.column_stack([owners[:-1][linked], owners[1:][linked]]), axis=0)
