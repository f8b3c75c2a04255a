"""All that the aligner sees of one text: its words, and the punctuation and capitals between them."""

import unicodedata
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from retold.errors import RetoldError
from retold.text.normalise import code_points
from retold.text.words import Words, words

MOST_CHARACTERS = 30_000_000
# Lists of pairs name one text several times in a row, so the last few readings are kept.
RECENT_TEXTS = 4

# Bits that describe the gap before a word. Spacing, quotation marks and dashes vary with layout: none is used.
STOP, COLON, COMMA, CAPITAL, DIGIT, EDGE = 1, 2, 4, 8, 16, 32
CUE_BITS = 6

_MARKS = {STOP: ".!?…।॥۔؟։።。！？．", COLON: ":;؛：；", COMMA: ",،，、"}
_MARK_OF_CODE = np.zeros(0x10000, dtype=np.uint8)
for _bit, _characters in _MARKS.items():
    _MARK_OF_CODE[code_points(_characters)] = _bit
_OPENING = "([{¿¡"
_LONGEST_PUNCTUATION = 8


@dataclass(frozen=True)
class Reading:
    text: str
    words: Words
    cues: NDArray[np.uint8]
    """For the gap before each word, and the one after the last."""

    def characters(self, first: int, stop: int) -> tuple[int, int]:
        """The offsets of words `first` to `stop` (exclusive), with the punctuation that clings to them."""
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
        first, stop = self.words.starts.searchsorted([start, end]).tolist()
        return first, stop


def read(text: str) -> Reading:
    if len(text) > MOST_CHARACTERS:
        raise RetoldError(f"{len(text):,} characters is over the aligner's limit of {MOST_CHARACTERS:,}")
    found, codes = words(text), code_points(text)
    cues = np.zeros(len(found) + 1, dtype=np.uint8)
    initials = codes[found.starts].view("<U1")
    cues[:-1] = np.strings.isupper(initials) * CAPITAL + np.strings.isdigit(initials) * DIGIT
    marks = _MARK_OF_CODE.take(codes, mode="clip")
    places = np.flatnonzero(marks > 0)
    np.bitwise_or.at(cues, found.starts.searchsorted(places), marks[places])
    cues[0] = cues[-1] = EDGE
    return Reading(text, found, cues)


def _opens(character: str) -> bool:
    return character in _OPENING or character in "\"'„" or unicodedata.category(character) == "Pi"
