"""A document as matchers see it: where an index has its keys, and how ordinary each of its words is."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.alignment.lexicon import FAMILIAR_RATE, PRIOR_WORDS, Lexicon, rarity
from retold.alignment.reading import DIGIT, EDGE, STOP, Reading
from retold.search.leads import Leads, Rule, find_leads
from retold.search.library import Library
from retold.text.normalise import code_points
from retold.text.occurrences import occurrences
from retold.text.unspaced import is_unspaced

PHRASE, BROKEN_PHRASE, WORD = range(3)

_CHAPTER_WORDS = 3000
_REGIONS = Rule(cell=1024, toll=0.012, most_credit=3.0, longest=400, least=1.8)
_LARGE_LIBRARY = 1_000_000  # words


class Hits(NamedTuple):
    """Places in other texts that have one of the document's keys, by source and then by the document's word."""

    source: NDArray[np.int64]
    word: NDArray[np.int64]
    offset: NDArray[np.int64]
    """In the source, to within a block."""
    kind: NDArray[np.int64]
    rarity: NDArray[np.float64]
    """1 if no other place has the key, and less the more do."""


@dataclass(frozen=True)
class Query:
    library: Library
    lexicon: Lexicon
    reading: Reading
    left_out: NDArray[np.bool_]
    """For each word, whether it is ignored or common text, which matches nothing."""
    hits: Hits
    phrase_counts: NDArray[np.float32]
    """For each word, how often the library has the phrase that begins there or last began."""
    word_counts: NDArray[np.float32]
    min_words: int

    @cached_property
    def hashes(self) -> NDArray[np.uint64]:
        """Each word's, or 0 if it is left out."""
        return self.reading.words.hashes * ~self.left_out

    @cached_property
    def stems(self) -> NDArray[np.uint64]:
        """As `hashes`."""
        return self.reading.words.stems * ~self.left_out

    @cached_property
    def rarities(self) -> NDArray[np.float32]:
        return rarity(self.general_rates)

    @cached_property
    def measures(self) -> NDArray[np.float32]:
        """As rows: each word's rate in its own chapter, `rarities`, `phrase_counts`, `word_counts` and `prose`."""
        own_rates = local_rates(self.reading.words.stems, self.general_rates)
        return np.array(
            (own_rates, self.rarities, self.phrase_counts, self.word_counts, self.prose), np.float32
        )

    @cached_property
    def general_rates(self) -> NDArray[np.float32]:
        """How likely each word is in any text."""
        return self.lexicon.expected_rates(self.reading.words)

    @cached_property
    def familiar(self) -> float:
        return self.familiarity(self.reading)

    def familiarity(self, reading: Reading) -> float:
        """The share of a text's words that are common in English, up to that of any English prose."""
        common = self.lexicon.rates_of(reading.words) > FAMILIAR_RATE
        return min(0.45, np.count_nonzero(common) / max(1, len(common)))

    @cached_property
    def prose(self) -> NDArray[np.bool_]:
        """For each word, whether it is neither a number nor a lone letter, as tables and formulas are made of."""
        found = self.reading.words
        is_long = found.ends - found.starts > 1
        if found.spelled is not None:
            is_long |= is_unspaced(code_points(self.reading.text)[found.starts])
        return is_long & (self.reading.cues[:-1] & DIGIT == 0)

    @cached_property
    def breaks(self) -> NDArray[np.bool_]:
        """For the gap before each word, and that after the last, whether a sentence ends there."""
        return self.reading.cues & (STOP | EDGE) > 0

    @cached_property
    def regions(self) -> Leads:
        """Stretches that share rare keys with a stretch of a source, in any order."""
        return self.regions_of(self.hits)

    def regions_of(self, hits: Hits) -> Leads:
        """The `regions` that some of the hits form."""
        # In a larger library fewer words are rare, so a true passage's hits lie further apart, as do chance ones.
        sparseness = min(8.0, max(1.0, self.library.words / _LARGE_LIBRARY) ** 0.45)
        rule = _REGIONS._replace(
            cell=int(_REGIONS.cell * sparseness**0.4),
            toll=_REGIONS.toll / sparseness,
            least=_REGIONS.least / sparseness**0.1,
        )
        return find_leads(hits.source, hits.word, hits.offset, hits.offset, hits.rarity, rule)


def local_rates(stems: NDArray[np.uint64], general: NDArray[np.float32]) -> NDArray[np.float32]:
    """How likely each word is, given its `general` rate and the rest of its own chapter."""
    chapters = 1 + len(stems) // _CHAPTER_WORDS
    keys = stems + np.arange(len(stems), dtype=np.uint64) * chapters // max(1, len(stems))
    uses = occurrences(np.concatenate((keys, keys)), len(keys))[: len(keys), 1].astype(np.float32)
    rates: NDArray[np.float32] = (uses - 1 + PRIOR_WORDS * general) / (len(stems) / chapters + PRIOR_WORDS)
    return rates
