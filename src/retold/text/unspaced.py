"""Chinese, Japanese and Thai, which have no spaces between words, cut into units that stand in for words.

Whether two characters are parted depends on those two alone. So a copied sentence has the same units wherever it
stands, and no dictionary is needed. The rates make a text about as many units as its English translation has words.
Stored indexes hold the units' hashes, so the rules must never change.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from retold.text.hashing import GOLDEN_RATIO, SPLITMIX

_HAN, _HIRAGANA, _KATAKANA, _THAI, _THAI_LEADING, _THAI_FOLLOWING = range(1, 7)
_RANGES = {
    _HAN: [(0x3005, 0x3007), (0x3400, 0x4DBF), (0x4E00, 0x9FFF), (0xF900, 0xFAFF), (0x20000, 0x323AF)],
    _HIRAGANA: [(0x3041, 0x3096), (0x3099, 0x309A), (0x309D, 0x309F)],
    _KATAKANA: [(0x30A1, 0x30FA), (0x30FC, 0x30FF), (0x31F0, 0x31FF)],
    _THAI: [(0x0E01, 0x0E2E)],
    _THAI_LEADING: [(0x0E40, 0x0E44)],  # vowels written before their consonant
    _THAI_FOLLOWING: [(0x0E2F, 0x0E3A), (0x0E45, 0x0E4E)],  # other vowels, and tone marks
}
# How many in 100 pairs of characters are parted, by their kinds. Kinds that are not listed always are.
_RATES = {
    (_HAN, _HAN): 50,
    (_HAN, _HIRAGANA): 30,
    (_HIRAGANA, _HIRAGANA): 20,
    (_KATAKANA, _KATAKANA): 10,
    (_THAI, _THAI): 15,
    (_THAI_FOLLOWING, _THAI): 25,
    (_THAI_LEADING, _THAI): 0,
    (_THAI, _THAI_FOLLOWING): 0,
    (_THAI_FOLLOWING, _THAI_FOLLOWING): 0,
}
_LONGEST_WRAP = 3  # a space and a line break


def is_unspaced(codes: NDArray[np.uint32]) -> NDArray[np.bool_]:
    """For each code point, whether it is a letter of one of these scripts."""
    return _kinds().take(codes, mode="clip") > 0


def letters_worth(codes: NDArray[np.uint32]) -> NDArray[np.int64]:
    """For each code point, about how many letters of an alphabet say as much."""
    kinds = _kinds().take(codes, mode="clip")
    return np.select([kinds == _HAN, np.isin(kinds, (_HIRAGANA, _KATAKANA))], [3, 2], 1)


def spaced(
    codes: NDArray[np.uint32], line_feeds: NDArray[np.bool_]
) -> tuple[NDArray[np.uint32], NDArray[np.intp]]:
    """A folded text with spaces between its units, and the position that each character had before.

    Lines wrap anywhere in these scripts, so white space between two of their letters is dropped, unless it is wide
    or holds a blank line. `line_feeds` says which spaces were line feeds before folding.
    """
    letters = np.flatnonzero(is_unspaced(codes))
    before, after = letters[:-1], letters[1:]
    spaces, feeds = np.cumsum(codes == ord(" ")), np.cumsum(line_feeds)
    gaps = after - before - 1
    wraps = (gaps <= _LONGEST_WRAP) & (spaces[after] - spaces[before] == gaps)
    wraps &= feeds[after] - feeds[before] < 2
    kept = np.ones(len(codes), dtype=bool)
    for offset in range(1, _LONGEST_WRAP + 1):
        kept[before[wraps & (gaps >= offset)] + offset] = False

    positions, codes = np.flatnonzero(kept), codes[kept]
    kinds, wide = _kinds().take(codes, mode="clip"), codes.astype(np.uint64)
    pairs = (wide[:-1] * GOLDEN_RATIO + wide[1:]) * SPLITMIX
    cuts = 1 + np.flatnonzero((pairs >> np.uint64(32)) % 100 < _rates()[kinds[:-1], kinds[1:]])
    return np.insert(codes, cuts, ord(" ")), np.insert(positions, cuts, 0)


@cache
def _kinds() -> NDArray[np.uint8]:
    table = np.zeros(0x32400, dtype=np.uint8)
    for kind, ranges in _RANGES.items():
        for first, last in ranges:
            table[first : last + 1] = kind
    return table


@cache
def _rates() -> NDArray[np.uint8]:
    table = np.full((len(_RANGES) + 1,) * 2, 100, dtype=np.uint8)
    table[0, 0] = 0  # other scripts stay as they are
    for kinds, rate in _RATES.items():
        table[kinds] = rate
    return table
