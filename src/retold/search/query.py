"""A document looked up in an index: where its keys occur, and how ordinary each of its words is."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.alignment.lexicon import FAMILIAR_RATE, PRIOR_WORDS, Lexicon
from retold.alignment.reading import DIGIT, EDGE, STOP, Reading
from retold.search import fingerprints
from retold.search.fingerprints import BLOCK, MOST_REPEATS
from retold.search.leads import Leads, Rule, find_leads
from retold.search.library import Library
from retold.search.store import MOST_PLACES
from retold.text.normalise import code_points
from retold.text.unspaced import is_unspaced

PHRASE, BROKEN_PHRASE, WORD = range(3)

_RAREST_WORD = 150  # a word with more postings than this leads nowhere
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
    phrase_counts: NDArray[np.int64]
    """For each word, how often the library has the phrase that begins there or last began."""
    word_counts: NDArray[np.int64]
    min_words: int

    @cached_property
    def general_rates(self) -> NDArray[np.float32]:
        """How likely each word is in any text."""
        return self.lexicon.expected_rates(self.reading.words)

    @cached_property
    def own_rates(self) -> NDArray[np.float32]:
        return local_rates(self.reading.words.stems, self.general_rates)

    @cached_property
    def familiar(self) -> float:
        return self.familiarity(self.reading)

    def familiarity(self, reading: Reading) -> float:
        """The share of a text's words that are common in English, up to that of any English prose."""
        return min(0.45, float((self.lexicon.rates_of(reading.words) > FAMILIAR_RATE).mean()))

    @cached_property
    def prose(self) -> NDArray[np.bool_]:
        """For each word, whether it is neither a number nor a lone letter, as tables and formulas are made of."""
        found = self.reading.words
        is_long = (found.ends - found.starts > 1) | is_unspaced(code_points(self.reading.text)[found.starts])
        return is_long & (self.reading.cues[:-1] & DIGIT == 0)

    @cached_property
    def breaks(self) -> NDArray[np.bool_]:
        """For the gap before each word, and that after the last, whether a sentence ends there."""
        return self.reading.cues & (STOP | EDGE) > 0

    @cached_property
    def regions(self) -> Leads:
        """Stretches that share rare keys with a stretch of a source, in any order."""
        # In a larger library fewer words are rare, so a true passage's hits lie further apart, as do chance ones.
        hits, sparseness = self.hits, min(8.0, max(1.0, self.library.words / _LARGE_LIBRARY) ** 0.45)
        rule = _REGIONS._replace(
            cell=int(_REGIONS.cell * sparseness**0.4),
            toll=_REGIONS.toll / sparseness,
            least=_REGIONS.least / sparseness**0.1,
        )
        return find_leads(hits.source, hits.word, hits.offset, hits.offset, hits.rarity, rule)


def local_rates(stems: NDArray[np.uint64], general: NDArray[np.float32]) -> NDArray[np.float32]:
    """How likely each word is, given its `general` rate and the rest of its own chapter."""
    chapters = 1 + len(stems) // _CHAPTER_WORDS
    chapter = (np.arange(len(stems)) * chapters // max(1, len(stems))).astype(np.uint64)
    _, inverse, counts = np.unique(stems + chapter, return_inverse=True, return_counts=True)
    return ((counts[inverse] - 1 + PRIOR_WORDS * general) / (len(stems) / chapters + PRIOR_WORDS)).astype(
        np.float32
    )


def look_up(
    reading: Reading,
    library: Library,
    lexicon: Lexicon,
    itself: Collection[int],
    left_out: NDArray[np.bool_],
    min_words: int,
) -> Query:
    """The sources numbered in `itself`, such as the document and its drafts, give no hits and are not counted."""
    found, parts, own = reading.words, [], np.fromiter(itself, np.intp)
    counts = np.full((3, len(found)), -1)
    every = fingerprints.phrases(found), fingerprints.broken_phrases(found), fingerprints.content_words(found)
    for kind, prints in enumerate(every):
        ranges = library.index.ranges(prints.keys)
        totals = np.diff(ranges, axis=1).sum(axis=(0, 1))
        wanted = ~left_out[prints.words] & (totals > 0)
        if kind == WORD:
            wanted &= (totals <= _RAREST_WORD) & (prints.repeats() < MOST_REPEATS)
        keys = np.flatnonzero(wanted)
        key, source, place = library.index.postings(ranges[..., keys])
        is_own = np.isin(source, own)
        totals -= np.bincount(keys[key[is_own]], minlength=len(totals))
        counts[kind, prints.words] = totals
        key, source, place = keys[key[~is_own]], source[~is_own], place[~is_own]
        parts.append([source, prints.words[key], place * BLOCK, np.full(len(key), kind), totals[key]])
    rows = np.hstack(parts)
    source, word, offset, kinds, totals = rows[:, (rows[0] << 32 | rows[1]).argsort(kind="stable")]
    hits = Hits(source, word, offset, kinds, totals.clip(max=MOST_PLACES) ** -0.5)
    latest = np.maximum.accumulate(np.arange(len(found)) * (counts[PHRASE] >= 0))
    phrase_counts, word_counts = counts[PHRASE, latest].clip(min=0), counts[WORD].clip(min=0)
    return Query(library, lexicon, reading, left_out, hits, phrase_counts, word_counts, min_words)
