"""The words and patterns that one version has and the other lacks, hashed, and a linear model of them."""

from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retold.learning.linear import sigmoid
from retold.learning.ngrams import Hashes, Values
from retold.precedence.measures import Side
from retold.text.hashing import GOLDEN_RATIO

Slots = NDArray[np.int32]

SLOTS = 1 << 18
_SHIFT = np.uint64(65 - SLOTS.bit_length())
# Words commoner than these, in bits, stand for themselves in a pattern. Others give their ending or class.
_COMMON, _COMMONEST = 11.7, 9.0
_PRIOR_PATTERNS = 20
_EPOCHS, _RATE, _DAMPING = 4, 0.25, 0.001


def slots_of(family: int, *columns: NDArray[Any]) -> Slots:
    mixed = columns[0] + np.uint64(family << 40)
    for column in columns[1:]:
        mixed = (mixed ^ mixed >> np.uint64(29)) * GOLDEN_RATIO + column
    return ((mixed ^ mixed >> np.uint64(29)) * GOLDEN_RATIO >> _SHIFT).astype(np.int32)


def word_slots(hashes: Hashes) -> Slots:
    return slots_of(0, hashes)


def patterns(side: Side) -> Slots:
    own, pair, triple = side.own, side.new_pair, side.new_pair[1:] | side.new_pair[:-1]
    word, mark, new = own.words.tokens, own.marks.astype(np.uint64), side.new.astype(np.uint64)
    shape = own.number.astype(np.uint64) + own.capital.astype(np.uint64) * np.uint64(2)
    fine = np.where(own.rarity < _COMMON, word, np.where(own.plain, own.endings, shape))
    coarse = np.where(own.rarity < _COMMONEST, word, shape + (own.rarity < _COMMON) * np.uint64(4))
    # 0 for a word that the other has as often, and then for one used more, in another form, or not at all.
    novelty = np.stack([side.surplus > 0, side.new, side.new_stem]).sum(axis=0).astype(np.uint64)
    families = (
        word_slots(word)[side.surplus > 0],
        slots_of(1, word[:-1], mark[1:], word[1:])[pair],
        slots_of(2, fine[:-1], mark[1:], fine[1:])[pair],
        slots_of(3, coarse[:-2], mark[1:-1], coarse[1:-1], mark[2:], coarse[2:])[triple],
        slots_of(4, fine, mark, shape)[mark > 0],
        slots_of(5, fine[:-1], mark[1:])[mark[1:] > 0],
        slots_of(6, fine, (own.rarity / 2).astype(np.uint64))[side.new],
        slots_of(7, coarse[:-1], new[:-1], mark[1:], coarse[1:], new[1:])[pair],
        slots_of(8, own.stems.tokens)[side.new_stem],
        slots_of(9, own.endings, novelty, shape, (own.rarity / 3).astype(np.uint64))[novelty > 0],
        slots_of(10, fine, novelty, shape)[novelty > 0],
    )
    found = np.sort(np.concatenate(families))
    return found[np.diff(found, prepend=-1) > 0]


def strength(count: int) -> float:
    """The value of each of a version's patterns, such that long texts do not score higher by length alone."""
    return (count + _PRIOR_PATTERNS) ** -0.5


def fit_wording(pairs: list[tuple[Slots, Slots]], random: np.random.Generator) -> Values:
    """Weights that score each pair's first version, the original, above 0 and its second below."""
    versions = [version for pair in pairs for version in pair]
    sizes = np.array([len(version) for version in versions])
    order = np.concatenate([random.permutation(len(sizes)) for _ in range(_EPOCHS)])
    weights, squares = np.zeros(SLOTS, np.float32), np.full(SLOTS, _DAMPING, np.float32)
    values = np.resize([1, -1], len(sizes)) * [strength(size) for size in sizes]
    _descend(np.concatenate(versions), np.append(0, sizes.cumsum()), values, order, weights, squares)
    return weights


@njit(cache=True, nogil=True)
def _descend(
    slots: Slots,
    edges: NDArray[np.intp],
    values: NDArray[np.float64],
    order: NDArray[np.intp],
    weights: Values,
    squares: Values,
) -> None:
    """Logistic regression by AdaGrad: Duchi, Hazan and Singer (2011), "Adaptive Subgradient Methods"."""
    for row in order:
        margin = 0.0
        for place in range(edges[row], edges[row + 1]):
            margin += weights[slots[place]] * values[row]
        step = values[row] * sigmoid(-margin)
        for place in range(edges[row], edges[row + 1]):
            squares[slots[place]] += step * step
            weights[slots[place]] += _RATE * step / np.sqrt(squares[slots[place]])
