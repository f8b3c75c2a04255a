"""The words and patterns that one version has and the other lacks, hashed, and linear models of them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retold.learning.linear import Numbers, sigmoid
from retold.learning.ngrams import Hashes, Values
from retold.precedence.measures import Side
from retold.precedence.version import Version
from retold.text.hashing import GOLDEN_RATIO

Slots = NDArray[np.int32]

SLOTS = 1 << 18
_SHIFT = np.uint64(65 - SLOTS.bit_length())
# Words commoner than these, in bits, stand for themselves in a pattern. Others give their ending or class.
_COMMON, _COMMONEST = 11.7, 9.0
_PRIOR_PATTERNS = 20
_EPOCHS, _RATE, _DAMPING = 4, 0.25, 0.001
# Weights are kept as multiples of this, in a byte.
WEIGHT_STEP = 1 / 24
# No word counts as more than this familiar, in log odds.
_MOST_FAMILIAR, _RAREST = 2, 1e-6


def slots_of(template: int, *columns: NDArray[Any]) -> Slots:
    """Hash each row of the columns to a place in a table of weights. `template` keeps sorts of pattern apart."""
    mixed = columns[0] + np.uint64(template << 40)
    for column in columns[1:]:
        mixed = (mixed ^ mixed >> np.uint64(29)) * GOLDEN_RATIO + column
    return ((mixed ^ mixed >> np.uint64(29)) * GOLDEN_RATIO >> _SHIFT).astype(np.int32)


def word_slots(hashes: Hashes) -> Slots:
    return slots_of(0, hashes)


def patterns(side: Side) -> Slots:
    """The distinct words, pairs, endings and punctuation in which a version differs from the other."""
    own, pair, triple = side.own, side.new_pair, side.new_pair[1:] | side.new_pair[:-1]
    word, mark, new = own.words.tokens, own.marks.astype(np.uint64), side.new.astype(np.uint64)
    shape = own.number.astype(np.uint64) + own.capital.astype(np.uint64) * np.uint64(2)
    fine = np.where(own.rarity < _COMMON, word, np.where(own.plain, own.endings, shape))
    coarse = np.where(own.rarity < _COMMONEST, word, shape + (own.rarity < _COMMON) * np.uint64(4))
    # 0 for a word that the other has as often, and then for one used more, in another form, or not at all.
    novelty = np.stack([side.surplus > 0, side.new, side.new_stem]).sum(axis=0).astype(np.uint64)
    templates = (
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
    found = np.sort(np.concatenate(templates))
    return found[np.diff(found, prepend=-1) > 0]


def shared_patterns(side: Side) -> Slots:
    """The distinct words and word pairs that both versions have."""
    word, mark = side.own.words.tokens, side.own.marks.astype(np.uint64)
    pairs = slots_of(1, word[:-1], mark[1:], word[1:])[side.kept_pair]
    return np.unique(np.concatenate([word_slots(word)[side.kept], pairs]))


def strength(counts: NDArray[np.intp]) -> Numbers:
    """The value of each of a version's patterns, such that long texts do not score higher by length alone."""
    return np.power(counts + _PRIOR_PATTERNS, -0.5)


class Packed(NamedTuple):
    """Many arrays of slots end to end, to be scored in one pass."""

    slots: Slots
    edges: NDArray[np.intp]

    @classmethod
    def of(cls, parts: Sequence[Slots]) -> "Packed":
        return cls(np.concatenate([np.zeros(0, np.int32), *parts]), np.cumsum([0, *map(len, parts)]))


class Vocabulary(NamedTuple):
    """Some distinct words, and the share that each has of English at large."""

    slots: Slots
    frequencies: Values

    @classmethod
    def of(cls, *versions: Version) -> "Vocabulary":
        """Each version's distinct words, one version after the other."""
        distinct = [(each, np.unique(each.words.tokens, return_index=True)[1]) for each in versions]
        slots = word_slots(np.concatenate([each.words.tokens[at] for each, at in distinct]))
        rarity = np.hstack([each.usage.rarity[:, at] for each, at in distinct])
        return cls(slots, np.exp2(-rarity).mean(axis=0) + _RAREST)


class Lexicons(NamedTuple):
    """What is known of the words of each family of rewriting. Every array's first axis is the family."""

    wording: NDArray[np.int8]
    """A weight for each pattern: positive if originals have it, negative if the family's rewrites do."""
    vocabulary: NDArray[np.uint16]
    """How many of the family's texts had each word."""
    sizes: Numbers
    """The sum of `vocabulary`."""

    @classmethod
    def none(cls) -> "Lexicons":
        return cls(np.zeros((0, SLOTS), np.int8), np.zeros((0, SLOTS), np.uint16), np.zeros(0))

    @classmethod
    def join(cls, parts: Sequence["Lexicons"]) -> "Lexicons":
        return cls._make(map(np.concatenate, zip(*parts, strict=True)))

    def scores(self, sets: Packed) -> Numbers:
        """By set of patterns and family: the log odds that they are an original's and not a rewrite's."""
        return _sums(self.wording, *sets) * (strength(np.diff(sets.edges))[:, None] * WEIGHT_STEP)

    def familiarity(self, words: Packed, frequencies: Values) -> Numbers:
        """By vocabulary and family: how much commoner its words are in the family's texts than in English at large."""
        ratios = self.vocabulary.take(words.slots, axis=1) / (
            self.sizes[:, None].astype(np.float32) * frequencies
        )
        each = np.log((1 + ratios) / 2).clip(max=_MOST_FAMILIAR)
        return np.divide(np.add.reduceat(each, words.edges[:-1], axis=1, dtype=float), np.diff(words.edges)).T


def fit_lexicon(
    originals: Sequence[Slots], rewrites: Sequence[Slots], words: Sequence[Slots], random: np.random.Generator
) -> Lexicons:
    """The lexicon of one family. What was seen in one pair alone is forgotten, which halves a model's file."""
    slots, edges = Packed.of([*originals, *rewrites])
    order = np.concatenate([random.permutation(len(edges) - 1) for _ in range(_EPOCHS)])
    weights, squares = np.zeros(SLOTS, np.float32), np.full(SLOTS, _DAMPING, np.float32)
    values = np.repeat([1.0, -1.0], [len(originals), len(rewrites)]) * strength(np.diff(edges))
    _descend(slots, edges, values, order, weights, squares)
    weights[np.bincount(slots, minlength=SLOTS) < 2] = 0
    counts = np.bincount(Packed.of(words).slots, minlength=SLOTS).clip(max=65535)
    counts[counts <= 2] = 0
    wording = np.rint(weights / WEIGHT_STEP).clip(-127, 127).astype(np.int8)
    return Lexicons(wording[None], counts.astype(np.uint16)[None], np.array([max(counts.sum(), 1.0)]))


def _sums(tables: NDArray[np.int8], slots: Slots, edges: NDArray[np.intp]) -> NDArray[np.int64]:
    """By set of slots and table."""
    totals, filled = np.zeros((len(tables), len(edges) - 1), np.int64), np.flatnonzero(np.diff(edges))
    places, starts = slots.astype(np.intp), edges[filled]
    for row, table in zip(totals, tables, strict=True):
        row[filled] = np.add.reduceat(table.take(places), starts, dtype=np.int32)
    return np.ascontiguousarray(totals.T)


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
