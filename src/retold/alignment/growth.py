"""Extending seeds to candidate passages: each side in turn moves to the stretch that best matches the other."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retold.alignment.indexed_pair import SOURCE, TEXT, IndexedPair, Spans
from retold.alignment.matching import best_stretch, likelihoods
from retold.kernel_cache import KERNEL

# In one turn, a side may grow by so many words, and sees so many beyond each end of the other side.
_REACH, _LOOKAHEAD = 64, 24
_TURNS = 12
# A span of more words than this matches almost any text. Longer passages are found in pieces, and merged.
_LONGEST_GROWN = 300
_LEAST_LIKELIHOOD = 10.0
_FEWEST_WORDS = 8


def grow(pair: IndexedPair, chains: Spans, seeds: Spans) -> Spans:
    """Extended spans that do not overlap in the text. Chains go first and never shrink; seeds may."""
    spans, size = np.concatenate([chains, seeds]), pair.limits[-1]
    claimed = np.zeros(size, np.bool_)
    for start, stop in chains[:, 2:].tolist():
        claimed[start:stop] = True
    return spans[: _grow(pair, chains, spans, claimed, np.empty(size, np.float32))]


@njit(**KERNEL)
def _grow(
    pair: IndexedPair, chains: Spans, spans: Spans, claimed: NDArray[np.bool_], scores: NDArray[np.float32]
) -> int:
    """Overwrite the first seeds with the spans grown, and count those."""
    found = 0
    for number in range(len(spans)):
        span, is_chain = spans[number], number < len(chains)
        floor = ceiling = (span[2] + span[3]) // 2
        if is_chain:
            floor, ceiling = span[2], span[3]
        elif claimed[floor]:
            continue
        while floor > max(pair.limits[TEXT], span[2] - _LONGEST_GROWN) and not claimed[floor - 1]:
            floor -= 1
        while ceiling < min(pair.limits[TEXT + 1], span[3] + _LONGEST_GROWN) and not claimed[ceiling]:
            ceiling += 1
        span[2], span[3] = max(span[2], floor), min(span[3], ceiling)
        likelihood, last_turn = np.inf, _TURNS - 1
        for turn in range(_TURNS if span[3] - span[2] <= _LONGEST_GROWN else 0):
            side = TEXT - turn % 2
            own, other = 2 * side, 2 - 2 * side
            start = max(span[own] - _REACH, 0 if side == SOURCE else floor)
            stop = min(span[own + 1] + _REACH, pair.limits[TEXT] if side == SOURCE else ceiling)
            # Each side also sees words past the other's ends, or neither could grow. The last two turns do not.
            lookahead = _LOOKAHEAD if turn < last_turn - 1 else 0
            first = max(span[other] - lookahead, pair.limits[1 - side])
            last = min(span[other + 1] + lookahead, pair.limits[2 - side])
            likelihoods(pair, start, stop, first, last, scores)
            first, last, likelihood = best_stretch(scores, stop - start)
            if is_chain:
                first, last = _around(
                    chains[number, own] - start, chains[number, own + 1] - start, first, last
                )
            stalled = turn > 0 and last - first < span[own + 1] - span[own] + _FEWEST_WORDS
            span[own], span[own + 1] = start + first, start + last
            if stalled or last - first > _LONGEST_GROWN:
                last_turn = min(last_turn, turn + 2)
            if turn == last_turn or likelihood < _LEAST_LIKELIHOOD / 2:
                break
        likely = is_chain or likelihood >= _LEAST_LIKELIHOOD
        if likely and min(span[1] - span[0], span[3] - span[2]) >= _FEWEST_WORDS:
            for place in range(span[2], span[3]):
                claimed[place] = True
            for column in range(4):
                spans[found, column] = span[column]
            found += 1
    return found


@njit(**KERNEL)
def _around(start: int, stop: int, first: int, last: int) -> tuple[int, int]:
    """One stretch, widened by another if they meet."""
    return (min(start, first), max(stop, last)) if first < stop and start < last else (start, stop)
