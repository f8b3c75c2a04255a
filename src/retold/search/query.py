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
from retold.search.fingerprints import BLOCK, MOST_REPEATS, Prints
from retold.search.leads import Leads, Rule, find_leads
from retold.search.library import Library
from retold.search.store import MOST_PLACES

PHRASE, BROKEN_PHRASE, WORD = range(3)

_RAREST_WORD = 64  # a word with more postings than this leads nowhere
_CHAPTER_WORDS = 3000
_REGIONS = Rule(cell=1024, toll=0.012, most_credit=3.0, longest=400, least=1.8)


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
        """How likely each word is, given the rest of its own chapter."""
        stems = self.reading.words.stems
        chapters = 1 + len(stems) // _CHAPTER_WORDS
        chapter = (np.arange(len(stems)) * chapters // len(stems)).astype(np.uint64)
        _, inverse, counts = np.unique(stems + chapter, return_inverse=True, return_counts=True)
        others = counts[inverse] - 1 + PRIOR_WORDS * self.general_rates
        return (others / (len(stems) / chapters + PRIOR_WORDS)).astype(np.float32)

    @cached_property
    def familiar(self) -> float:
        """The share of words that are common in English, up to that of any English prose."""
        return min(0.45, float((self.lexicon.rates_of(self.reading.words) > FAMILIAR_RATE).mean()))

    @cached_property
    def prose(self) -> NDArray[np.bool_]:
        """For each word, whether it is neither a number nor a lone letter, as tables and formulas are made of."""
        found = self.reading.words
        return (found.ends - found.starts > 1) & (self.reading.cues[:-1] & DIGIT == 0)

    @cached_property
    def breaks(self) -> NDArray[np.bool_]:
        """For the gap before each word, and that after the last, whether a sentence ends there."""
        return self.reading.cues & (STOP | EDGE) > 0

    @cached_property
    def regions(self) -> Leads:
        """Stretches that share rare keys with a stretch of a source, in any order."""
        return find_leads(
            self.hits.source, self.hits.word, self.hits.offset, self.hits.offset, self.hits.rarity, _REGIONS
        )


def look_up(
    reading: Reading,
    library: Library,
    lexicon: Lexicon,
    itself: Collection[int],
    left_out: NDArray[np.bool_],
    min_words: int,
) -> Query:
    """`itself` are the sources that are the document, which give no hits and are not counted."""
    found, parts = reading.words, []
    counts = np.full((3, len(found)), -1)
    every = fingerprints.phrases(found), fingerprints.broken_phrases(found), fingerprints.content_words(found)
    for kind, prints in enumerate(every):
        ranges = library.index.ranges(prints.keys)
        totals = np.diff(ranges, axis=1).sum(axis=(0, 1))
        wanted = ~left_out[prints.words] & (totals > 0)
        if kind == WORD:
            wanted &= (totals <= _RAREST_WORD) & (prints.repeats() < MOST_REPEATS)
        if itself:
            totals = (totals - _own_postings(prints, kind)).clip(min=0)
        counts[kind, prints.words] = totals
        keys = np.flatnonzero(wanted & (totals > 0))
        key, source, place = library.index.postings(ranges[..., keys])
        key = keys[key]
        parts.append([source, prints.words[key], place * BLOCK, np.full(len(key), kind), totals[key]])
    rows = np.hstack(parts)
    for source in itself:
        rows = rows[:, rows[0] != source]
    source, word, offset, kinds, totals = rows[:, (rows[0] << 32 | rows[1]).argsort(kind="stable")]
    hits = Hits(source, word, offset, kinds, totals.clip(max=MOST_PLACES) ** -0.5)
    latest = np.maximum.accumulate(np.arange(len(found)) * (counts[PHRASE] >= 0))
    phrase_counts, word_counts = counts[PHRASE, latest].clip(min=0), counts[WORD].clip(min=0)
    return Query(library, lexicon, reading, left_out, hits, phrase_counts, word_counts, min_words)


def _own_postings(prints: Prints, kind: int) -> NDArray[np.intp] | int:
    """How many postings the document itself has for each key, when it is in the index."""
    if kind == BROKEN_PHRASE:
        return 0
    repeats = prints.repeats()
    return repeats.clip(max=MOST_REPEATS) if kind == PHRASE else repeats * (repeats < MOST_REPEATS)
