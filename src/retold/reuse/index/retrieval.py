"""Places where a document and an indexed source have more triples in common than chance gives."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.reuse.index.fingerprints import BLOCK, triples
from retold.reuse.index.store import Index
from retold.text.words import Words

REACH = 5  # content words that a triple may span, so that inserted and shuffled words do not break it
GAP = 600  # characters between hits of one lead, on each side
STRONG, WEAK = 6.0, 1.3
WORDS_PER_WEAK_LEAD, FEWEST_WEAK_LEADS = 400, 8


class Lead(NamedTuple):
    source: int
    """Its number among the index's entries."""
    start: int
    end: int
    source_start: int
    source_end: int
    weight: float


def leads(found: Words, index: Index, is_itself: Callable[[int], bool]) -> list[Lead]:
    """Best first: every strong lead, and as many weak ones as the document's length pays for."""
    keys, offsets = triples(found, REACH)
    hits, totals = index.look_up(keys)
    here, there = offsets[hits.key], hits.place * BLOCK
    cluster, rows = hits.source, np.arange(len(here))
    for side in (there, here, there, here):
        order, cluster = _split(cluster, side[rows])
        rows = rows[order]
        shared = np.bincount(cluster)[cluster] > 1
        rows, cluster = rows[shared], cluster[shared]
    if not len(rows):
        return []
    here, there, opens = here[rows], there[rows], np.diff(cluster, prepend=-1) != 0
    firsts = np.flatnonzero(opens)
    # A word counts once, by its rarest triple, however many triples it begins.
    new_word = np.flatnonzero(opens | (np.diff(here, prepend=-1) != 0))
    by_word = np.maximum.reduceat(totals[hits.key[rows]] ** -0.5, new_word)
    weights = np.add.reduceat(by_word, np.flatnonzero(opens[new_word]))
    ends = [each.reduceat(side, firsts) for side in (here, there) for each in (np.minimum, np.maximum)]

    chosen, weak = [], FEWEST_WEAK_LEADS + len(found) // WORDS_PER_WEAK_LEAD
    for number in np.argsort(-weights, kind="stable"):
        source, weight = int(hits.source[rows[firsts[number]]]), float(weights[number])
        if weight < WEAK or not weak:
            break
        if not is_itself(source):
            weak -= weight < STRONG
            start, end, source_start, source_end = (int(side[number]) for side in ends)
            chosen.append(Lead(source, start, end + BLOCK, source_start, source_end + 2 * BLOCK, weight))
    return chosen


def _split(cluster: NDArray[np.intp], offset: NDArray[np.int64]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The order by cluster and offset, and in that order the clusters cut at each gap."""
    place = (cluster << 32) + offset
    order = place.argsort(kind="stable")
    return order, (np.diff(place[order], prepend=0) > GAP).cumsum()
