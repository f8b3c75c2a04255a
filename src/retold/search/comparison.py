"""Word by word: how well an excerpt of a source accounts for a stretch of the document, and how well the topic would.

A shared word says little if English has it often, if the writer or the source uses it elsewhere, or if other
sources have it too. Sources that hold the same passage are not such rivals, so they are taken out of the counts.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retold.alignment.lexicon import PRIOR_WORDS, rarity
from retold.learning.network import Matrix
from retold.search.library import Excerpt
from retold.search.query import Query
from retold.text.spans import Span

TRACKS = 15
TOPICAL = 1
"""The track with each word's rarity, given the topic."""

_KEPT = 0.5  # the share of its words that a reworded passage is taken to keep
_HIGHEST_EVIDENCE = 2.0  # of one word, so that a few shared names prove nothing
_CELL, _CELLS_BEHIND, _CELLS_AHEAD = 4, 4, 1
_FADING = (0.9 ** np.arange(48)).astype(np.float32)
_MOST_PLACES = 16
_LONGEST_RUN = 3
_IN_STEP = 6


class Comparison(NamedTuple):
    tracks: Matrix
    """A row of `TRACKS` measures for each word of the document's stretch."""
    partners: NDArray[np.int64]
    """The word of the excerpt that each most likely stands for, or -1."""
    support: Matrix
    """How much rare matching there is around each word and its partner."""
    holders: int
    """About how many sources have this same passage."""


def compare(query: Query, first: int, stop: int, excerpt: Excerpt, used: Iterable[Span] = ()) -> Comparison:
    """Words of the source that lie in the `used` characters match nothing."""
    size, span = stop - first, slice(first, stop)
    available = excerpt.reading.words.stems[excerpt.first : excerpt.stop].copy()
    for start, end in used:
        one, other = excerpt.reading.word_range(start - excerpt.offset, end - excerpt.offset)
        available[max(0, one - excerpt.first) : max(0, other - excerpt.first)] = 1
    wanted = np.where(query.left_out[span], np.uint64(0), query.reading.words.stems[span])
    stems = np.unique(np.concatenate([wanted, available]), return_inverse=True)[1]
    ours, theirs = stems[:size], stems[size:]
    counts = np.bincount(theirs, minlength=len(stems))
    uses, general_rate = counts[ours], query.general_rates[span]
    own_rate = np.maximum(query.own_rates[span], (uses - 1) / (len(theirs) + PRIOR_WORDS))
    general, found = rarity(general_rate), uses > 0

    partners, runs, support = np.full(size, -1), np.zeros(size, np.int64), np.zeros(size, np.float32)
    order, weights = theirs.argsort(kind="stable"), rarity(own_rate).astype(np.float32)
    _pair_words(ours, theirs, order, counts.cumsum() - counts, counts, weights, partners, runs, support)

    phrases = query.phrase_counts[span]
    held = np.sort(phrases[(runs >= _LONGEST_RUN) & (phrases > 0)])
    holders = int(held[len(held) // 5]) if len(held) else 1
    rivals = (query.word_counts[span] - holders * found).clip(min=0)
    phrase_rivals = (phrases - holders * (runs >= _LONGEST_RUN)).clip(min=0)
    rate = np.maximum(own_rate, rivals / (query.library.words + PRIOR_WORDS))
    topical, near = rarity(rate), support / (support + 1)
    tracks = [
        general,
        topical,
        found * general,
        found * topical,
        bag_evidence(found, rate, len(theirs)),
        found * general / (1 + rivals),  # no other source has the word
        (uses > 2) * general,  # it is one of the excerpt's own subjects
        near,  # other matches surround it on both sides
        near * topical,
        _in_step(partners, support) * general,
        runs > 1,
        runs >= _LONGEST_RUN,
        (runs > 1) * topical / (1 + phrase_rivals),
        phrase_rivals / (phrase_rivals + 2),  # many sources have the phrase
        query.prose[span],
    ]
    return Comparison(np.array(tracks, np.float32).T.copy(), partners, support, holders)


def bag_evidence(found: NDArray[np.bool_], rates: NDArray[np.floating], size: int) -> Matrix:
    """For each word, the log ratio of "taken from these `size` words" to "among them, or not, by chance"."""
    chance = -np.expm1(-np.maximum(rates, 2e-5) * max(1, size))
    evidence = np.log(1 - _KEPT + found * _KEPT / chance)
    return evidence.clip(max=_HIGHEST_EVIDENCE).astype(np.float32)


def _in_step(partners: NDArray[np.int64], support: Matrix) -> NDArray[np.bool_]:
    """Whether a word's partner follows that of the last well-supported word at about the same distance."""
    placed, result = np.flatnonzero(support > 0.5), np.zeros(len(partners), bool)
    shifts = partners[placed] - placed
    result[placed[1:]] = (abs(np.diff(shifts)) <= _IN_STEP) & (np.diff(partners[placed]) > 0)
    return result


@njit(cache=True, nogil=True)
def _pair_words(
    ours: NDArray[np.intp],
    theirs: NDArray[np.intp],
    order: NDArray[np.intp],
    lows: NDArray[np.intp],
    counts: NDArray[np.intp],
    weights: Matrix,
    partners: NDArray[np.int64],
    runs: NDArray[np.int64],
    support: Matrix,
) -> None:
    """Give each word the place in the source that has most support from matches before and after it.

    A sweep in each direction leaves every match's weight in its cell of the source, where it fades word by word.
    """
    cells = len(theirs) // _CELL + 1 + 2 * _CELLS_BEHIND
    before = np.zeros((len(ours), _MOST_PLACES), np.float32)
    for step in (1, -1):
        heat, times = np.zeros(cells, np.float32), np.zeros(cells, np.int64)
        for time in range(len(ours)):
            here = time if step > 0 else len(ours) - 1 - time
            stem, slot, best = ours[here], 0, -1.0
            for place in range(lows[stem], lows[stem] + counts[stem]):
                there, run = order[place], 1
                for way in (1, -1):
                    one, other = here + way, there + way
                    while (
                        run < _LONGEST_RUN
                        and 0 <= one < len(ours)
                        and 0 <= other < len(theirs)
                        and ours[one] == theirs[other]
                    ):
                        one, other, run = one + way, other + way, run + 1
                if counts[stem] > _MOST_PLACES and run == 1:
                    continue
                cell, total = there // _CELL + _CELLS_BEHIND, np.float32(0)
                for shift in range(-_CELLS_BEHIND, _CELLS_AHEAD + 1):
                    age = time - times[cell + step * shift]
                    if 0 < age < len(_FADING):
                        total += heat[cell + step * shift] * _FADING[age]
                if step > 0:
                    before[here, slot] = total
                elif total + before[here, slot] + run > best:
                    best = total + before[here, slot] + run
                    partners[here], runs[here], support[here] = there, run, total + before[here, slot]
                if times[cell] < time or not time:
                    heat[cell] = (
                        heat[cell] * _FADING[min(time - times[cell], len(_FADING) - 1)] + weights[here]
                    )
                    times[cell] = time
                slot += 1
                if slot == _MOST_PLACES:
                    break
