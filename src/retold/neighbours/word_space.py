"""A word space by Random Indexing (Sahlgren 2006), and sentences as centroids in it.

Each word has a sparse random index vector, derived from its hash and so never stored. A word's context
vector is the sum of the index vectors of the words around it, over a corpus.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retold.learning.weights import read_weights, write_weights
from retold.text.hashing import GOLDEN_RATIO, SPLITMIX
from retold.text.words import words

Hashes = NDArray[np.uint64]
Vectors = NDArray[np.float32]

FORMAT = 1
_KIND = "a word space"


@dataclass(frozen=True)
class WordSpace:
    vocabulary: Hashes
    """The corpus's commonest words, sorted by hash. Any other word stands for itself, by its index vector."""
    shares: NDArray[np.float64]
    """Of the corpus's running words."""
    vectors: NDArray[Any]
    """A context vector for each word. Those of a stored space stay 8-bit integers, which are quicker to sum."""
    scales: Vectors
    """Bring each vector to length 1, so that a frequent word weighs no more in a centroid than a rare one."""
    non_zeros: int

    def shares_of(self, hashes: Hashes) -> NDArray[np.float64]:
        """A word outside the vocabulary counts as often as the rarest inside it."""
        return np.append(self.shares, self.shares.min())[_rows(self.vocabulary, hashes)]

    def centroids(self, hashes: Hashes, starts: NDArray[np.int64], weights: Vectors | float = 1) -> Vectors:
        """A unit vector for the words from each of `starts` to the next."""
        rows = _rows(self.vocabulary, hashes)
        scaled = np.append(self.scales, np.float32(self.non_zeros**-0.5))[rows] * weights
        sums = np.zeros((len(starts) - 1, self.vectors.shape[1]), dtype=np.float32)
        _add_words(self.vectors, rows, hashes, scaled, starts, self.non_zeros, sums)
        return unit(sums)

    def index_centroids(self, hashes: Hashes, starts: NDArray[np.int64], weights: Vectors) -> Vectors:
        """The same from index vectors alone, so that a word resembles only itself."""
        sums = np.zeros((len(starts) - 1, self.vectors.shape[1]), dtype=np.float32)
        _add_words(self.vectors, np.full(len(hashes), -1), hashes, weights, starts, self.non_zeros, sums)
        return unit(sums)

    def save(self, path: Path) -> None:
        """Each vector is stored in 8-bit steps of its largest entry."""
        peaks = np.abs(self.vectors).max(axis=1, keepdims=True, initial=1e-9)
        steps = np.rint(self.vectors * (127 / peaks)).astype(np.int8)
        arrays = {"vocabulary": self.vocabulary, "shares": self.shares, "steps": steps}
        write_weights(path, _KIND, FORMAT, {"non_zeros": self.non_zeros}, arrays)

    @classmethod
    def load(cls, path: Path) -> "WordSpace":
        with read_weights(path, _KIND, FORMAT) as (header, arrays):
            steps = arrays["steps"]
            return cls(arrays["vocabulary"], arrays["shares"], steps, _scales(steps), header["non_zeros"])


def train(
    texts: Callable[[], Iterable[str]], dimensions: int, non_zeros: int, window: int, vocabulary: int
) -> WordSpace:
    """Reads the texts twice, one at a time. `window` is the number of words on each side."""
    counts: Counter[int] = Counter()
    for text in texts():
        found = np.unique_counts(words(text).hashes)
        counts.update(dict(zip(found.values.tolist(), found.counts.tolist(), strict=True)))
    commonest = dict(sorted(counts.most_common(vocabulary)))
    known = np.fromiter(commonest, dtype=np.uint64)
    vectors = np.zeros((len(known), dimensions), dtype=np.float32)
    for text in texts():
        hashes = words(text).hashes
        _add_contexts(_rows(known, hashes), hashes, window, non_zeros, vectors)
    shares = np.fromiter(commonest.values(), float) / counts.total()
    return WordSpace(known, shares, unit(vectors), np.ones(len(known), np.float32), non_zeros)


def unit(vectors: Vectors) -> Vectors:
    """Scales each row to length 1, in place. A row of zeros stays, and so is like no other."""
    vectors *= _scales(vectors)[:, None]
    return vectors


def _scales(vectors: NDArray[Any]) -> Vectors:
    return np.reciprocal(np.sqrt(np.einsum("ij,ij->i", vectors, vectors, dtype=np.float32)).clip(min=1e-9))


def _rows(vocabulary: Hashes, hashes: Hashes) -> NDArray[np.intp]:
    """Each word's place in the vocabulary, or -1."""
    rows = vocabulary.searchsorted(hashes)
    return np.where(
        (rows < len(vocabulary)) & (np.append(vocabulary, np.uint64(0))[rows] == hashes), rows, -1
    )


@njit(cache=True, nogil=True, inline="always")
def _index_entry(word: np.uint64, entry: int, dimensions: int) -> tuple[np.int64, int]:
    """The place and value of one of the non-zeros in a word's index vector. Half are 1 and half -1."""
    word += GOLDEN_RATIO * np.uint64(entry + 1)
    random = ((word ^ (word >> np.uint64(31))) * SPLITMIX) >> np.uint64(32)
    return np.int64((random * np.uint64(dimensions)) >> np.uint64(32)), 2 * (entry % 2) - 1


@njit(cache=True, nogil=True)
def _add_contexts(rows: NDArray[np.intp], hashes: Hashes, window: int, non_zeros: int, out: Vectors) -> None:
    for here, row in enumerate(rows):
        for there in range(max(0, here - window), min(len(rows), here + window + 1)):
            for entry in range(non_zeros if row >= 0 and there != here else 0):
                place, sign = _index_entry(hashes[there], entry, out.shape[1])
                out[row, place] += sign


@njit(cache=True, nogil=True)
def _add_words(
    vectors: NDArray[Any],
    rows: NDArray[np.intp],
    hashes: Hashes,
    weights: Vectors,
    starts: NDArray[np.int64],
    non_zeros: int,
    out: Vectors,
) -> None:
    """Add each word's context vector to its sentence's row of `out`, or its index vector if it has none."""
    for sentence, total in enumerate(out):
        for word in range(starts[sentence], starts[sentence + 1]):
            if rows[word] >= 0:
                vector, weight = vectors[rows[word]], weights[word]
                for dimension in range(len(total)):
                    total[dimension] += weight * np.float32(vector[dimension])
            else:
                for entry in range(non_zeros):
                    place, sign = _index_entry(hashes[word], entry, len(total))
                    total[place] += sign * weights[word]
