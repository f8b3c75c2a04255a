"""How alike each sentence of one text is to each of another, by meaning and by wording."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.learning.network import Matrix
from retold.meaning.encoding.encoder import Remembering
from retold.meaning.encoding.sentences import Sentences
from retold.meaning.encoding.transformer import unit_rows


class Similarity(NamedTuple):
    """Cosines, with a row for each sentence of the one text."""

    encoded: Matrix
    static: Matrix
    tokens: Matrix
    """Of the sets of tokens, each weighted by its rarity."""
    pairs: Matrix
    """Likewise, of the pairs of neighbouring tokens."""


def similarity(ours: Sentences, theirs: Sentences, encoder: Remembering | None) -> Similarity:
    """Without an encoder, the static vectors stand in for its own."""
    tokens = np.concatenate([ours.tokens, theirs.tokens]).astype(np.int64)
    rows = np.arange(len(ours) + len(theirs)).repeat(np.concatenate([ours.lengths, theirs.lengths]))
    rarity, inside = ours.static.rarity[tokens], rows[1:] == rows[:-1]
    pairs, pair_rarity = (tokens[:-1] << 32 | tokens[1:])[inside], (rarity[:-1] + rarity[1:])[inside]
    shape = len(ours), len(theirs)
    static = unit_rows(ours.sums()) @ unit_rows(theirs.sums()).T
    return Similarity(
        encoder.encode(ours.texts) @ encoder.encode(theirs.texts).T if encoder else static,
        static,
        _overlap(tokens, rarity, rows, shape),
        _overlap(pairs, pair_rarity, rows[1:][inside], shape),
    )


def _overlap(
    keys: NDArray[np.int64], weights: Matrix, rows: NDArray[np.int64], shape: tuple[int, int]
) -> Matrix:
    distinct, columns = np.unique(keys, return_inverse=True)
    bags = np.zeros((sum(shape), len(distinct)), np.float32)
    bags[rows, columns] = weights
    bags = unit_rows(bags)
    return bags[: shape[0]] @ bags[shape[0] :].T
