"""A word space by Random Indexing (Sahlgren 2006), and sentences as centroids in it.

Each word has a sparse random index vector, derived from its hash and so never stored. A word's context
vector is the sum of the index vectors of the words around it, over a corpus.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retold.learning.weights import read_weights, write_weights
from retold.text.words import words

Hashes = NDArray[np.uint64]
Vectors = NDArray[np.float32]

FORMAT = 1
_KIND = "a word space"
_SKETCH, _SKETCH_WORDS, _BATCH_WORDS = 32, 1000, 2000
_BUCKETS, _BUCKET_SHIFT = 1 << 15, np.uint64(64 - 15)
_STEP, _MIXER = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xBF58476D1CE4E5B9)


class Summands(NamedTuple):
    """Sentences as kernels sum them. Sentence i has the words from `starts[i]` to `starts[i + 1]`."""

    hashes: Hashes
    starts: NDArray[np.int64]
    rows: NDArray[np.intp]
    """Each word's place in the vocabulary, or -1."""
    weights: Vectors
    non_zeros: int


@dataclass(frozen=True)
class WordSpace:
    vocabulary: Hashes
    """The corpus's commonest words, sorted by hash. Any other word stands for itself, by its index vector."""
    shares: NDArray[np.float64]
    """Of the corpus's running words."""
    vectors: NDArray[Any]
    """Of any type of number. Summing waits on memory, so those of a stored space stay bytes."""
    scales: Vectors
    """Bring each vector to length 1, so that a frequent word weighs no more in a centroid than a rare one."""
    non_zeros: int

    def shares_of(self, hashes: Hashes) -> NDArray[np.float64]:
        """A word outside the vocabulary counts as often as the rarest inside it."""
        return np.append(self.shares, self.shares.min())[_rows(self.vocabulary, hashes)]

    def summands(self, hashes: Hashes, starts: NDArray[np.int64], weights: Vectors | float = 1) -> Summands:
        rows = _rows(self.vocabulary, hashes)
        scales = np.append(self.scales, np.float32(self.non_zeros**-0.5))[rows]
        return Summands(hashes, starts, rows, np.multiply(scales, weights), self.non_zeros)

    def centroids(self, hashes: Hashes, starts: NDArray[np.int64], weights: Vectors | float = 1) -> Vectors:
        """A unit vector for the words from each of `starts` to the next."""
        sums = np.zeros((len(starts) - 1, self.vectors.shape[1]), dtype=np.float32)
        _add_sentences(self.vectors, self.summands(hashes, starts, weights), sums)
        return unit(sums)

    @cached_property
    def sketch(self) -> tuple[Vectors, Vectors]:
        """Orthonormal columns near which running text lies, by subspace iteration, and each vector along them."""
        common = np.argsort(-self.shares, kind="stable")[:_SKETCH_WORDS]
        text = self.vectors[common] * (self.scales * np.sqrt(self.shares, dtype=np.float32))[common, None]
        basis = np.ascontiguousarray(np.linalg.qr(text.T @ (text @ np.linalg.qr(text[:_SKETCH].T)[0]))[0])
        batches = range(0, len(self.vectors), _BATCH_WORDS)
        return basis, np.vstack([self.vectors[first : first + _BATCH_WORDS] @ basis for first in batches])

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
    rows = np.full(len(hashes), -1, np.intp)
    sizes = np.bincount((vocabulary >> _BUCKET_SHIFT).view(np.int64), minlength=_BUCKETS)
    _look_up(vocabulary, sizes.cumsum() - sizes, hashes, rows)
    return rows


@njit(cache=True, nogil=True)
def _look_up(vocabulary: Hashes, firsts: NDArray[np.intp], hashes: Hashes, rows: NDArray[np.intp]) -> None:
    """`firsts` gives where the hashes with each value of the leading bits begin."""
    for word in range(len(hashes)):
        row = firsts[hashes[word] >> _BUCKET_SHIFT]
        while row < len(vocabulary) and vocabulary[row] < hashes[word]:
            row += 1
        if row < len(vocabulary) and vocabulary[row] == hashes[word]:
            rows[word] = row


@njit(cache=True, nogil=True, inline="always")
def index_entry(word: np.uint64, entry: int, dimensions: int) -> tuple[np.int64, int]:
    """The place and value of one of the non-zeros in a word's index vector. Half are 1 and half -1."""
    word += _STEP * np.uint64(entry + 1)
    random = ((word ^ (word >> np.uint64(31))) * _MIXER) >> np.uint64(32)
    return np.int64((random * np.uint64(dimensions)) >> np.uint64(32)), 2 * (entry % 2) - 1


@njit(cache=True, nogil=True)
def _add_contexts(rows: NDArray[np.intp], hashes: Hashes, window: int, non_zeros: int, out: Vectors) -> None:
    for here, row in enumerate(rows):
        for there in range(max(0, here - window), min(len(rows), here + window + 1)):
            for entry in range(non_zeros if row >= 0 and there != here else 0):
                place, sign = index_entry(hashes[there], entry, out.shape[1])
                out[row, place] += sign


@njit(cache=True, nogil=True, fastmath={"contract"})
def add_sentence(vectors: Vectors, words: Summands, sentence: int, total: Vectors) -> None:
    start, stop, real = words.starts[sentence], words.starts[sentence + 1], np.float32
    for word in range(start, stop):
        for entry in range(words.non_zeros if words.rows[word] < 0 else 0):
            place, sign = index_entry(words.hashes[word], entry, len(total))
            total[place] += sign * words.weights[word]

    def term(word: int) -> tuple[NDArray[Any], np.float32]:
        known = word < stop and words.rows[word] >= 0
        return (vectors[words.rows[word]], words.weights[word]) if known else (vectors[0], real(0))

    for word in range(start, stop, 4):  # four streams from memory at once, and a quarter of the stores
        (a, p), (b, q), (c, r), (d, s) = term(word), term(word + 1), term(word + 2), term(word + 3)
        for at in range(len(total)):
            total[at] += p * real(a[at]) + q * real(b[at]) + r * real(c[at]) + s * real(d[at])


@njit(cache=True, nogil=True)
def _add_sentences(vectors: Vectors, words: Summands, out: Vectors) -> None:
    for sentence in range(len(out)):
        add_sentence(vectors, words, sentence, out[sentence])
