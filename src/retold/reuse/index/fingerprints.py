"""What the index knows a text by: its triples of neighbouring content words, as stems and in any order.

A change here changes the index's format.
"""

from functools import cache
from itertools import combinations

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


@cache
def _is_common() -> tuple[Keys, np.uint64]:
    """A table without collisions, by the hash's remainder."""
    hashes = words(_COMMONEST).hashes
    size = next(
        np.uint64(n) for n in range(999, 9999) if len(set((hashes % np.uint64(n)).tolist())) == len(hashes)
    )
    table = np.zeros(size, dtype=np.uint64)
    table[hashes % size] = hashes
    return table, size


def triples(found: Words, reach: int) -> tuple[Keys, NDArray[np.int64]]:
    """The key and first offset of each triple of content words that lies within `reach` of them.

    Keys are in the high bits. Of a key that a text repeats, only the first few count.
    """
    table, size = _is_common()
    content = table[found.hashes % size] != found.hashes
    stems, starts = found.stems[content] * _MIXER, found.starts[content]
    stems = (stems ^ (stems >> np.uint64(29))) * _MIXER
    keys, offsets = [np.empty(0, np.uint64)], [np.empty(0, np.int64)]
    for second, third in combinations(range(1, min(reach, len(stems))), 2):
        count = len(stems) - third
        keys.append(stems[:count] + stems[second : second + count] + stems[third:])
        offsets.append(starts[:count])
    places = np.concatenate(offsets)
    postings = np.sort(np.concatenate(keys) >> PLACE_BITS << PLACE_BITS | (places // _FINE).astype(np.uint64))
    keys_only = postings >> PLACE_BITS << PLACE_BITS
    kept = np.ones(len(postings), dtype=bool)
    kept[_MOST_REPEATS:] = keys_only[_MOST_REPEATS:] != keys_only[:-_MOST_REPEATS]
    return keys_only[kept], (postings - keys_only)[kept].astype(np.int64) * _FINE


def postings(text: str) -> Keys:
    keys, offsets = triples(words(text), 3)
    return keys | (offsets // BLOCK).astype(np.uint64)
