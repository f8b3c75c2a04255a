"""The encoder's network: from the tokens of sentences to a vector for each."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ctranslate2
import numpy as np

from retold.learning.network import Matrix
from retold.parallel import CORES

WIDTH = 384
_START, _END = 0, 2  # the tokens that the network expects around a sentence
_MOST_TOKENS = 126  # it was trained on no more
_BATCH_TOKENS = 512


class Transformer:
    def __init__(self, folder: Path) -> None:
        self._network = ctranslate2.Encoder(
            str(folder), compute_type="int8", inter_threads=CORES, intra_threads=1
        )

    def __call__(self, sentences: Sequence[Sequence[int]]) -> Matrix:
        """The mean of each sentence's last layer. A batch has sentences of one length, so none is padded."""
        framed = [[_START, *each[:_MOST_TOKENS], _END] for each in sentences]
        lengths = np.array([len(each) for each in framed], np.int64)
        batches = []
        for length in np.unique(lengths):
            rows = np.flatnonzero(lengths == length)
            batches += np.array_split(rows, -(-len(rows) * length // _BATCH_TOKENS))
        vectors = np.empty((len(framed), WIDTH), np.float32)

        def run(rows: np.ndarray) -> None:
            states = self._network.forward_batch([framed[row] for row in rows]).last_hidden_state
            vectors[rows] = np.asarray(states).mean(axis=1)

        with ThreadPoolExecutor(CORES) as pool:
            list(pool.map(run, batches))
        return vectors


def unit_rows(vectors: Matrix) -> Matrix:
    """Each row scaled to length 1, so that products are cosines. A row of zeros stays one."""
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + np.float32(1e-9))
