"""Each sentence's exact nearest neighbour by the cosine of centroids, with most pairs never compared.

Centroids lie close to a few directions. A sentence's sketch is its part along those, which is cheap to sum.
Whatever its other part is, its cosine with a unit vector is at most √(c² + r²), by the Cauchy-Schwarz
inequality: c is that vector's product with the sketch scaled to length 1, and r is the length of that vector's
own other part. Only a pair whose bound beats the best match so far is compared in full.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retold.neighbours.word_space import Summands, Vectors, WordSpace, add_sentence, index_entry, unit

_BLOCK = 4096
_ROUNDING = 1e-5


def highest_cosines(ours: Vectors, theirs: Summands, space: WordSpace) -> Vectors:
    """For each of our unit vectors, the highest cosine with the centroid of any of their sentences."""
    basis, sketched = space.sketch
    along = ours @ basis
    rest = np.einsum("ij,ij->i", ours, ours) - np.einsum("ij,ij->i", along, along) + _ROUNDING
    best = np.full(len(ours), -np.inf, np.float32)
    for first in range(0, len(theirs.starts) - 1, _BLOCK):
        block = theirs._replace(starts=theirs.starts[first : first + _BLOCK + 1])
        sketches = np.zeros((len(block.starts) - 1, basis.shape[1]), np.float32)
        _add_sketches(sketched, basis, block, sketches)
        products = unit(sketches) @ along.T
        # The likeliest matches go first, so that the others have most to beat.
        order = np.argsort(-np.bincount(products.argmax(axis=0), minlength=len(products)), kind="stable")
        _compare(ours, products, rest, order, space.vectors, block, np.empty_like(ours[0]), best)
    return best


@njit(cache=True, nogil=True)
def _add_sketches(sketched: Vectors, basis: Vectors, words: Summands, out: Vectors) -> None:
    for sentence, total in enumerate(out):
        for word in range(words.starts[sentence], words.starts[sentence + 1]):
            row, weight = words.rows[word], words.weights[word]
            for entry in range(1 if row >= 0 else words.non_zeros):
                place, sign = (row, 1) if row >= 0 else index_entry(words.hashes[word], entry, len(basis))
                vector, share = (sketched if row >= 0 else basis)[place], np.float32(sign * weight)
                for dimension in range(len(total)):
                    total[dimension] += share * vector[dimension]


@njit(cache=True, nogil=True, fastmath={"reassoc", "contract"})
def _compare(
    ours: Vectors,
    products: Vectors,
    rest: Vectors,
    order: NDArray[np.intp],
    vectors: Vectors,
    words: Summands,
    centroid: Vectors,
    best: Vectors,
) -> None:
    for sentence in order:
        length = -1.0
        for row in range(len(ours)):
            if best[row] > 0 and max(products[sentence, row], 0) ** 2 + rest[row] <= best[row] ** 2:
                continue
            if length < 0:
                centroid.fill(0)
                add_sentence(vectors, words, sentence, centroid)
                length = max(np.sqrt(_product(centroid, centroid)), 1e-9)
            best[row] = max(best[row], _product(ours[row], centroid) / length)


@njit(cache=True, nogil=True, fastmath=True)
def _product(one: Vectors, other: Vectors) -> np.float32:
    total = np.float32(0)
    for dimension in range(len(one)):
        total += one[dimension] * other[dimension]
    return total
