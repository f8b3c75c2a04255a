"""A candidate described for the judge, whichever matcher proposed it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retold.alignment.reading import EDGE, STOP
from retold.kernel_cache import KERNEL
from retold.learning.network import Matrix
from retold.search.candidates import Candidate
from retold.search.comparison import TOPICAL, TRACKS, Comparison, Sides, compare
from retold.search.leads import rival_weight
from retold.search.library import Excerpt
from retold.search.query import Query

FEATURES = 2 * TRACKS + 22

_LONGEST, _LONG = 1500, 300  # words that are compared, and past which more length says nothing new
_AROUND = 300
_MOVED = 350  # characters
_AT_ONCE = 64
_RARE = 2e-4
_LONGEST_STEP, _DRIFT_COST = 50, 0.04


class Evidence(NamedTuple):
    row: Matrix
    """The judge's `FEATURES`."""
    holders: int
    """About how many sources have the phrases that the two sides share."""


def describe(candidates: Sequence[tuple[Query, Candidate]]) -> Iterator[Evidence]:
    """For each candidate, which comes with its document."""
    for first in range(0, len(candidates), _AT_ONCE):
        placed = [_placed(*each) for each in candidates[first : first + _AT_ONCE]]
        for each, comparison in zip(placed, compare([sides for _, sides, _ in placed]), strict=True):
            yield _evidence(*each, comparison)


def _placed(query: Query, candidate: Candidate) -> tuple[Candidate, Sides, Excerpt]:
    """The candidate as it is compared, its sides, and the source around it."""
    if candidate.beside:  # its counterpart may have been moved past a neighbour
        candidate = candidate._replace(
            source_start=candidate.source_start - _MOVED, source_end=candidate.source_end + _MOVED
        )
    first, stop = candidate.first, min(candidate.stop, candidate.first + _LONGEST)
    length = candidate.source_end - candidate.source_start
    end = candidate.source_start + min(length, 8 * _LONGEST)
    wider = query.library.excerpt(candidate.source, candidate.source_start - 6 * _AROUND, end + 6 * _AROUND)
    start, end = wider.reading.word_range(candidate.source_start - wider.offset, end - wider.offset)
    return (
        candidate,
        Sides(query, first, stop, wider._replace(first=start, stop=end), candidate.beside),
        wider,
    )


def _evidence(candidate: Candidate, sides: Sides, wider: Excerpt, comparison: Comparison) -> Evidence:
    query, first, stop, (*_, start, end), _ = sides
    tracks, partners, support, holders = comparison
    sums, size = tracks.sum(axis=0), min(stop - first, _LONG)
    means = sums / len(tracks)

    # If the text around the passage shares its rare words, or the source's, the two are on one topic.
    stems, rates = query.reading.words.stems, query.general_rates
    before, after = slice(max(0, first - _AROUND), first), slice(candidate.stop, candidate.stop + _AROUND)
    ours = {stem for side in (before, after) for stem in stems[side][rates[side] < _RARE].tolist()}
    theirs = wider.reading.words.stems
    elsewhere = set(theirs[wider.first : start].tolist()) | set(theirs[end : wider.stop].tolist())
    shared = set(stems[first:stop][(rates[first:stop] < _RARE) & (partners >= 0)].tolist())

    placed, topical = partners[support > 1], np.ascontiguousarray(tracks[:, TOPICAL])
    in_order = _in_order(partners, topical)
    used = sum(
        max(0, min(last, candidate.source_end) - max(begin, candidate.source_start))
        for begin, last in candidate.beside
    )
    breaks = [wider.reading.cues.item(place) & (STOP | EDGE) > 0 for place in (start, end)]
    rivals = rival_weight(query.regions.rivals(candidate.source, first, stop), holders - 1)
    amounts = np.log1p([size, len(shared) * size / (stop - first), rivals, query.library.words])
    row = np.array(
        [
            *means.tolist(),
            *np.arcsinh(means * size).tolist(),
            *amounts.tolist(),
            np.log(max(1, end - start) / (stop - first)),
            np.count_nonzero(placed[1:] > placed[:-1]) / (len(placed) + 3),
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
            in_order / (sums[TOPICAL] + 1),
            in_order / (topical[partners >= 0].sum() + 1),
            min(2, len(candidate.beside)),
            min(1, used / (candidate.source_end - candidate.source_start)),
        ],
        np.float32,
    )
    return Evidence(row, holders)


def _in_order(partners: NDArray[np.int64], weights: Matrix) -> float:
    """The weight of the heaviest chain of words whose partners come in the same order, at about the same pace.

    A rewrite keeps the order of what it says. Two texts on one topic do not.
    """
    totals = np.zeros(len(partners))
    _weigh_chains(partners, weights, totals)
    return float(totals.max())


@njit(**KERNEL)
def _weigh_chains(partners: NDArray[np.int64], weights: Matrix, totals: NDArray[np.float64]) -> None:
    """For each word, the heaviest chain that ends with it."""
    for word in range(len(partners)):
        partner, total = partners[word], 0.0
        if partner >= 0:
            for earlier in range(word - _LONGEST_STEP if word > _LONGEST_STEP else 0, word):
                other = partners[earlier]
                reached = totals[earlier] - _DRIFT_COST * abs(partner - other - (word - earlier))
                if (other >= 0) & (other < partner) & (reached > total):
                    total = reached
            totals[word] = total + weights[word]
