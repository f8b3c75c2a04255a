"""A text as hashed, lowercased words with their offsets: what matching works on.

The hashes are FNV-1a over code points. Stored indexes and models hold them, so they must never change.
"""

import unicodedata
from dataclasses import dataclass
from functools import cache

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retold.kernel_cache import KERNEL
from retold.text.hashing import GOLDEN_RATIO
from retold.text.normalise import Normalised, code_points, fold
from retold.text.unspaced import is_unspaced, letters_worth, spaced

STEM_LETTERS = 5

_FNV_BASIS = np.uint64(0xCBF29CE484222325)
_FNV_PRIME = np.uint64(0x100000001B3)


@dataclass(frozen=True)
class Words:
    """Runs of letters, marks and digits, or units of Chinese, Japanese and Thai. Offsets index the given text."""

    hashes: NDArray[np.uint64]
    stems: NDArray[np.uint64]
    """Hashes of each word's first `STEM_LETTERS` letters."""
    starts: NDArray[np.int64]
    ends: NDArray[np.int64]
    spelled: NDArray[np.int64] | None = None
    """As `lengths`, in a text that has Chinese, Japanese or Thai."""

    @property
    def lengths(self) -> NDArray[np.int64]:
        """In letters, where a Chinese character counts as the several that would spell it."""
        return self.ends - self.starts if self.spelled is None else self.spelled

    def __len__(self) -> int:
        return len(self.hashes)


def words(text: str) -> Words:
    """Split a text into words. Case, ligatures and invisible characters make no difference to a hash."""
    if text.isascii():  # folding would change no letter of it, and move none
        return Words(*_split(code_points(text)))
    folded = fold(text)
    codes, table = code_points(folded.text), _letter_table()
    rare = np.unique(codes[codes > 0x7F])
    for code in rare[table[rare] == 0].tolist():
        table[code] = _letter(code)
    if is_unspaced(rare).any():
        return _with_units(text, folded)
    hashes, stems, starts, ends = _split(codes)
    return Words(hashes, stems, folded.starts[starts], folded.ends[ends - 1])


def _with_units(text: str, folded: Normalised) -> Words:
    codes, positions = spaced(code_points(folded.text), code_points(text)[folded.starts] == ord("\n"))
    codes.flags.writeable = False  # as other texts' are, so that the kernel is compiled once
    hashes, stems, starts, ends = _split(codes)
    before = np.concatenate([[0], np.cumsum(letters_worth(codes))])
    firsts, lasts = folded.starts[positions[starts]], folded.ends[positions[ends - 1]]
    return Words(hashes, stems, firsts, lasts, before[ends] - before[starts])


def shingles(hashes: NDArray[np.uint64], size: int) -> NDArray[np.uint64]:
    """One hash for each run of `size` words."""
    count = max(0, len(hashes) - size + 1)
    runs = hashes[:count].astype(np.uint64)
    for offset in range(1, size):
        runs *= GOLDEN_RATIO
        runs += hashes[offset : offset + count]
    return runs


@cache
def _letter_table() -> NDArray[np.uint32]:
    """Code point to `_letter`, filled beyond ASCII as characters are met."""
    table = np.zeros(0x110000, dtype=np.uint32)
    table[:0x80] = [_letter(code) for code in range(0x80)]
    return table


def _letter(code: int) -> int:
    """The lowercase form of a word character, and 0 for any other."""
    character = chr(code)
    return ord(character.casefold()[0]) if unicodedata.category(character)[0] in "LMN" else 0


def _split(
    codes: NDArray[np.uint32],
) -> tuple[NDArray[np.uint64], NDArray[np.uint64], NDArray[np.int64], NDArray[np.int64]]:
    """The hashes, stems, starts and ends of the words in folded text."""
    rows = np.empty((len(codes) // 2 + 1, 4), np.uint64)
    hashes, stems, starts, ends = rows[: _scan(codes, _letter_table(), rows)].T
    return hashes.copy(), stems.copy(), starts.astype(np.int64), ends.astype(np.int64)


@njit(**KERNEL)
def _scan(codes: NDArray[np.uint32], letters: NDArray[np.uint32], rows: NDArray[np.uint64]) -> int:
    count = position = 0
    while position < len(codes):
        start = position
        value = stem = _FNV_BASIS
        while position < len(codes) and letters[codes[position]]:
            value = (value ^ letters[codes[position]]) * _FNV_PRIME
            position += 1
            if position - start <= STEM_LETTERS:
                stem = value
        if position > start:
            rows[count, 0], rows[count, 1], rows[count, 2], rows[count, 3] = value, stem, start, position
            count += 1
        position += 1
    return count
