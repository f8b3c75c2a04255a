"""The keys under which the index files a text: its short phrases and its rare words.

A phrase is three neighbouring content words in any order, or four words in a row of which only one or two are
content words. So any four words that a copy leaves intact have a key, unless all are very common ones. A change
here changes the index's format.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.text.hashing import SPLITMIX
from retold.text.words import Words, shingles, words

Keys = NDArray[np.uint64]

PLACE_BITS = np.uint64(24)
"""A posting is a key in the high bits and a place in these."""
BLOCK = 32
"""Characters to a place."""
MOST_REPEATS = 4
"""Of one key in one text. Later repeats of a phrase are not filed, and a word used so often is not rare."""

_RUN = 4
_COMMONEST = """the of and to a in that i it was he is his as with for s you be her had not at on but by which have
she they this from or my him all so were are me an we their there no one them if would when who been will what
said t up out more then has could do into our your some very than its upon any can"""


class Prints(NamedTuple):
    keys: Keys
    """In the high bits, sorted."""
    words: NDArray[np.int64]
    """The number of the word at which each begins."""

    def repeats(self) -> NDArray[np.intp]:
        """For each key, how often the text has it."""
        sizes = np.diff(np.flatnonzero(np.diff(self.keys, prepend=~self.keys[:1], append=~self.keys[-1:])))
        return sizes.repeat(sizes)


def phrases(found: Words) -> Prints:
    content = _is_content(found)
    in_run = np.convolve(content, np.ones(_RUN, np.int8))[_RUN - 1 : len(found)] if len(found) else content
    sparse = np.flatnonzero((in_run > 0) & (in_run < 3))
    return _sorted((_mixed(shingles(found.hashes, _RUN)[sparse]), sparse), _triples(found, content, 1, 2))


def broken_phrases(found: Words) -> Prints:
    """Triples that skip one content word. Only queries use these, to get past a word that was put in or moved."""
    content = _is_content(found)
    return _sorted(_triples(found, content, 1, 3), _triples(found, content, 2, 3))


def content_words(found: Words) -> Prints:
    places = np.flatnonzero(_is_content(found))
    return _sorted((_mixed(found.hashes[places]), places))


def postings(found: Words) -> Keys:
    several, single = phrases(found), content_words(found)
    early = np.ones(len(several.keys), bool)
    early[MOST_REPEATS:] = several.keys[MOST_REPEATS:] != several.keys[:-MOST_REPEATS]
    places = (found.starts // BLOCK).astype(np.uint64)
    filed = (several, early), (single, single.repeats() < MOST_REPEATS)
    return np.concatenate([prints.keys[kept] | places[prints.words[kept]] for prints, kept in filed])


@cache
def _common_words() -> tuple[Keys, np.uint64]:
    """A table without collisions, by the hash's remainder."""
    hashes = words(_COMMONEST).hashes
    size = next(
        np.uint64(n) for n in range(999, 9999) if len(set((hashes % np.uint64(n)).tolist())) == len(hashes)
    )
    table = np.zeros(size, dtype=np.uint64)
    table[hashes % size] = hashes
    return table, size


def _is_content(found: Words) -> NDArray[np.bool_]:
    table, size = _common_words()
    return table[found.hashes % size] != found.hashes


def _triples(
    found: Words, content: NDArray[np.bool_], second: int, third: int
) -> tuple[Keys, NDArray[np.intp]]:
    """Each content word with those that come `second` and `third` after it."""
    places = np.flatnonzero(content)
    stems, count = _mixed(found.stems[places]), max(0, len(places) - third)
    return stems[:count] + stems[second : second + count] + stems[third:], places[:count]


def _mixed(hashes: Keys) -> Keys:
    hashes = hashes * SPLITMIX
    return (hashes ^ (hashes >> np.uint64(29))) * SPLITMIX


def _sorted(*parts: tuple[Keys, NDArray[np.intp]]) -> Prints:
    both = np.concatenate([hashes >> PLACE_BITS << PLACE_BITS | at.astype(np.uint64) for hashes, at in parts])
    both.sort()
    keys = both >> PLACE_BITS << PLACE_BITS
    return Prints(keys, (both - keys).astype(np.int64))
