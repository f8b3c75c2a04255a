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
_REPEATS = np.arange(MOST_REPEATS)[:, None]
_KEY_BITS = np.uint64(2**64 - 2 ** int(PLACE_BITS))
_COMMONEST = """the of and to a in that i it was he is his as with for s you be her had not at on but by which have
she they this from or my him all so were are me an we their there no one them if would when who been will what
said t up out more then has could do into our your some very than its upon any can"""


class Prints(NamedTuple):
    keys: Keys
    """In the high bits, sorted."""
    words: NDArray[np.int64]
    """The number of the word at which each begins."""

    def is_rare(self) -> NDArray[np.bool_]:
        """For each key, whether the text has it fewer than `MOST_REPEATS` times."""
        reach, flags = MOST_REPEATS - 1, np.ones(len(self.keys), bool)
        opens = (self.keys[reach:] == self.keys[:-reach]).nonzero()[0]
        flags[opens + _REPEATS] = False
        return flags


class Fingerprints:
    """The three kinds of key that a text has."""

    def __init__(self, found: Words) -> None:
        table, size = _common_words()
        self._hashes, self._is_content = found.hashes, table[found.hashes % size] != found.hashes
        self._places = self._is_content.nonzero()[0]
        self._stems = _mixed(found.stems[self._places])

    def phrases(self) -> Prints:
        content = self._is_content.view(np.int8)
        pairs = content[1:] + content[:-1]
        in_run = pairs[2:] + pairs[:-2]
        sparse = ((in_run == 1) | (in_run == 2)).nonzero()[0]
        return _sorted((_mixed(shingles(self._hashes, _RUN)[sparse]), sparse), self._triples(1, 2))

    def broken_phrases(self) -> Prints:
        """Triples that skip one content word. Only queries use these, to get past a word that was put in or moved."""
        return _sorted(self._triples(1, 3), self._triples(2, 3))

    def content_words(self) -> Prints:
        return _sorted((_mixed(self._hashes[self._places]), self._places))

    def _triples(self, second: int, third: int) -> tuple[Keys, NDArray[np.intp]]:
        """Each content word with those that come `second` and `third` after it."""
        stems, count = self._stems, max(0, len(self._places) - third)
        return stems[:count] + stems[second : second + count] + stems[third:], self._places[:count]


def postings(found: Words) -> Keys:
    every = Fingerprints(found)
    several, single = every.phrases(), every.content_words()
    early = np.ones(len(several.keys), bool)
    early[MOST_REPEATS:] = several.keys[MOST_REPEATS:] != several.keys[:-MOST_REPEATS]
    places = (found.starts // BLOCK).astype(np.uint64)
    filed = (several, early), (single, single.is_rare())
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


def _mixed(hashes: Keys) -> Keys:
    hashes = hashes * SPLITMIX
    return (hashes ^ (hashes >> np.uint64(29))) * SPLITMIX


def _sorted(*parts: tuple[Keys, NDArray[np.intp]]) -> Prints:
    both = np.concatenate([hashes & _KEY_BITS | at.view(np.uint64) for hashes, at in parts])
    both.sort()
    keys = both & _KEY_BITS
    return Prints(keys, (both - keys).view(np.int64))
