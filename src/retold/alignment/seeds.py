"""Seeds: places where a text and a source may share a passage, found in time linear in their lengths."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retold.alignment.indexed_pair import BIGRAM, PHRASE, SIZES, STEM, IndexedPair, Spans
from retold.alignment.occurrences import MOST_OCCURRENCES, Occurrences
from retold.kernel_cache import KERNEL

# Windows start every so many words, and are a few such strides long.
_STRIDE = 16
_TEXT_STRIDES, _SOURCE_STRIDES = 2, 3
_COMMONEST_RARITY = 0.2
_BIGRAM_WEIGHT = 0.25
_LEAST_WEIGHT = 2.0
_SHORTEST_RUN = 16


def find_seeds(pair: IndexedPair, occurrences: Occurrences) -> tuple[Spans, Spans]:
    """Verbatim runs, longest first, and windows that share rare stems, best first."""
    following, counts = occurrences
    most = (pair.limits[2] - pair.limits[1]) // min(_STRIDE, _SHORTEST_RUN) + 1
    runs, windows, weights = np.empty((most, 4), np.int64), np.empty((most, 4), np.int64), np.empty(most)
    runs = runs[: _verbatim_runs(pair, following[PHRASE], runs)]
    blocks = pair.limits[1] // _STRIDE + 1
    shared, owner = np.zeros(blocks), np.zeros(blocks, np.int64)
    weights = weights[: _similar_windows(pair, following, counts, shared, owner, windows, weights)]
    by_length = np.argsort(runs[:, 0] - runs[:, 1], kind="stable")
    return runs[by_length], windows[np.argsort(-weights, kind="stable")]


@njit(**KERNEL)
def _verbatim_runs(pair: IndexedPair, following: NDArray[np.int32], runs: Spans) -> int:
    """Tile the text from left to right with the longest run of words that the source has too."""
    hashes, phrases, split, size = pair.hashes, pair.keys[PHRASE], pair.limits[1], pair.limits[2]
    found, floor, here = 0, split, split
    while here + SIZES[PHRASE] <= size:
        there, longest = np.int64(phrases[here]), _SHORTEST_RUN - 1
        for _ in range(MOST_OCCURRENCES):
            if there >= split:
                break
            ahead = behind = 0
            while ahead < min(size - here, split - there) and hashes[here + ahead] == hashes[there + ahead]:
                ahead += 1
            while (
                behind < min(here - floor, there) and hashes[here - behind - 1] == hashes[there - behind - 1]
            ):
                behind += 1
            if ahead + behind > longest:
                longest = ahead + behind
                runs[found, 0], runs[found, 1] = there - behind, there + ahead
                runs[found, 2], runs[found, 3] = here - behind, here + ahead
            there = np.int64(following[there])
        if longest >= _SHORTEST_RUN:
            here = floor = runs[found, 3]
            found += 1
        else:
            here += 1
    return found


@njit(**KERNEL)
def _similar_windows(
    pair: IndexedPair,
    following: NDArray[np.int32],
    counts: NDArray[np.int32],
    shared: NDArray,
    owner: NDArray[np.int64],
    seeds: Spans,
    weights: NDArray,
) -> int:
    """For each window of the text, the window of the source that shares most with it, if that is enough.

    `shared` has what each window of the source shares with the window of the text that begins at its `owner`.
    """
    keys, rarity, seen, split, size = pair.keys, pair.rarity, pair.scratch, pair.limits[1], pair.limits[2]
    found = 0
    for start in range(split, size, _STRIDE):
        stop = min(size, start + _TEXT_STRIDES * _STRIDE)
        best, best_block = _LEAST_WEIGHT, -1
        for level in range(BIGRAM + 1):
            for here in range(start, stop - level):
                key = there = keys[level, here]
                if key >= split or counts[level, key] > MOST_OCCURRENCES or seen[level, key]:
                    continue
                if level == STEM and rarity[here] < _COMMONEST_RARITY:
                    continue
                seen[level, key], reached = 1, 0
                while there < split:
                    weight = (rarity[here] + rarity[there]) / 2 if level == STEM else _BIGRAM_WEIGHT
                    last = there // _STRIDE
                    for block in range(max(reached, last - _SOURCE_STRIDES + 1), last + 1):
                        shared[block] = weight + (shared[block] if owner[block] == start else 0.0)
                        owner[block] = start
                        if shared[block] > best:
                            best, best_block = shared[block], block
                    reached, there = last + 1, following[level, there]
            for here in range(start, stop):
                seen[level, keys[level, here]] = 0
        if best_block >= 0:
            seeds[found, 0] = best_block * _STRIDE
            seeds[found, 1] = min(split, (best_block + _SOURCE_STRIDES) * _STRIDE)
            seeds[found, 2], seeds[found, 3], weights[found] = start, stop, best
            found += 1
    return found
