"""What the index knows a text by: its triples of neighbouring content words, in any order, and its rare words.

A change here changes the index's format.
"""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.text.words import Words, words

Keys = NDArray[np.uint64]

PLACE_BITS = np.uint64(24)
"""A posting is a key in the high bits and a place in these."""
BLOCK = 32
"""Characters to a place."""

_MIXER = np.uint64(0xBF58476D1CE4E5B9)
_FINE = 2  # characters to a step, so that any offset in a document fits beside its key while sorting
_MOST_REPEATS = 4
_COMMONEST = """the of and to a in that i it was he is his as with for s you be her had not at on but by which have
she they this from or my him all so were are me an we their there no one them if would when who been will what
said t up out more then has could do into our your some very than its upon any can"""


class Prints(NamedTuple):
    keys: Keys
    """In the high bits, sorted."""
    offsets: NDArray[np.int64]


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


def triples(found: Words, reach: int) -> Prints:
    """Each triple of content words that lies within `reach` of them. Of a repeated one, only the first few."""
    content = _is_content(found)
    stems, starts = _mixed(found.stems[content]), found.starts[content]
    keys, offsets = [np.empty(0, np.uint64)], [np.empty(0, np.int64)]
    for second, third in combinations(range(1, min(reach, len(stems))), 2):
        count = len(stems) - third
        keys.append(stems[:count] + stems[second : second + count] + stems[third:])
        offsets.append(starts[:count])
    prints = _sorted(np.concatenate(keys), np.concatenate(offsets))
    kept = np.arange(len(prints.keys)) - prints.keys.searchsorted(prints.keys) < _MOST_REPEATS
    return Prints(prints.keys[kept], prints.offsets[kept])


def singles(found: Words) -> Prints:
    """Each content word that the text uses only a few times. These outlast any shuffling."""
    content = _is_content(found)
    prints = _sorted(_mixed(found.hashes[content]), found.starts[content])
    kept = (
        prints.keys.searchsorted(prints.keys, "right") - prints.keys.searchsorted(prints.keys) < _MOST_REPEATS
    )
    return Prints(prints.keys[kept], prints.offsets[kept])


def postings(text: str) -> Keys:
    found = words(text)
    return np.concatenate(
        [keys | (at // BLOCK).astype(np.uint64) for keys, at in (triples(found, 3), singles(found))]
    )


def _is_content(found: Words) -> NDArray[np.bool_]:
    table, size = _common_words()
    return table[found.hashes % size] != found.hashes


def _mixed(hashes: Keys) -> Keys:
    hashes = hashes * _MIXER
    return (hashes ^ (hashes >> np.uint64(29))) * _MIXER


def _sorted(hashes: Keys, offsets: NDArray[np.int64]) -> Prints:
    both = np.sort(hashes >> PLACE_BITS << PLACE_BITS | (offsets // _FINE).astype(np.uint64))
    keys = both >> PLACE_BITS << PLACE_BITS
    return Prints(keys, np.multiply((both - keys).astype(np.int64), _FINE))
