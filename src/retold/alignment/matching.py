"""Word by word, how well a stretch of one document matches a span of the other."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retold.alignment.indexed_pair import BIGRAM, PHRASE, SIZES, STEM, IndexedPair
from retold.kernel_cache import KERNEL

# The rows that `match_features` gives.
MATCH_FEATURES = 9
LIKELIHOOD, FOUND, MISSED, UNUSED, ON_TOPIC, CHAINED, CHAINED_ELSEWHERE, IN_BIGRAM, IN_PHRASE = range(
    MATCH_FEATURES
)

# A reused passage takes this share of its words from the other span, and the rest from anywhere.
_KEPT = 0.55
# Unrelated text takes this share from the rest of the other document: a shared topic explains those words.
_TOPICAL = 0.3
_TOPIC_SMOOTHING = 200
# One chance match of a very rare word must not pay for a sentence of misses.
_HIGHEST_RATIO = 20.0
_BIGRAM_BONUS = 0.5
_MISS = np.log(1 - _KEPT)
_OWN = len(SIZES)


@njit(**KERNEL)
def likelihoods(
    pair: IndexedPair, start: int, stop: int, first: int, last: int, scores: NDArray[np.float32]
) -> None:
    """Score words `start` to `stop` by the log ratio of "drawn from `first` to `last`" to "by chance"."""
    stems, bigrams, scratch, chance = pair.keys[STEM], pair.keys[BIGRAM], pair.scratch, pair.chance
    side = np.int64(first >= pair.limits[1])
    totals = pair.totals[side]
    topical = _TOPICAL / (pair.limits[side + 1] - pair.limits[side] - (last - first) + _TOPIC_SMOOTHING)
    kept = _KEPT / max(1, last - first)
    for place in range(first, last):
        scratch[STEM, stems[place]] += 1
        scratch[BIGRAM, bigrams[place]] += place + 1 < last
    for place in range(start, stop):
        count, score = scratch[STEM, stems[place]], _MISS
        if count:
            unrelated = (1 - _TOPICAL) * chance[place] + topical * (totals[stems[place]] - count)
            score = np.log(np.float32(1 - _KEPT + min(kept * count / unrelated, _HIGHEST_RATIO)))
            if place > start and scratch[BIGRAM, bigrams[place - 1]]:
                score += _BIGRAM_BONUS / 2
                scores[place - start - 1] += _BIGRAM_BONUS / 2
        scores[place - start] = score
    for place in range(first, last):
        scratch[STEM, stems[place]] = scratch[BIGRAM, bigrams[place]] = 0


@njit(**KERNEL)
def best_stretch(scores: NDArray[np.float32], length: int) -> tuple[int, int, float]:
    """Start, stop and sum of the run with the highest sum among the first scores (Kadane's algorithm)."""
    best, best_start, best_stop, running, start = 0.0, 0, 0, 0.0, 0
    for place in range(length):
        if running <= 0:
            running, start = 0.0, place
        running += scores[place]
        if running > best:
            best, best_start, best_stop = running, start, place + 1
    return best_start, best_stop, best


@njit(cache=True, nogil=True)
def match_features(
    pair: IndexedPair, start: int, stop: int, own_start: int, own_stop: int, first: int, last: int
) -> NDArray[np.float32]:
    """By feature and word, how words `start` to `stop` match the other document's span `first` to `last`.

    LIKELIHOOD is from `likelihoods`. FOUND and MISSED are a word's rarity, if the span has or lacks its stem.
    UNUSED is a match, discounted if words `own_start` to `own_stop` have that stem more often than the span has.
    ON_TOPIC is the rarity of a word that the other document has only outside the span. The rest are flags: chained
    to the span or to elsewhere, and part of a bigram or a phrase that the span has.
    """
    rows = np.zeros((MATCH_FEATURES, stop - start), np.float32)
    _fill_features(pair, start, stop, own_start, own_stop, first, last, rows)
    return rows


@njit(**KERNEL)
def _fill_features(
    pair: IndexedPair,
    start: int,
    stop: int,
    own_start: int,
    own_stop: int,
    first: int,
    last: int,
    rows: NDArray[np.float32],
) -> None:
    keys, scratch, rarity, partners = pair.keys, pair.scratch, pair.rarity, pair.partners
    totals = pair.totals[np.int64(first >= pair.limits[1])]
    likelihoods(pair, start, stop, first, last, rows[LIKELIHOOD])
    for step in (1, -1):
        for place in range(own_start, own_stop):
            scratch[_OWN, keys[STEM, place]] += step
        for level in range(len(SIZES)):
            for place in range(first, last - SIZES[level] + 1):
                scratch[level, keys[level, place]] += step
        for place in range(start, stop if step > 0 else start):
            column, count = place - start, scratch[STEM, keys[STEM, place]]
            rows[FOUND if count else MISSED, column] = rarity[place]
            rows[ON_TOPIC, column] = rarity[place] * (count == 0 and totals[keys[STEM, place]] > 0)
            if partners[place] >= 0:
                rows[CHAINED if first <= partners[place] < last else CHAINED_ELSEWHERE, column] = 1
            uses = scratch[_OWN, keys[STEM, place]] + (place < own_start or place >= own_stop)
            rows[UNUSED, column] = (rarity[place] + 0.2) * min(1.0, count / uses) ** 2
            for level in range(BIGRAM, PHRASE + 1):
                if place + SIZES[level] <= stop and scratch[level, keys[level, place]]:
                    for covered in range(column, column + SIZES[level]):
                        rows[IN_BIGRAM + level - BIGRAM, covered] = 1
    # A word of the source may be in several chains, and knows only one of its partners.
    for place in range(first, last):
        if start <= partners[place] < stop:
            rows[CHAINED, partners[place] - start], rows[CHAINED_ELSEWHERE, partners[place] - start] = 1, 0
