"""A word space by Random Indexing (Sahlgren 2006), and sentences as centroids in it.

Each word has a sparse random index vector, derived from its hash and so never stored. A word's context
vector is the sum of the index vectors of the words around it, over a corpus.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retold.formats.weights import read_weights, write_weights
from retold.text.words import words

Hashes = NDArray[np.uint64]
Vectors = NDArray[np.float32]

FORMAT = 1
_KIND = "a word space"
_STEP, _MIXER = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xBF58476D1CE4E5B9)


@dataclass(frozen=True)
class WordSpace:
    vocabulary: Hashes
    """The corpus's commonest words, sorted by hash. Any other word stands for itself, by its index vector."""
    shares: NDArray[np.float64]
    """Of the corpus's running words."""
    vectors: Vectors
    """Of length 1, so that a frequent word weighs no more in a centroid than a rare one."""
    non_zeros: int

    def shares_of(self, hashes: Hashes) -> NDArray[np.float64]:
        """A word outside the vocabulary counts as often as the rarest inside it."""
        return np.append(self.shares, self.shares.min())[_rows(self.vocabulary, hashes)]

    def centroids(self, hashes: Hashes, starts: NDArray[np.int64], weights: Vectors) -> Vectors:
        """A unit vector for the words from each of `starts` to the next."""
        sums = np.zeros((len(starts) - 1, self.vectors.shape[1]), dtype=np.float32)
        _add_words(
            self.vectors, _rows(self.vocabulary, hashes), hashes, starts, weights, self.non_zeros, sums
        )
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
            vectors = unit(arrays["steps"].astype(np.float32))
            return cls(arrays["vocabulary"], arrays["shares"], vectors, header["non_zeros"])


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
    return WordSpace(known, np.fromiter(commonest.values(), float) / counts.total(), unit(vectors), non_zeros)


def unit(vectors: Vectors) -> Vectors:
    """Scales each row to length 1, in place. A row of zeros stays, and so is like no other."""
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors)).clip(min=1e-9)[:, None]
    return vectors


def _rows(vocabulary: Hashes, hashes: Hashes) -> NDArray[np.intp]:
    """Each word's place in the vocabulary, or -1."""
    places = vocabulary.searchsorted(hashes)
    return np.where(vocabulary.take(places, mode="clip") == hashes, places, -1)


@njit(cache=True, nogil=True, inline="always")
def _add_index_vector(word: np.uint64, non_zeros: int, weight: float, vector: Vectors) -> None:
    """Half of its entries are 1 and half -1."""
    for entry in range(non_zeros):
        word += _STEP
        random = ((word ^ (word >> np.uint64(31))) * _MIXER) >> np.uint64(32)
        vector[(random * np.uint64(len(vector))) >> np.uint64(32)] += weight if entry % 2 else -weight


@njit(cache=True, nogil=True)
def _add_contexts(rows: NDArray[np.intp], hashes: Hashes, window: int, non_zeros: int, out: Vectors) -> None:
    for here, row in enumerate(rows):
        for there in range(max(0, here - window), min(len(rows), here + window + 1)):
            if row >= 0 and there != here:
                _add_index_vector(hashes[there], non_zeros, 1.0, out[row])


@njit(cache=True, nogil=True)
def _add_words(
    vectors: Vectors,
    rows: NDArray[np.intp],
    hashes: Hashes,
    starts: NDArray[np.int64],
    weights: Vectors,
    non_zeros: int,
    out: Vectors,
) -> None:
    for sentence, total in enumerate(out):
        for word in range(starts[sentence], starts[sentence + 1]):
            if rows[word] < 0:
                _add_index_vector(hashes[word], non_zeros, weights[word] / np.sqrt(non_zeros), total)
            else:
                vector, weight = vectors[rows[word]], weights[word]
                for dimension in range(len(total)):
                    total[dimension] += weight * vector[dimension]
