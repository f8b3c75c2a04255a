"""A word space by Random Indexing (Sahlgren 2006), and sentences as centroids in it.

Each word has a sparse random index vector, derived from its hash and so never stored. A word's context
vector is the sum of the index vectors of the words around it, over a corpus.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from retold.learning.weights import read_weights, write_weights
from retold.text.hashing import GOLDEN_RATIO, SPLITMIX
from retold.text.words import words

Hashes = NDArray[np.uint64]
Vectors = NDArray[np.float32]

FORMAT = 1
_KIND = "a word space"
_BLOCK = 2000  # words whose index vectors are in memory at once


@dataclass(frozen=True)
class WordSpace:
    vocabulary: Hashes
    """The corpus's commonest words, sorted by hash. Any other word stands for itself, by its index vector."""
    shares: NDArray[np.float64]
    """Of the corpus's running words."""
    vectors: NDArray[Any]
    """A context vector for each word. Those of a stored space stay 8-bit integers, to save memory."""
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
        known = np.flatnonzero(rows >= 0)
        known_rows, known_weights = rows[known], scaled[known].astype(np.float32)
        for total, (first, stop) in zip(sums, pairwise(known.searchsorted(starts).tolist()), strict=True):
            np.einsum("w,wd->d", known_weights[first:stop], self.vectors[known_rows[first:stop]], out=total)
        self._add_index_vectors(hashes, starts, scaled * (rows < 0), sums)
        return unit(sums)

    def index_centroids(self, hashes: Hashes, starts: NDArray[np.int64], weights: Vectors) -> Vectors:
        """The same from index vectors alone, so that a word resembles only itself."""
        sums = np.zeros((len(starts) - 1, self.vectors.shape[1]), dtype=np.float32)
        self._add_index_vectors(hashes, starts, weights, sums)
        return unit(sums)

    def _add_index_vectors(
        self, hashes: Hashes, starts: NDArray[np.int64], weights: Vectors, sums: Vectors
    ) -> None:
        chosen = starts[0] + np.flatnonzero(weights[starts[0] : starts[-1]])
        sentences = starts.searchsorted(chosen, "right") - 1
        _add_indexes(sums, sentences, hashes[chosen], weights[chosen], self.non_zeros)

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
        rows = _rows(known, hashes)
        here = np.flatnonzero(rows >= 0)
        there = here[:, None] + np.delete(np.arange(-window, window + 1), window)
        word, side = np.nonzero((there >= 0) & (there < len(hashes)))
        ones = np.ones(len(word), np.float32)
        _add_indexes(vectors, rows[here[word]], hashes[there[word, side]], ones, non_zeros)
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


def _add_indexes(
    out: Vectors, rows: NDArray[np.intp], hashes: Hashes, weights: Vectors, non_zeros: int
) -> None:
    """Add each word's weighted index vector to its row of `out`. Half of its non-zeros are 1, and half -1."""
    dimensions = out.shape[1]
    salts = GOLDEN_RATIO * np.arange(1, non_zeros + 1, dtype=np.uint64)[:, None]
    signs = np.resize(np.array([-1, 1], np.float32), (non_zeros, 1))
    for start in range(0, len(rows), _BLOCK):
        block = slice(start, start + _BLOCK)
        salted = hashes[block] + salts
        random = ((salted ^ (salted >> 31)) * SPLITMIX) >> 32
        places = ((random * dimensions) >> 32).view(np.int64) + rows[block] * dimensions
        np.add.at(out.reshape(-1), places.ravel(), (signs * weights[block]).astype(out.dtype).ravel())
