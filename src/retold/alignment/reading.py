"""All that the aligner sees of one text: its words, and the punctuation and capitals between them."""

import unicodedata
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from retold.errors import RetoldError
from retold.text import tokens
from retold.text.disguise import undisguise
from retold.text.words import Words

MOST_CHARACTERS = 30_000_000
# Lists of pairs name one text several times in a row, so the last few readings are kept.
RECENT_TEXTS = 8

# Cues to a passage's boundary at the gap before a word: its punctuation, how the word starts, or the text's edge.
# Spacing, quotation marks and dashes vary with layout, so none is used.
STOP, COLON, COMMA, CAPITAL, DIGIT, EDGE = 1, 2, 4, 8, 16, 32
CUE_BITS = 6

# The cues for each set of kinds of mark that a gap can hold.
_KINDS = np.arange(256)
_CUES_OF_KINDS = np.dot(
    (_KINDS[:, None] & [tokens.STOP, tokens.COLON, tokens.COMMA]) > 0, [STOP, COLON, COMMA]
).astype(np.uint8)
_OPENING = "([{¿¡"
_LONGEST_PUNCTUATION = 8


@dataclass(frozen=True)
class Reading:
    """A text prepared for alignment, which can be compared with any number of others."""

    text: str
    words: Words
    cues: NDArray[np.uint8]
    """The bits `STOP` to `EDGE` for the gap before each word, and for the one after the last."""

    def characters(self, first: int, stop: int) -> tuple[int, int]:
        """The offsets of words `first` to `stop` (exclusive), with the punctuation attached to them."""
        starts, ends = self.words.starts, self.words.ends
        start, end = int(starts[first]), int(ends[stop - 1])
        floor = max(int(ends[first - 1]) if first else 0, start - _LONGEST_PUNCTUATION)
        ceiling = min(int(starts[stop]) if stop < len(starts) else len(self.text), end + _LONGEST_PUNCTUATION)
        while start > floor and _opens(self.text[start - 1]):
            start -= 1
        while end < ceiling and not self.text[end].isspace() and self.text[end] not in _OPENING:
            end += 1
        return start, end

    def word_range(self, start: int, end: int) -> tuple[int, int]:
        """The words that begin between two offsets."""
        first, stop = self.words.starts.searchsorted((start, end)).tolist()
        return first, stop


def read(text: str) -> Reading:
    """Prepare a text for alignment, letter for letter as it is given."""
    _check_length(text)
    table = tokens.token_table(text)
    cues = _CUES_OF_KINDS.take(table.gap_marks())
    cues[:-1] |= _cues_of_initials().take(table.initials, mode="clip")
    cues[0] = cues[-1] = EDGE
    return Reading(text, table.words, cues)


def read_undisguised(text: str) -> Reading:
    """As `read`, with look-alike letters and invisible characters undone first. Offsets are unchanged."""
    _check_length(text)
    return read(undisguise(text))


@cache
def _cues_of_initials() -> NDArray[np.uint8]:
    """By code point, for the two planes of Unicode that have capitals and digits."""
    characters = np.arange(0x20000, dtype=np.uint32).view("<U1")
    return (np.strings.isupper(characters) * CAPITAL + np.strings.isdigit(characters) * DIGIT).astype(
        np.uint8
    )


def _check_length(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        raise RetoldError(f"{len(text):,} characters is over the aligner's limit of {MOST_CHARACTERS:,}")


def _opens(character: str) -> bool:
    return character in _OPENING or character in "\"'„" or unicodedata.category(character) == "Pi"
