"""How common a stem is in text at large, as a table of hashes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from retold.text.hashing import GOLDEN_RATIO
from retold.text.words import Words

SLOT_BITS = 20
FAMILIAR_RATE = 1e-4
"""A stem with a higher rate is a common word of the lexicon's language."""
PRIOR_WORDS = 600
"""The lexicon counts as this many words, when it is blended with a document's own counts."""

# Words that the lexicon lacks, as in other languages, are taken to be commoner the shorter they are.
_RATE_BY_LENGTH = np.array([0, 1e-3, 1e-3, 2e-4, 4e-5, 1e-5], dtype=np.float32)
# A stem in fewer documents would tell of those documents, not of the language.
_LEAST_DOCUMENTS = 20


@dataclass(frozen=True)
class Lexicon:
    """The slots of a hash table that hold a stem, and each such stem's share of running text."""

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

    def expected_rates(self, words: Words) -> NDArray[np.float32]:
        """As `rates_of`, with a guess from its length for each word that is not known."""
        return with_guesses(self.rates_of(words), words.lengths)

    def arrays(self) -> dict[str, Any]:
        """For a model's file."""
        return {"slots": self.slots, "rates": self.rates}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> "Lexicon":
        """For use inside `read_weights`, which reports the errors that this raises as damage."""
        lexicon = cls(arrays["slots"], arrays["rates"])
        if lexicon.slots.shape != lexicon.rates.shape or (lexicon.slots >> SLOT_BITS).any():
            raise ValueError("its lexicon is damaged")
        return lexicon


def with_guesses(rates: NDArray[np.float32], lengths: NDArray[np.int64]) -> NDArray[np.float32]:
    """The rates, with a guess from the word's length in place of each 0."""
    return np.add(rates, _RATE_BY_LENGTH.take(lengths, mode="clip") * (rates == 0))


def rarity(rates: NDArray[np.float32]) -> NDArray[np.float32]:
    """A weight for words with these rates: near 0 for the commonest and near 1 for the rarest."""
    return np.divide(np.log1p(0.02 / (rates + 1e-5)), 7)


def count_lexicon(documents: Iterable[Words]) -> Lexicon:
    """The mean rates of the documents' stems. Each document weighs the same, so that no long one sets the rates."""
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
