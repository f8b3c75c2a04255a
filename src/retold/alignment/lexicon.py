"""How common a stem is in text at large, as a table of hashes."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from retold.text.hashing import GOLDEN_RATIO
from retold.text.words import Words

SLOT_BITS = 20
# A stem in fewer documents would tell of those documents, not of the language.
_LEAST_DOCUMENTS = 20


@dataclass(frozen=True)
class Lexicon:
    slots: NDArray[np.uint32]
    rates: NDArray[np.float32]

    @cached_property
    def _table(self) -> NDArray[np.float32]:
        table = np.zeros(1 << SLOT_BITS, dtype=np.float32)
        table[self.slots] = self.rates
        return table

    def __reduce__(self) -> tuple[type, tuple[NDArray[np.uint32], NDArray[np.float32]]]:
        """Workers are sent the entries, not the table, which is a hundred times as large."""
        return Lexicon, (self.slots, self.rates)

    def rates_of(self, words: Words) -> NDArray[np.float32]:
        """For each word, the share of running text that has its stem, or 0 if that is not known."""
        return self._table.take(_slots(words))


def count_lexicon(documents: Iterable[Words]) -> Lexicon:
    """Each document weighs the same, so that no long one sets the rates."""
    shares, spread, total = np.zeros(1 << SLOT_BITS), np.zeros(1 << SLOT_BITS, dtype=np.int32), 0
    for document in documents:
        slots, counts = np.unique(_slots(document), return_counts=True)
        shares[slots] += counts / max(1, len(document))
        spread[slots] += 1
        total += 1
    common = np.flatnonzero(spread >= _LEAST_DOCUMENTS)
    return Lexicon(common.astype(np.uint32), (shares[common] / max(1, total)).astype(np.float32))


def _slots(words: Words) -> NDArray[np.int64]:
    return ((words.stems * GOLDEN_RATIO) >> np.uint64(64 - SLOT_BITS)).view(np.int64)
