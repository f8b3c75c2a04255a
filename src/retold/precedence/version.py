"""One version of a text, read once however many others it is compared with. Layout does not reach it."""

import numpy as np
from numpy.typing import NDArray

from retold.learning.ngrams import Hashes
from retold.precedence.language import Language
from retold.text.normalise import normalise
from retold.text.tokens import TokenTable, token_table
from retold.text.words import shingles

Flags = NDArray[np.bool_]

# Beside the kinds of mark in `text.tokens`: a hyphen or an apostrophe inside a compound.
JOIN = 1 << 6
# Rarer words than this say something of the topic.
_CONTENT_BITS = 10.5


class Bag:
    """A text's tokens in order, and how often the text has any token."""

    def __init__(self, tokens: Hashes) -> None:
        self.tokens = tokens
        self._order = tokens.argsort()
        self._sorted = tokens[self._order]
        self.repeats = self.counts_of(self)

    def counts_of(self, other: "Bag") -> NDArray[np.intp]:
        """For each token of the other text, how often this one has it."""
        counts = np.empty(len(other.tokens), np.intp)
        first, last = (
            self._sorted.searchsorted(other._sorted),
            self._sorted.searchsorted(other._sorted, "right"),
        )
        counts[other._order] = last - first
        return counts

    def places_of(self, tokens: Hashes) -> NDArray[np.intp]:
        """Where this text has tokens that it has once."""
        return self._order[self._sorted.searchsorted(tokens)]


class Version:
    """How a passage opens and closes tells how it was cut out, so its first capital and outer marks are not read.

    Arrays have an entry for each word. Those of `usage` have a row for each kind of English.
    """

    def __init__(self, given: str, language: Language) -> None:
        self.text = normalise(given).text
        table = token_table(self.text)
        found = table.words
        self.starts, self.ends = found.starts, found.ends
        self.words, self.stems = Bag(found.hashes), Bag(found.stems)
        self.bigrams, self.trigrams = (Bag(shingles(found.hashes, size)) for size in (2, 3))
        self.marks = _marks_before_words(table)

        self.initials = table.initials
        self.capital = (self.initials >= ord("A")) & (self.initials <= ord("Z"))
        self.capital[:1] = False
        self.number = (self.initials >= ord("0")) & (self.initials <= ord("9"))
        self.plain = ~self.capital & ~self.number
        self.letters = self.ends - self.starts
        self.endings = table.endings(shift=32)

        self.usage = language.usage(found.hashes)
        self.rarity = self.usage.rarity.min(axis=0)
        self.content = self.rarity > _CONTENT_BITS

    def __len__(self) -> int:
        return len(self.starts)

    def passage(self, first: int, last: int) -> str:
        return self.text[self.starts[first] : self.ends[last]]


def _marks_before_words(table: TokenTable) -> NDArray[np.uint8]:
    """The kinds of punctuation between each word and the one before it."""
    marks, opens = table.gap_marks()[:-1], table.words.ends[:-1]
    marks[:1] = 0
    first = table.codes[opens]
    marks[1:][(table.words.starts[1:] - opens == 1) & ((first == ord("-")) | (first == ord("'")))] = JOIN
    return marks
