"""How common words and word pairs are in two kinds of English, so that no one era sets the norm."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.learning.ngrams import Hashes, Ngrams, Values

BOOKS, WEB = 0, 1
# Rare pairs are not kept, so an absent pair is taken to have this share of its expected count, up to a limit.
_ABSENT_SHARE, _ABSENT_LIMIT = 0.3, 3.0
_SMOOTHING = 0.3


class Usage(NamedTuple):
    """By kind of English, and by word or by pair of neighbours."""

    rarity: Values
    """In bits."""
    known: NDArray[np.bool_]
    affinity: Values
    """Pointwise mutual information: how well two neighbours go together, however rare each is."""
    attested: NDArray[np.bool_]


class Language(NamedTuple):
    books: Ngrams
    web: Ngrams

    def usage(self, hashes: Hashes) -> Usage:
        counts = np.array([each.word_counts(hashes) for each in self])
        seen = np.array([each.bigram_counts(hashes)[1:] for each in self])
        totals = np.array([[max(each.total, 1)] for each in self], np.float32)
        shares = np.maximum(counts, 0.5) / totals
        expected = shares[:, 1:] * shares[:, :-1] * totals
        assumed = np.maximum(seen, np.minimum(expected * _ABSENT_SHARE, _ABSENT_LIMIT))
        affinity = np.log2((assumed + _SMOOTHING) / (expected + _SMOOTHING))
        return Usage(-np.log2(shares), counts > 0, affinity, seen > 0)

    def arrays(self) -> dict[str, Any]:
        return self.books.arrays("books") | self.web.arrays("web")

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> "Language":
        return cls(*(Ngrams.from_arrays(arrays, name) for name in cls._fields))
