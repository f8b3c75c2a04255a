"""A source and a text as one sequence of words, the source first, in which equal words have equal numbers.

All of the aligner's compiled functions work on this.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retold.alignment.lexicon import FAMILIAR_RATE, PRIOR_WORDS, Lexicon, rarity, with_guesses
from retold.alignment.reading import Reading
from retold.kernel_cache import KERNEL
from retold.text.hashing import GOLDEN_RATIO
from retold.text.words import shingles

# The levels at which words can match: a stem, two stems in a row, four whole words in a row.
STEM, BIGRAM, PHRASE = 0, 1, 2
SIZES = (1, 2, 4)
SOURCE, TEXT = 0, 1
# A stem's local rate is counted over this many words on each side.
_NEARBY = 1500

Spans = NDArray[np.int64]
"""Rows of source start, source stop, text start and text stop, as positions of words in an `IndexedPair`."""


class IndexedPair(NamedTuple):
    """Unless said otherwise, an array has an entry for each word: first the source's, then the text's."""

    limits: NDArray[np.int64]
    """Side `s` has the words from `limits[s]` to `limits[s + 1]`."""
    hashes: NDArray[np.uint64]
    keys: NDArray[np.int32]
    """By level and word: the first place where the same stem, bigram or phrase begins."""
    totals: NDArray[np.int32]
    """By side and key: how often a stem occurs."""
    chance: NDArray[np.float32]
    """How likely each word's stem is, given the lexicon and the rest of its own document."""
    rarity: NDArray[np.float32]
    """The same as a weight: near 0 for the commonest words and near 1 for the rarest."""
    letters: NDArray[np.int32]
    """The running total of word lengths."""
    familiar: NDArray[np.bool_]
    """Whether the lexicon has a word as a common one. Where few are, its rates cannot be trusted."""
    cues: NDArray[np.uint8]
    """Each side's `Reading.cues`. The gap before word `i` of side `s` is at `i + s`."""
    partners: NDArray[np.int32]
    """The word of the other side that each is chained to, or -1. Empty until chains are found."""
    scratch: NDArray[np.int32]
    """Scratch counts by key, for each level and one more row. All zero between calls."""


def index_pair(text: Reading, source: Reading, lexicon: Lexicon) -> IndexedPair:
    """Number the stems, bigrams and phrases of both documents, and estimate how rare each word is."""
    sides = (source.words, text.words)
    hashes = np.concatenate([side.hashes for side in sides])
    stems = np.concatenate([side.stems for side in sides])
    size, split = len(stems), len(source.words)
    keys = np.zeros((len(SIZES), size), dtype=np.int32)
    slots = np.empty(1 << (2 * size).bit_length(), dtype=np.int32)
    for level, units in enumerate((stems, stems, hashes)):
        slots.fill(-1)
        _number(shingles(units, SIZES[level]), slots, keys[level])

    letters = np.concatenate([(0,), *(side.ends - side.starts for side in sides)]).cumsum(dtype=np.int32)
    rates = np.concatenate([lexicon.rates_of(side) for side in sides])
    expected = with_guesses(rates, np.concatenate([side.lengths for side in sides]))
    totals, chance = np.zeros((2, size), dtype=np.int32), np.empty(size, dtype=np.float32)
    scratch = np.zeros((len(SIZES) + 1, size), dtype=np.int32)
    for side, part in enumerate((slice(split), slice(split, size))):
        _estimate_chance(keys[STEM, part], expected[part], scratch[STEM], totals[side], chance[part])
    return IndexedPair(
        limits=np.array([0, split, size]),
        hashes=hashes,
        keys=keys,
        totals=totals,
        chance=chance,
        rarity=rarity(chance),
        letters=letters,
        familiar=rates > FAMILIAR_RATE,
        cues=np.concatenate([source.cues, text.cues]),
        partners=np.empty(0, np.int32),
        scratch=scratch,
    )


@njit(**KERNEL)
def _number(units: NDArray[np.uint64], slots: NDArray[np.int32], firsts: NDArray[np.int32]) -> None:
    """Give each unit the place of its first occurrence, by open addressing."""
    mask = len(slots) - 1
    for place in range(len(units)):
        slot = np.int64((units[place] * GOLDEN_RATIO) >> np.uint64(32)) & mask
        while slots[slot] >= 0 and units[slots[slot]] != units[place]:
            slot = (slot + 1) & mask
        if slots[slot] < 0:
            slots[slot] = place
        firsts[place] = slots[slot]


@njit(**KERNEL)
def _estimate_chance(
    stems: NDArray[np.int32],
    expected: NDArray[np.float32],
    nearby: NDArray[np.int32],
    totals: NDArray[np.int32],
    chance: NDArray[np.float32],
) -> None:
    """A stem's rate in its document or around it, whichever is higher: a chapter has its own common words."""
    size = len(stems)
    for stem in stems:
        totals[stem] += 1
    for place in range(-_NEARBY, size):
        if place + _NEARBY < size:
            nearby[stems[place + _NEARBY]] += 1
        if 0 <= place < size:
            others = PRIOR_WORDS * expected[place] - 1
            around = min(size, place + _NEARBY) - max(0, place - _NEARBY)
            chance[place] = max(
                (totals[stems[place]] + others) / (size + PRIOR_WORDS),
                (nearby[stems[place]] + others) / (around + PRIOR_WORDS),
            )
        if place >= _NEARBY:
            nearby[stems[place - _NEARBY]] -= 1
    for place in range(max(0, size - _NEARBY), size):
        nearby[stems[place]] = 0
