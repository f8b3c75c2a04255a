"""A candidate described for the judge, whichever matcher proposed it."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retold.alignment.reading import EDGE, STOP
from retold.learning.network import Matrix
from retold.search.candidates import Candidate
from retold.search.comparison import TOPICAL, TRACKS, compare
from retold.search.query import Query

FEATURES = 2 * TRACKS + 22

_LONGEST, _LONG = 1500, 300  # words that are compared, and past which more length says nothing new
_AROUND = 300
_MOVED = 350  # characters
_RARE = 2e-4
_LONGEST_STEP, _DRIFT_COST = 50, 0.04


class Evidence(NamedTuple):
    row: Matrix
    """The judge's `FEATURES`."""
    holders: int
    """About how many sources have the phrases that the two sides share."""


def describe(query: Query, candidate: Candidate) -> Evidence:
    if candidate.beside:  # its counterpart may have been moved past a neighbour
        candidate = candidate._replace(
            source_start=candidate.source_start - _MOVED, source_end=candidate.source_end + _MOVED
        )
    first, stop = candidate.first, min(candidate.stop, candidate.first + _LONGEST)
    length = candidate.source_end - candidate.source_start
    end = candidate.source_start + min(length, 8 * _LONGEST)
    wider = query.library.excerpt(candidate.source, candidate.source_start - 6 * _AROUND, end + 6 * _AROUND)
    start, end = wider.reading.word_range(candidate.source_start - wider.offset, end - wider.offset)
    tracks, partners, support, holders = compare(
        query, first, stop, wider._replace(first=start, stop=end), candidate.beside
    )
    means, size = tracks.mean(axis=0), min(stop - first, _LONG)

    # If the text around the passage shares its rare words, or the source's, the two are on one topic.
    stems, rates = query.reading.words.stems, query.general_rates
    around = np.r_[
        max(0, first - _AROUND) : first, candidate.stop : min(len(stems), candidate.stop + _AROUND)
    ]
    around = stems[around[rates[around] < _RARE]]
    theirs = wider.reading.words.stems
    elsewhere = set(theirs[wider.first : start].tolist()) | set(theirs[end : wider.stop].tolist())
    shared = set(stems[first:stop][(rates[first:stop] < _RARE) & (partners >= 0)].tolist())
    ours = set(around.tolist())

    placed, in_order = partners[support > 1], _in_order(partners, tracks[:, TOPICAL])
    used = sum(
        max(0, min(last, candidate.source_end) - max(begin, candidate.source_start))
        for begin, last in candidate.beside
    )
    breaks = wider.reading.cues[[start, end]] & (STOP | EDGE) > 0
    rivals = query.regions.rival_weight(candidate.source, first, stop, holders - 1)
    amounts = np.log1p([size, len(shared) * size / (stop - first), rivals, query.library.words])
    row = np.array(
        [
            *means,
            *np.arcsinh(means * size),
            *amounts,
            np.log(max(1, end - start) / (stop - first)),
            np.count_nonzero(np.diff(placed) > 0) / (len(placed) + 3),
            len(set(placed.tolist())) / (len(placed) + 1),
            len(shared & ours) / (len(shared) + 1),
            len(shared & elsewhere) / (len(shared) + 1),
            len(ours & elsewhere) / (len(ours) + 5),
            query.breaks[first] and breaks[0],
            query.breaks[candidate.stop] and breaks[1],
            candidate.is_copy * candidate.confidence,
            (not candidate.is_copy) * candidate.confidence,
            candidate.is_copy,
            query.familiar,
            abs(query.familiar - query.familiarity(wider.reading)),
            np.log1p(in_order * size / (stop - first)),
            in_order / (tracks[:, TOPICAL].sum() + 1),
            in_order / (tracks[partners >= 0, TOPICAL].sum() + 1),
            min(2, len(candidate.beside)),
            min(1, used / length),
        ],
        np.float32,
    )
    return Evidence(row, holders)


@njit(cache=True, nogil=True)
def _in_order(partners: NDArray[np.int64], weights: Matrix) -> float:
    """The weight of the heaviest chain of words whose partners come in the same order, at about the same pace.

    A rewrite keeps the order of what it says. Two texts on one topic do not.
    """
    totals, best = np.zeros(len(partners)), 0.0
    for word in range(len(partners)):
        if partners[word] >= 0:
            for earlier in range(max(0, word - _LONGEST_STEP), word):
                drift = abs(partners[word] - partners[earlier] - (word - earlier))
                if 0 <= partners[earlier] < partners[word]:
                    totals[word] = max(totals[word], totals[earlier] - _DRIFT_COST * drift)
            totals[word] += weights[word]
            best = max(best, totals[word])
    return best
