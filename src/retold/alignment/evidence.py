"""The features from which a network decides whether a candidate passage is reuse.

They describe how the words in and around each of its two spans match the other span. The documents' lengths play
no part.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retold.alignment.indexed_pair import BIGRAM, SOURCE, STEM, TEXT, IndexedPair, Spans
from retold.alignment.matching import CHAINED, LIKELIHOOD, MATCH_FEATURES, match_features
from retold.alignment.reading import CAPITAL, DIGIT, EDGE, STOP
from retold.kernel_cache import KERNEL

_SURROUNDING_WORDS = 60
# Past this many words, more length says nothing new.
_LONG = 400
_NEAR_DIAGONAL = 4
# Text in the lexicon's language has at least this share of familiar words.
_LEAST_FAMILIAR_SHARE = 0.45
_PER_SIDE = 2 * MATCH_FEATURES + 17
# Reuse seldom comes alone. So many chained words elsewhere in the text say all that more would.
_MUCH_CHAINED = 1000
FEATURES = 2 * _PER_SIDE + 3


def describe(pair: IndexedPair, spans: Spans, summaries: NDArray[np.bool_]) -> NDArray[np.float32]:
    """A row of `FEATURES` for each span. `summaries` says which of them are candidate summaries."""
    rows, limits = np.empty((len(spans), FEATURES), np.float32), pair.limits.tolist()
    chained = pair.partners >= 0
    total = np.count_nonzero(chained[limits[TEXT] :])
    for row, span, is_summary in zip(rows, spans.tolist(), summaries.tolist(), strict=True):
        sides = span[:2], span[2:]
        for side in (SOURCE, TEXT):
            (start, stop), (first, last) = sides[side], sides[1 - side]
            floor, ceiling = (
                max(limits[side], start - _SURROUNDING_WORDS),
                min(limits[side + 1], stop + _SURROUNDING_WORDS),
            )
            matches = match_features(pair, floor, ceiling, start, stop, first, last)
            _describe_side(pair, side, floor, start, stop, first, last, matches, row[side * _PER_SIDE :])
        elsewhere = min(1, (total - np.count_nonzero(chained[span[2] : span[3]])) / _MUCH_CHAINED)
        row[-3:] = np.log((span[3] - span[2]) / (span[1] - span[0])), is_summary, elsewhere
    return rows


@njit(**KERNEL)
def _describe_side(
    pair: IndexedPair,
    side: int,
    floor: int,
    start: int,
    stop: int,
    first: int,
    last: int,
    matches: NDArray[np.float32],
    row: NDArray[np.float32],
) -> None:
    """Fill `row` for words `start` to `stop`, against `first` to `last`. `matches` begins at word `floor`."""
    keys, places, length, width = pair.keys, pair.scratch, stop - start, matches.shape[1]
    for feature in range(MATCH_FEATURES):
        inside = outside = 0.0
        for column in range(width):
            if start <= floor + column < stop:
                inside += matches[feature, column]
            else:
                outside += matches[feature, column]
        row[feature], row[MATCH_FEATURES + feature] = inside / length, outside / (width - length + 10)

    # Do matches come in the same order on both sides? Repeated words count once.
    for place in range(first, last):
        places[STEM, keys[STEM, place]] = place + 1
    distinct = matched = in_order = run = longest = previous = familiar = unique = short = 0
    weight = 0.0
    for place in range(start, stop):
        key = keys[STEM, place]
        there = places[STEM, key]
        run = run + 1 if matches[-1, place - floor] else 0
        familiar += pair.familiar[place]
        short += pair.letters[place + 1] - pair.letters[place] == 1 or pair.cues[place + side] & DIGIT > 0
        longest = max(longest, run)
        if not places[BIGRAM, key]:
            places[BIGRAM, key] = 1
            distinct += 1
            if there:
                matched += 1
                unique += pair.totals[1 - side, key] == 1 and pair.totals[side, key] == 1
                weight += pair.rarity[place]
                in_order += abs(there - place - previous) <= _NEAR_DIAGONAL
                previous = there - place
    for place in range(first, last):
        places[STEM, keys[STEM, place]] = 0
    for place in range(start, stop):
        places[BIGRAM, keys[STEM, place]] = 0

    counted, at = min(length, _LONG), 2 * MATCH_FEATURES
    opening, closing = pair.cues[start + side], pair.cues[stop + side]
    for value in (
        np.log(counted),
        1.0 * min(length, 64),
        np.log(1 + max(0.0, row[LIKELIHOOD] * counted)),
        np.log(1 + weight * counted / length),
        np.log(1 + min(longest, _LONG)),
        np.log(1 + min(in_order, _LONG)),
        np.log(1 + row[CHAINED] * counted),
        np.log(1 + unique * counted / length),
        unique / distinct,
        short / length,
        in_order / (matched + 1),
        matched / distinct,
        min(familiar / length, _LEAST_FAMILIAR_SHARE),
        distinct / length if length <= _LONG else 0.5,
        1.0 * (opening & (STOP | EDGE) > 0),
        1.0 * (opening & (CAPITAL | EDGE) > 0),
        1.0 * (closing & (STOP | EDGE) > 0),
    ):
        row[at] = value
        at += 1
