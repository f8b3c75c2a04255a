"""One version of a text, read once however many others it is compared with. Layout does not reach it."""

import numpy as np
from numpy.typing import NDArray

from retold.learning.ngrams import Hashes
from retold.precedence.language import Language
from retold.text.normalise import code_points, normalise
from retold.text.words import shingles, words

Flags = NDArray[np.bool_]

# `JOIN` is a hyphen or an apostrophe inside a compound.
COMMA, STOP, COLON, QUOTE, BRACKET, DASH, JOIN = (1 << bit for bit in range(7))
_MARKS = {",": COMMA, ".!?": STOP, ";:": COLON, "\"'": QUOTE, "()[]": BRACKET, "-": DASH}
_MARK_OF = np.array(
    [sum(mark for among, mark in _MARKS.items() if chr(code) in among) for code in range(128)], np.uint8
)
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
        found, codes = words(self.text), code_points(self.text)
        self.starts, self.ends = found.starts, found.ends
        self.words, self.stems = Bag(found.hashes), Bag(found.stems)
        self.bigrams, self.trigrams = (Bag(shingles(found.hashes, size)) for size in (2, 3))
        self.marks = self._marks_before_words(codes)

        self.initials = codes[self.starts]
        self.capital = (self.initials >= ord("A")) & (self.initials <= ord("Z"))
        self.capital[:1] = False
        self.number = (self.initials >= ord("0")) & (self.initials <= ord("9"))
        self.plain = ~self.capital & ~self.number
        self.letters = self.ends - self.starts
        last, before = (codes[np.maximum(self.ends - back, self.starts)] | 32 for back in (1, 2))
        self.endings = before.astype(np.uint64) << np.uint64(32) | last

        self.usage = language.usage(found.hashes)
        self.rarity = self.usage.rarity.min(axis=0)
        self.content = self.rarity > _CONTENT_BITS

    def __len__(self) -> int:
        return len(self.starts)

    def passage(self, first: int, last: int) -> str:
        return self.text[self.starts[first] : self.ends[last]]

    def _marks_before_words(self, codes: NDArray[np.uint32]) -> NDArray[np.uint8]:
        marks = np.zeros(len(self), np.uint8)
        if len(self) > 1:
            opens, closes = self.ends[:-1], self.starts[1:]
            edges = np.column_stack([opens, closes]).ravel()
            marks[1:] = np.bitwise_or.reduceat(_MARK_OF.take(codes, mode="clip"), edges)[::2]
            marks[1:][(closes - opens == 1) & ((codes[opens] == ord("-")) | (codes[opens] == ord("'")))] = (
                JOIN
            )
        return marks
