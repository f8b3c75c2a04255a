"""Features of the gaps between words where a candidate passage might start or end.

A candidate has four ends, numbered as the columns of `Spans`. A network scores each gap near an end from how well
the words on either side of it match the other document, and from the punctuation there.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retold.alignment.indexed_pair import STEM, IndexedPair, Spans
from retold.alignment.matching import (
    CHAINED,
    FOUND,
    IN_BIGRAM,
    IN_PHRASE,
    LIKELIHOOD,
    MATCH_FEATURES,
    match_features,
)
from retold.alignment.reading import CAPITAL, COLON, CUE_BITS, EDGE, STOP
from retold.kernel_cache import KERNEL

# An end moves at most this many words in one round.
_REACH = 56
_WINDOWS = (1, 4, 16)
_MARGIN = _REACH + _WINDOWS[-1]
# Only this much of a long span bears on its end.
_CONTEXT = 300
# Beside the other span as a whole, words are matched with its last few and with those just past it.
_LAST_WORDS, _NEXT_WORDS = 10, 24
_SUMS = MATCH_FEATURES + 4
_FEWEST_WORDS = 4
_BREAK = STOP | COLON | EDGE

FEATURES = _SUMS * (2 * len(_WINDOWS) + 3) + 2 * CUE_BITS + 28
_MOST_CHOICES = 2 * _REACH + 1


@njit(cache=True, nogil=True)
def _running_sums(pair: IndexedPair, span: Spans, end: int, start: int, stop: int) -> NDArray[np.float32]:
    """Running sums of how words `start` to `stop` match the other span, from the inside outwards."""
    side, outwards = end // 2, 2 * (end % 2) - 1
    here, there = span[end], span[end ^ 2]
    length, other_length = abs(here - span[end ^ 1]), abs(there - span[end ^ 3])
    own = here - outwards * min(length, _CONTEXT)
    other = there - outwards * (other_length * min(length, _CONTEXT) // length)
    last_words = there - outwards * min(_LAST_WORDS, other_length)
    beyond = min(max(there + outwards * _NEXT_WORDS, pair.limits[1 - side]), pair.limits[2 - side])
    whole = match_features(
        pair, start, stop, min(here, own), max(here, own), min(there, other), max(there, other)
    )
    at_end = match_features(pair, start, stop, here, here, min(there, last_words), max(there, last_words))
    past = match_features(pair, start, stop, here, here, min(there, beyond), max(there, beyond))

    sums = np.zeros((stop - start + 1, _SUMS), np.float32)
    for step in range(stop - start):
        column = step if outwards > 0 else stop - start - 1 - step
        for feature in range(MATCH_FEATURES):
            sums[step + 1, feature] = sums[step, feature] + whole[feature, column]
        sums[step + 1, -4] = sums[step, -4] + past[CHAINED, column]
        sums[step + 1, -3] = sums[step, -3] + at_end[FOUND, column] + at_end[IN_BIGRAM, column] / 2
        sums[step + 1, -2] = sums[step, -2] + past[FOUND, column] * (whole[FOUND, column] == 0)
        sums[step + 1, -1] = sums[step, -1] + past[IN_BIGRAM, column]
    return sums


def choices(pair: IndexedPair, span: Spans, end: int, is_summary: bool) -> tuple[NDArray[np.int64], NDArray]:
    """The places to which `span[end]` could move, from the inside outwards, and a row of features for each."""
    side, here = end // 2, span[end]
    start, stop = max(pair.limits[side], here - _MARGIN), min(pair.limits[side + 1], here + _MARGIN)
    sums = _running_sums(pair, span, end, start, stop)
    places, rows = np.empty(_MOST_CHOICES, np.int64), np.empty((_MOST_CHOICES, FEATURES), np.float32)
    count = _describe(pair, span, end, is_summary, start if end % 2 else stop, sums, places, rows)
    return places[:count], rows[:count]


@njit(**KERNEL)
def _describe(
    pair: IndexedPair,
    span: Spans,
    end: int,
    is_summary: bool,
    origin: int,
    sums: NDArray[np.float32],
    places: NDArray[np.int64],
    rows: NDArray[np.float32],
) -> int:
    """Fill `places` and `rows` for the gaps worth considering, and count them.

    Steps count outwards from `origin`, so that one network serves for both starts and ends.
    """
    cues, stems, rarity, letters = pair.cues, pair.keys[STEM], pair.rarity, pair.letters
    side, is_stop, outwards, steps = end // 2, end % 2, 2 * (end % 2) - 1, len(sums) - 1
    here, far, there, other_far = span[end], span[end ^ 1], span[end ^ 2], span[end ^ 3]
    now, other_cue = (here - origin) * outwards, cues[there + 1 - side]
    other_length, other_letters = abs(there - other_far), abs(letters[there] - letters[other_far])
    peak = 0.0
    for step in range(len(sums)):
        peak = max(peak, sums[step, LIKELIHOOD])

    count = 0
    for step in range(max(0, now - _REACH), min(steps, now + _REACH) + 1):
        place = origin + outwards * step
        cue, length = cues[place + side], (place - far) * outwards
        before, after = max(0, step - 1), min(steps, step + 1)
        phrase_ends = 2 * sums[step, IN_PHRASE] > sums[before, IN_PHRASE] + sums[after, IN_PHRASE]
        if step != now and (length < _FEWEST_WORDS or not (cue & (_BREAK | CAPITAL) or phrase_ends)):
            continue
        # The sentences on either side of the gap.
        while before > 0 and not cues[origin + outwards * before + side] & _BREAK:
            before -= 1
        while after < steps and not cues[origin + outwards * after + side] & _BREAK:
            after += 1

        row, at = rows[count], 0
        for feature in range(_SUMS):
            level = sums[step, feature]
            for window in _WINDOWS:
                row[at] = level - sums[max(0, step - window), feature]
                row[at + 1] = sums[min(steps, step + window), feature] - level
                at += 2
            row[at] = (level - sums[before, feature]) / (step - before + 1)
            row[at + 1] = (sums[after, feature] - level) / (after - step + 1)
            row[at + 2] = _signed_root(level - sums[now, feature])
            at += 3
        for bit in range(CUE_BITS):
            row[at], row[at + 1] = cue >> bit & 1, other_cue >> bit & 1
            at += 2

        inner, other_inner = place - is_stop, there - is_stop
        previous, following = max(pair.limits[side], place - 1), min(pair.limits[side + 1] - 1, place)
        agreeing = 0
        while agreeing < min(length, other_length, _LAST_WORDS) and (
            stems[inner - outwards * agreeing] == stems[other_inner - outwards * agreeing]
        ):
            agreeing += 1
        ratio = np.log(abs(letters[place] - letters[far]) / other_letters)
        inside = max(0, now - min(abs(here - far), _REACH))
        for value in (
            1.0 * side,
            1.0 * is_stop,
            1.0 * is_summary,
            1.0 * (step == now),
            _signed_root(1.0 * (step - now)),
            _signed_root(peak - sums[step, LIKELIHOOD]),
            np.log(min(length, _CONTEXT)),
            np.log(min(other_length, _CONTEXT)),
            1.0 * min(length, 64),
            1.0 * min(other_length, 64),
            ratio,
            min(abs(ratio), 0.5),
            _signed_root(1.0 * (length - other_length)),
            1.0 * (length == other_length),
            1.0 * agreeing,
            1.0 * (agreeing > 0),
            np.log(step - before + 1),
            np.log(after - step + 1),
            1.0 * rarity[previous],
            1.0 * rarity[following],
            1.0 * min(letters[previous + 1] - letters[previous], 4),
            1.0 * (cues[previous + side] & CAPITAL),
            1.0 * (cues[following + 1 + side] & CAPITAL),
            1.0 * (cues[following + 1 + side] & _BREAK > 0),
            1.0 * (cues[previous + side] & _BREAK > 0),
            (sums[now, LIKELIHOOD] - sums[inside, LIKELIHOOD]) / (now - inside),
            (sums[now, IN_BIGRAM] - sums[inside, IN_BIGRAM]) / (now - inside),
            (sums[now, IN_PHRASE] - sums[inside, IN_PHRASE]) / (now - inside),
        ):
            row[at] = value
            at += 1
        places[count] = place
        count += 1
    return count


@njit(**KERNEL)
def _signed_root(value: float) -> float:
    """Close to the value near 0, and to its square root further out, with its sign kept."""
    return value / np.sqrt(abs(value) + 1)
