"""One version of a text, read once however many others it is compared with. Layout does not reach it."""

import re

import numpy as np
from numpy.typing import NDArray

from retold.learning.ngrams import Hashes
from retold.precedence.language import Language
from retold.text.disguise import undisguise
from retold.text.normalise import normalise
from retold.text.tokens import STOP, TokenTable, token_table
from retold.text.words import shingles

Flags = NDArray[np.bool_]

# Beside the kinds of mark in `text.tokens`: a hyphen or an apostrophe inside a compound.
JOIN = 1 << 6
# A word that is rarer than this is a content word, or term: it says something of the topic.
_CONTENT_BITS = 10.5
_WITHOUT_QUOTES = str.maketrans("", "", "'\"*_")
_DASH = re.compile(r" ?--+ ?| - ")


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
    """A text's words, with their punctuation and how common they are in English.

    How a passage opens and closes tells only how it was cut out, so its first capital and outer marks are not read.
    Unless `typography` is set, nor are quotation marks, apostrophes, dashes and emphasis, which often change when
    a text is copied or converted, and capitals serve only to find names.

    Arrays have an entry for each word. Those of `usage` have a row for each kind of English.
    """

    def __init__(self, given: str, language: Language, typography: bool = False) -> None:
        self.typography = typography
        self.text = normalise(undisguise(given)).text if typography else without_typography(given)
        table = token_table(self.text)
        found = table.words
        self.starts, self.ends = found.starts, found.ends
        self.words, self.stems = Bag(found.hashes), Bag(found.stems)
        self.bigrams, self.trigrams = (Bag(shingles(found.hashes, size)) for size in (2, 3))
        self.marks = _marks_before_words(table)

        self.initials = table.initials
        self.capital = (self.initials >= ord("A")) & (self.initials <= ord("Z"))
        self.capital[:1] = False
        self.name = self.capital & (self.marks & STOP == 0)
        self.capital &= typography
        self.number = (self.initials >= ord("0")) & (self.initials <= ord("9"))
        self.plain = ~self.capital & ~self.number
        self.letters = self.ends - self.starts
        self.endings = table.endings(shift=32)

        self.usage = language.usage(found.hashes)
        self.rarity = self.usage.rarity.min(axis=0)
        self.content = self.rarity > _CONTENT_BITS

    def __len__(self) -> int:
        return len(self.starts)

    def sentence_numbers(self) -> NDArray[np.intp]:
        """For each word, how many full stops, question marks and exclamation marks come before it."""
        return (self.marks & STOP > 0).cumsum()

    def passage(self, first: int, last: int) -> str:
        return self.text[self.starts[first] : self.ends[last]]


def without_typography(text: str) -> str:
    """Normalised, with look-alike letters undone, and without quotation marks, apostrophes, dashes or emphasis."""
    return _DASH.sub(" ", normalise(undisguise(text)).text.translate(_WITHOUT_QUOTES))


def _marks_before_words(table: TokenTable) -> NDArray[np.uint8]:
    """The kinds of punctuation between each word and the one before it."""
    marks, opens = table.gap_marks()[:-1], table.words.ends[:-1]
    marks[:1] = 0
    first = table.codes[opens]
    marks[1:][(table.words.starts[1:] - opens == 1) & ((first == ord("-")) | (first == ord("'")))] = JOIN
    return marks
