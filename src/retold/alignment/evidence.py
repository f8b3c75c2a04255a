"""A pair of spans described for the networks that judge it. The documents' lengths play no part."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retold.alignment.joint import BIGRAM, SOURCE, STEM, TEXT, Joint, Spans
from retold.alignment.matching import CHAINED, CHANNELS, LIKELIHOOD, profile
from retold.alignment.reading import CAPITAL, DIGIT, EDGE, STOP

_FLANK = 60
# Past this many words, more length says nothing new.
_LONG = 400
_NEAR_DIAGONAL = 4
# Text in the lexicon's language has at least this share of familiar words.
_NATIVE_SHARE = 0.45
_PER_SIDE = 2 * CHANNELS + 17
# Reuse seldom comes alone. So many chained words elsewhere in the text say all that more would.
_MUCH_CHAINED = 1000
FEATURES = 2 * _PER_SIDE + 3


def describe(joint: Joint, spans: Spans, summaries: NDArray[np.bool_]) -> NDArray[np.float32]:
    rows, limits = np.empty((len(spans), FEATURES), np.float32), joint.limits.tolist()
    chained = joint.partners >= 0
    total = np.count_nonzero(chained[limits[TEXT] :])
    for row, span, is_summary in zip(rows, spans.tolist(), summaries.tolist(), strict=True):
        sides = span[:2], span[2:]
        for side in (SOURCE, TEXT):
            (start, stop), (first, last) = sides[side], sides[1 - side]
            floor, ceiling = max(limits[side], start - _FLANK), min(limits[side + 1], stop + _FLANK)
            channels = profile(joint, floor, ceiling, start, stop, first, last)
            _describe_side(joint, side, floor, start, stop, first, last, channels, row[side * _PER_SIDE :])
        elsewhere = min(1, (total - np.count_nonzero(chained[span[2] : span[3]])) / _MUCH_CHAINED)
        row[-3:] = np.log((span[3] - span[2]) / (span[1] - span[0])), is_summary, elsewhere
    return rows


@njit(cache=True, nogil=True, error_model="numpy")
def _describe_side(
    joint: Joint,
    side: int,
    floor: int,
    start: int,
    stop: int,
    first: int,
    last: int,
    channels: NDArray[np.float32],
    row: NDArray[np.float32],
) -> None:
    keys, places, length, width = joint.keys, joint.tally, stop - start, channels.shape[1]
    for channel in range(CHANNELS):
        inside = outside = 0.0
        for column in range(width):
            if start <= floor + column < stop:
                inside += channels[channel, column]
            else:
                outside += channels[channel, column]
        row[channel], row[CHANNELS + channel] = inside / length, outside / (width - length + 10)

    # Do matches come in the same order on both sides? Repeated words count once.
    for place in range(first, last):
        places[STEM, keys[STEM, place]] = place + 1
    distinct = matched = in_order = run = longest = previous = familiar = unique = short = 0
    weight = 0.0
    for place in range(start, stop):
        key = keys[STEM, place]
        there = places[STEM, key]
        run = run + 1 if channels[-1, place - floor] else 0
        familiar += joint.familiar[place]
        short += joint.letters[place + 1] - joint.letters[place] == 1 or joint.cues[place + side] & DIGIT > 0
        longest = max(longest, run)
        if not places[BIGRAM, key]:
            places[BIGRAM, key] = 1
            distinct += 1
            if there:
                matched += 1
                unique += joint.totals[1 - side, key] == 1 and joint.totals[side, key] == 1
                weight += joint.rarity[place]
                in_order += abs(there - place - previous) <= _NEAR_DIAGONAL
                previous = there - place
    for place in range(first, last):
        places[STEM, keys[STEM, place]] = 0
    for place in range(start, stop):
        places[BIGRAM, keys[STEM, place]] = 0

    counted, at = min(length, _LONG), 2 * CHANNELS
    opening, closing = joint.cues[start + side], joint.cues[stop + side]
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
        min(familiar / length, _NATIVE_SHARE),
        distinct / length if length <= _LONG else 0.5,
        1.0 * (opening & (STOP | EDGE) > 0),
        1.0 * (opening & (CAPITAL | EDGE) > 0),
        1.0 * (closing & (STOP | EDGE) > 0),
    ):
        row[at] = value
        at += 1
