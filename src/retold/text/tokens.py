"""The one table of a text's words with the punctuation between them, which every model reads from."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from retold.text.normalise import code_points
from retold.text.words import Words, words

# Kinds of punctuation mark, as bits. Stored models depend on their values.
COMMA, STOP, COLON, QUOTE, BRACKET, DASH = (1 << bit for bit in range(6))

_MARKS = {
    COMMA: ",،，、",
    STOP: ".!?…।॥۔؟։።。！？．",
    COLON: ":;؛：；",
    QUOTE: "\"'",
    BRACKET: "()[]",
    DASH: "-—",
}
_KIND_OF_CODE = np.zeros(0x10000, dtype=np.uint8)
for _kind, _characters in _MARKS.items():
    _KIND_OF_CODE[code_points(_characters)] = _kind


@dataclass(frozen=True)
class TokenTable:
    """The words and punctuation marks of a text. All offsets index that text."""

    codes: NDArray[np.uint32]
    """The text's code points."""
    words: Words
    mark_offsets: NDArray[np.intp]
    mark_kinds: NDArray[np.uint8]

    @property
    def initials(self) -> NDArray[np.uint32]:
        """The code point of each word's first character, in the case that it was written in."""
        return self.codes[self.words.starts]

    @property
    def mark_gaps(self) -> NDArray[np.intp]:
        """For each mark, how many words come before it."""
        return self.words.starts.searchsorted(self.mark_offsets)

    def gap_marks(self) -> NDArray[np.uint8]:
        """The kinds of mark, as bits, in the gap before each word and in the one after the last."""
        kinds = np.zeros(len(self.words) + 1, dtype=np.uint8)
        np.bitwise_or.at(kinds, self.mark_gaps, self.mark_kinds)
        return kinds

    def endings(self, shift: int) -> NDArray[np.uint64]:
        """Each word's last two letters, ignoring ASCII case, as one number: the first is `shift` bits up."""
        starts, ends = self.words.starts, self.words.ends
        last, before = (self.codes[np.maximum(ends - back, starts)] | 0x20 for back in (1, 2))
        return np.bitwise_or(before.astype(np.uint64) << np.uint64(shift), last)


def token_table(text: str) -> TokenTable:
    """Find the words and marks of a text. Curly quotes and short dashes count only in a folded text."""
    codes = code_points(text)
    kinds = _KIND_OF_CODE.take(codes, mode="clip")
    offsets = np.flatnonzero(kinds > 0)
    return TokenTable(codes, words(text), offsets, kinds[offsets])
