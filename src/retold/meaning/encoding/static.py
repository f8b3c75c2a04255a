"""Cheap vectors: each token is encoded alone, once, and a text is the sum of its tokens, weighted by their rarity.

The tokens' vectors are whitened, which takes out most of what tells languages apart. The whitening is the
symmetric one, which is unique, so every machine derives the same vectors and an index can move between them.
"""

import threading
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retold.learning.network import Matrix
from retold.meaning.encoding.transformer import WIDTH, Transformer

Tokens = NDArray[np.int32]

_STORED = 24_000  # the commonest tokens. The others are encoded when a text first has them
_SHRINKAGE = 0.05
_COMMON, _RARE = -6.0, -13.0  # log probabilities at which a token weighs nothing, and all that it can


def distil(transformer: Transformer, log_probabilities: Sequence[float], path: Path) -> None:
    """Write the file that `StaticVectors` reads. The tokenizer gives each token's probability, over all languages."""
    alone = transformer([[token] for token in range(_STORED)])
    mean = alone.mean(axis=0)
    spread, axes = np.linalg.eigh(np.cov((alone - mean).T))
    whitening = ((axes / np.sqrt(spread + _SHRINKAGE * spread.mean())) @ axes.T).astype(np.float32)
    rarity = np.clip((np.array(log_probabilities, np.float32) - _COMMON) / (_RARE - _COMMON), 0, 1)
    stored = ((alone - mean) @ whitening).astype(np.float16)
    np.savez(path, mean=mean, whitening=whitening, rarity=rarity, stored=stored)


class StaticVectors:
    def __init__(self, transformer: Transformer, path: Path) -> None:
        with np.load(path) as arrays:
            self._mean, self._whitening, stored = arrays["mean"], arrays["whitening"], arrays["stored"]
            self.rarity: Matrix = arrays["rarity"]
            """For each token, from 0 for the commonest to 1."""
        self._transformer, self._lock = transformer, threading.Lock()
        self._table = np.zeros((len(self.rarity), WIDTH), np.float32)  # pages take memory once written
        self._table[: len(stored)] = stored
        self._rows = np.full(len(self.rarity), -1, np.int32)
        self._rows[: len(stored)] = np.arange(len(stored))
        self._filled = len(stored)

    def learn(self, tokens: Tokens) -> None:
        """Encode those of the tokens that are new. Many at once are encoded faster."""
        with self._lock:
            if len(new := np.unique(tokens[self._rows[tokens] < 0])):
                rows = np.arange(self._filled, self._filled + len(new))
                self._table[rows] = (self._transformer(new[:, None].tolist()) - self._mean) @ self._whitening
                self._rows[new], self._filled = rows, self._filled + len(new)

    def sums(self, tokens: Tokens, bounds: NDArray[np.int64]) -> Matrix:
        """A vector for the tokens between each two neighbouring `bounds`."""
        self.learn(tokens)
        return _sums(self._table, self._rows[tokens], self.rarity[tokens], bounds)


@njit(cache=True, nogil=True, fastmath=True)
def _sums(table: Matrix, rows: Tokens, weights: Matrix, bounds: NDArray[np.int64]) -> Matrix:
    sums = np.zeros((len(bounds) - 1, table.shape[1]), np.float32)
    for part in range(len(sums)):
        total = sums[part]
        for place in range(bounds[part], bounds[part + 1]):
            vector, weight = table[rows[place]], weights[place]
            for column in range(len(total)):
                total[column] += weight * vector[column]
    return sums
