"""A word and bigram model that is small enough to ship: hashed keys and one-byte counts.

Everything here takes `Words.hashes`, or any other sequence of well-mixed 64-bit tokens.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from retold.text.hashing import GOLDEN_RATIO

Hashes = NDArray[np.uint64]
Values = NDArray[np.float32]

_HALF = np.uint64(32)
_LEVELS_PER_DOUBLING = 4
_COUNTS = np.append(0, np.exp2(np.arange(255) / _LEVELS_PER_DOUBLING)).astype(np.float32)
_DISCOUNT = 0.75
_UNSEEN_COUNT = 0.5
_BATCH_WORDS = 8_000_000


@dataclass(frozen=True)
class Table:
    """Counts, to within 9%, under the leading `bits` bits of their keys' hashes."""

    bits: int
    keys: NDArray[np.uint64]
    levels: NDArray[np.uint8]
    """By key and column. 0 is a count of 0."""

    @classmethod
    def of(cls, keys: Hashes, counts: NDArray[Any], spare_bits: int) -> "Table":
        """A table of these counts. An absent key is taken for a present one once in `2 ** spare_bits` times."""
        bits = len(keys).bit_length() + spare_bits
        order = np.argsort(-counts[:, 0], kind="stable")  # of two keys that collide, the commoner stays
        short, kept = np.unique(_shorten(keys[order], bits), return_index=True)
        levels = 1 + np.rint(_LEVELS_PER_DOUBLING * np.log2(np.maximum(counts[order[kept]], 1)))
        return cls(bits, short, levels.clip(max=255).astype(np.uint8))

    def counts(self, keys: Hashes) -> Values:
        """By key and column, with 0 for absent keys."""
        counts = np.zeros((len(keys), self.levels.shape[1]), np.float32)
        if len(self.keys):
            short = _shorten(keys, self.bits)
            order = short.argsort()  # sorted look-ups stay in the processor's cache
            places = self.keys.searchsorted(short[order]).clip(max=len(self.keys) - 1)
            found = self.keys[places] == short[order]
            counts[order[found]] = _COUNTS[self.levels[places[found]]]
        return counts

    def arrays(self, name: str) -> dict[str, Any]:
        """The table for a model's file. Keys are stored as differences, byte by byte, which compresses well."""
        gaps = np.diff(self.keys, prepend=np.uint64(0)).astype("<u8")
        planes = np.ascontiguousarray(gaps.view(np.uint8).reshape(-1, 8).T[: (self.bits + 7) // 8])
        return {f"{name}_bits": self.bits, f"{name}_gaps": planes, f"{name}_levels": self.levels}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any], name: str, columns: int) -> "Table":
        bits, planes, levels = int(arrays[f"{name}_bits"]), arrays[f"{name}_gaps"], arrays[f"{name}_levels"]
        shaped = planes.ndim == 2 and levels.shape == (planes.shape[1], columns)
        if not (shaped and 0 < bits <= 64 and planes.dtype == levels.dtype == np.uint8):
            raise ValueError("its n-grams are damaged")
        gaps = np.zeros((len(levels), 8), np.uint8)
        gaps[:, : len(planes)] = planes.T
        return cls(bits, gaps.view("<u8")[:, 0].cumsum(dtype=np.uint64), levels)


@dataclass(frozen=True)
class Ngrams:
    """A bigram language model over hashed words."""

    words: Table
    """Each word's count, and the part of it that its kept bigrams leave over."""
    bigrams: Table
    total: int
    """How many words were counted."""

    def word_counts(self, hashes: Hashes) -> Values:
        """How often each word was seen: 0 for one that is unknown."""
        return self.words.counts(short_hashes(hashes))[:, 0]

    def bigram_counts(self, hashes: Hashes) -> Values:
        """How often each word was seen after the one before it: 0 if that is unknown, and for the first."""
        counts = np.zeros(len(hashes), np.float32)
        counts[1:] = self.bigrams.counts(bigram_hashes(short_hashes(hashes)))[:, 0]
        return counts

    def frequencies(self, hashes: Hashes) -> Values:
        """Each word's share of running text. Never 0."""
        return self._shares(self.word_counts(hashes))

    def surprisal(self, hashes: Hashes) -> Values:
        """In bits, for each word after the one before it.

        Absolute discounting: Ney, Essen and Kneser (1994), "On Structuring Probabilistic Dependences in
        Stochastic Language Modelling".
        """
        counts, left_over = self.words.counts(short_hashes(hashes)).T
        chances = self._shares(counts)
        seen = np.maximum(self.bigram_counts(hashes)[1:] - _DISCOUNT, 0)
        mixed = (seen + left_over[:-1] * chances[1:]) / np.maximum(counts[:-1], 1)
        chances[1:] = np.where(counts[:-1] > 0, np.minimum(mixed, 1), chances[1:])
        return -np.log2(chances)

    def arrays(self, name: str = "ngrams") -> dict[str, Any]:
        """For `write_weights`. Every key starts with `name`."""
        tables = self.words.arrays(f"{name}_words") | self.bigrams.arrays(f"{name}_bigrams")
        return tables | {f"{name}_total": self.total}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any], name: str = "ngrams") -> "Ngrams":
        """For use inside `read_weights`, which reports the errors that this raises as damage."""
        words = Table.from_arrays(arrays, f"{name}_words", 2)
        return cls(words, Table.from_arrays(arrays, f"{name}_bigrams", 1), int(arrays[f"{name}_total"]))

    def _shares(self, counts: Values) -> Values:
        return np.divide(np.maximum(counts, _UNSEEN_COUNT), max(self.total, 1), dtype=np.float32)


def count_ngrams(
    texts: Iterable[Hashes], most_words: int = 100_000, most_bigrams: int = 500_000, least: int = 2
) -> Ngrams:
    """Count words and bigrams, and keep the commonest of those seen `least` times or more.

    A word takes 4 bytes on disk, a bigram 2.
    No bigram spans two texts. Long texts count much faster than many single sentences.
    """
    words, bigrams = _Tally(), _Tally()
    for hashes in texts:
        halves = short_hashes(hashes)
        words.add(halves)
        bigrams.add(bigram_hashes(halves))
    word_keys, word_counts = words.commonest(most_words, least)
    keys, counts = bigrams.commonest(most_bigrams, least)
    known = np.isin(keys >> _HALF, word_keys)
    keys, counts = keys[known], counts[known]
    taken = np.bincount(word_keys.searchsorted(keys >> _HALF), counts - _DISCOUNT, len(word_keys))
    return Ngrams(
        Table.of(word_keys, np.column_stack([word_counts, word_counts - taken]), spare_bits=12),
        Table.of(keys, counts[:, None], spare_bits=7),
        words.total,
    )


class _Tally:
    """Exact counts of keys, in memory that grows with the distinct keys only."""

    def __init__(self) -> None:
        self.total = self._counted = 0
        self._keys, self._counts = np.zeros(0, np.uint64), np.zeros(0, np.int64)
        self._waiting: list[Hashes] = []

    def add(self, keys: Hashes) -> None:
        self._waiting.append(keys)
        self.total += len(keys)
        if self.total - self._counted > _BATCH_WORDS:
            self._count_waiting()

    def commonest(self, most: int, least: int) -> tuple[Hashes, NDArray[np.int64]]:
        """Up to `most` keys, in order, and their counts. Keys with the same count stay or go together."""
        self._count_waiting()
        if len(self._counts) > most:
            least = max(least, np.partition(self._counts, -most - 1)[-most - 1] + 1)
        kept = self._counts >= least
        return self._keys[kept], self._counts[kept]

    def _count_waiting(self) -> None:
        keys, counts = np.unique(np.concatenate([self._keys[:0], *self._waiting]), return_counts=True)
        places = self._keys.searchsorted(keys)
        old = places < len(self._keys)
        old[old] = self._keys[places[old]] == keys[old]
        self._counts[places[old]] += counts[old]
        self._keys = np.insert(self._keys, places[~old], keys[~old])
        self._counts = np.insert(self._counts, places[~old], counts[~old])
        self._waiting, self._counted = [], self.total


def short_hashes(hashes: Hashes) -> Hashes:
    """Hashes of 32 bits, so that two fit in the key of a bigram."""
    return _shorten(hashes, 32)


def bigram_hashes(halves: Hashes) -> Hashes:
    """A key for each two `short_hashes` in a row."""
    return halves[:-1] << _HALF | halves[1:]


def _shorten(keys: Hashes, bits: int) -> Hashes:
    return ((keys ^ keys >> _HALF) * GOLDEN_RATIO) >> np.uint64(64 - bits)
