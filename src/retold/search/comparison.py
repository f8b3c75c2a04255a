"""Word by word: how well an excerpt of a source accounts for a stretch of the document, and how well the topic would.

A shared word says little if English has it often, if the writer or the source uses it elsewhere, or if other
sources have it too. Sources that hold the same passage are not such rivals, so they are taken out of the counts.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retold.alignment.lexicon import PRIOR_WORDS, rarity
from retold.kernel_cache import KERNEL
from retold.learning.network import Matrix
from retold.search.library import Excerpt
from retold.search.query import Query
from retold.text.occurrences import occurrences
from retold.text.spans import Span

TRACKS = 15
TOPICAL = 1
"""The track with each word's rarity, given the topic."""

_KEPT = 0.5  # the share of its words that a reworded passage is taken to keep
_HIGHEST_EVIDENCE = 2.0  # of one word, so that a few shared names prove nothing
_CELL, _CELLS_BEHIND, _CELLS_AHEAD = 4, 4, 1
_OLDEST = 48
_FADING = (0.9 ** np.arange(_OLDEST)).astype(np.float32)
# The same by age, for what is added up: a word is no support for itself, and nor is one that is too far back.
_SUPPORT = np.concatenate([[0], _FADING[1:], [0]], dtype=np.float32)
_MOST_PLACES = 16
_LONGEST_RUN = 3
_IN_STEP = 6
# Numbers that no stem hashes to. Two stand on each side of both texts, so that no run reaches past an end.
_USED = np.uint64(1)
_PAD = 2
_BEFORE, _BETWEEN, _AFTER = np.arange(2, 2 + 3 * _PAD, dtype=np.uint64).reshape(3, _PAD)


class Sides(NamedTuple):
    """Words `first` to `stop` of a document, and the part of a source to compare them with."""

    query: Query
    first: int
    stop: int
    excerpt: Excerpt
    used: Sequence[Span] = ()
    """Characters of the source whose words match nothing."""


class Comparison(NamedTuple):
    tracks: Matrix
    """A row of `TRACKS` measures for each word of the document's stretch."""
    partners: NDArray[np.int64]
    """The word of the excerpt that each most likely stands for, or -1."""
    support: Matrix
    """How much rare matching there is around each word and its partner."""
    holders: int
    """About how many sources have this same passage."""


def compare(pairs: Sequence[Sides]) -> list[Comparison]:
    """One for each of one or more pairs. Their words stand end to end, so a measure is one operation for all."""
    sizes = [each.stop - each.first for each in pairs]
    spans = [slice(*ends) for ends in pairwise(accumulate(sizes, initial=0))]
    own_rate, general, phrases, word_counts, prose = np.concatenate(
        [each.query.measures[:, each.first : each.stop] for each in pairs], axis=1
    )
    totals = [(each.excerpt.stop - each.excerpt.first, each.query.library.words) for each in pairs]
    excerpt_words, library_words = np.array(totals, np.float32).T.repeat(sizes, axis=1)

    matches = [_matches(each) for each in pairs]
    uses = np.concatenate(
        [places[_PAD : _PAD + size, 1] for (_, places), size in zip(matches, sizes, strict=True)],
        dtype=np.float32,
    )
    own_rate = np.maximum(own_rate, (uses - 1) / (excerpt_words + PRIOR_WORDS))
    # By word: its support, its partner, the length of their run, and the support from before for each place.
    weights, paired = rarity(own_rate), np.zeros((len(uses), 3 + _MOST_PLACES), np.float32)
    for (stems, places), span, (theirs, _) in zip(matches, spans, totals, strict=True):
        heat = np.zeros((2, theirs // _CELL + 1 + 2 * _CELLS_BEHIND, 2), np.float32)
        _pair_words(stems, places, weights[span], heat, paired[span])
    support, partners, runs = paired[:, :3].T.copy()
    partners = partners.astype(np.int64) - 1

    found, in_pair, in_phrase = np.minimum(uses, 1), runs > 1, runs >= _LONGEST_RUN
    is_held = in_phrase & (phrases > 0)
    holders = [_holders(phrases[span][is_held[span]].tolist()) for span in spans]
    same = np.array(holders, np.float32).repeat(sizes)
    rivals, phrase_rivals = (
        np.maximum(word_counts - same * found, 0),
        np.maximum(phrases - same * in_phrase, 0),
    )
    rate = np.maximum(own_rate, rivals / (library_words + PRIOR_WORDS))
    topical, near, found_general = rarity(rate), support / (support + 1), found * general
    measures = (
        general,
        topical,
        found_general,
        found * topical,
        bag_evidence(found, rate, excerpt_words),
        found_general / (1 + rivals),  # no other source has the word
        (uses > 2) * general,  # it is one of the excerpt's own subjects
        near,  # other matches surround it on both sides
        near * topical,
        _in_step(partners, support, sizes) * general,
        in_pair,
        in_phrase,
        in_pair * topical / (1 + phrase_rivals),
        phrase_rivals / (phrase_rivals + 2),  # many sources have the phrase
        prose,
    )
    tracks = np.array(measures, np.float32).T
    return [
        Comparison(tracks[span], partners[span], support[span], count)
        for span, count in zip(spans, holders, strict=True)
    ]


def _matches(sides: Sides) -> tuple[NDArray[np.uint64], NDArray[np.int64]]:
    """The stems of both sides, and their `occurrences` in the source's."""
    query, first, stop, excerpt, used = sides
    theirs, split = excerpt.reading.words.stems[excerpt.first : excerpt.stop], stop - first + 2 * _PAD
    stems = np.concatenate((_BEFORE, query.stems[first:stop], _BETWEEN, theirs, _AFTER))
    for start, end in used:
        one, other = excerpt.reading.word_range(start - excerpt.offset, end - excerpt.offset)
        stems[split:-_PAD][max(0, one - excerpt.first) : max(0, other - excerpt.first)] = _USED
    return stems, occurrences(stems, split)


def _holders(counts: list[float]) -> int:
    """From how often the library has each phrase that the two sides share."""
    return int(sorted(counts)[len(counts) // 5]) if counts else 1


def bag_evidence(found: NDArray[np.bool_] | Matrix, rates: Matrix, size: int | Matrix) -> Matrix:
    """For each word, the log ratio of "taken from these `size` words" to "among them, or not, by chance"."""
    chance = np.expm1(np.maximum(rates, 2e-5) * -np.maximum(size, 1, dtype=np.float32)) * (-1 / _KEPT)
    evidence: Matrix = np.minimum(np.log(1 - _KEPT + found / chance), _HIGHEST_EVIDENCE)
    return evidence


def _in_step(partners: NDArray[np.int64], support: Matrix, sizes: list[int]) -> NDArray[np.bool_]:
    """Whether a word's partner follows that of the last well-supported word at about the same distance."""
    placed, result = (support > 0.5).nonzero()[0], np.zeros(len(partners), bool)
    there, pair = partners[placed], np.cumsum(sizes).searchsorted(placed, "right")
    along, across = placed[1:] - placed[:-1], there[1:] - there[:-1]
    result[placed[1:]] = (abs(across - along) <= _IN_STEP) & (across > 0) & (pair[1:] == pair[:-1])
    return result


@njit(**KERNEL)
def _pair_words(
    stems: NDArray[np.uint64], places: NDArray[np.int64], weights: Matrix, heat: Matrix, paired: Matrix
) -> None:
    """Give each word the place in the source that has most support from matches before and after it.

    A sweep in each direction leaves every match's weight in its cell of the source, where it fades word by word.
    `heat` has, by sweep and cell, that weight and when it was left. Partners count from 1, so that 0 is none.
    """
    size = len(weights)
    for sweep in range(2):
        cells = heat[sweep]
        for time in range(size):
            word = size - 1 - time if sweep else time
            here, slot, best = word + _PAD, 3, -1.0
            there, is_frequent = places[here, 0], places[here, 1] > _MOST_PLACES
            while there >= 0 and slot < 3 + _MOST_PLACES:
                ahead, behind = stems[here + 1] == stems[there + 1], stems[here - 1] == stems[there - 1]
                further = (ahead & (stems[here + 2] == stems[there + 2])) | (
                    behind & (stems[here - 2] == stems[there - 2])
                )
                run = 1 + (ahead | behind) + (further | (ahead & behind))
                if run > 1 or not is_frequent:
                    partner = there - size - 2 * _PAD
                    cell, total = partner // _CELL + _CELLS_BEHIND, np.float32(0)
                    for shift in range(-_CELLS_BEHIND, _CELLS_AHEAD + 1):
                        other = np.uint64(cell - shift if sweep else cell + shift)
                        age = time - int(cells[other, 1])
                        total += cells[other, 0] * _SUPPORT[np.uint64(age if age < _OLDEST else _OLDEST)]
                    total += paired[word, slot]
                    paired[word, slot] = total
                    if sweep and total + run > best:
                        best = total + run
                        paired[word, 0], paired[word, 1], paired[word, 2] = total, partner + 1, run
                    age = time - int(cells[cell, 1])
                    if age or not time:
                        faded = cells[cell, 0] * _FADING[age if age < _OLDEST else _OLDEST - 1]
                        cells[cell, 0], cells[cell, 1] = faded + weights[word], time
                    slot += 1
                there = places[there, 0]
